import type { Deps } from '../backup/merge-choices.ts';

export function mergingCalls(deps: Deps) {
  const choices = async () => (await import('../backup/merge-choices.ts')).mergeChoices(deps);
  return {
    listMergeNotes: async () => (await choices()).notes(),
    settleConflict: async (id: string, choice: 'kept' | 'other') =>
      (await choices()).settleConflict(id, choice),
    keepApart: async (collectionId: string) => (await choices()).keepApart(collectionId),
    keepTogether: async (collectionId: string) => (await choices()).keepTogether(collectionId),
    mergeCollections: async (collectionId: string, into: string) =>
      (await choices()).mergeCollections(collectionId, into),
  };
}
