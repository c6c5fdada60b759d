import { store } from '../../client/store.ts';
import type { SavedQuery } from '../../core/journal/entries.ts';
import { attempt } from '../shared/ask.tsx';
import { offerUndo } from '../shared/undo.tsx';

export const unpin = (collectionId: string, pinned: SavedQuery) =>
  attempt('The chart was not unpinned', async () => {
    const { chart, ...query } = pinned;
    await store.saveQuery(collectionId, query);
    offerUndo(`"${query.name}" is unpinned. The query stays saved.`, () =>
      store.saveQuery(collectionId, pinned),
    );
  });
