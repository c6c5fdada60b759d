import { store } from '../../client/store.ts';
import { useLive } from '../shared/data.ts';

export const useWatch = (collectionId: string) =>
  useLive(`watch ${collectionId}`, () => store.watchStatus(collectionId)).data;
