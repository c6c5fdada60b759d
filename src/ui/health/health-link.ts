import { healthPath } from '../../display/cards/doubts.ts';

export const healthLink = (collectionId: string, source: string, day: number) =>
  `/c/${collectionId}/${healthPath(source, day)}`;
