import { isoDay } from '../../core/days.ts';

export const healthLink = (collectionId: string, source: string, day: number) =>
  `/c/${collectionId}/health?${new URLSearchParams({ source, day: isoDay(day) })}`;
