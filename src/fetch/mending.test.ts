import { expect, test } from 'vitest';
import { openFetcher } from './testing/fetching.ts';

test('a fetcher’s log cannot be edited, and its recipe stays for as long as it does', async () => {
  const { run, store, calls } = await openFetcher();
  const recipes = async () => (await store.viewCollection('id')).recipes.map(({ id }) => id);
  await run();
  const [log] = await store.listImports('id');
  await expect(store.editImport('id', log.id, { source: 'other' })).rejects.toThrow("a fetcher's log");
  await expect(store.deleteRecipe('id', 'f-id')).rejects.toThrow('A fetcher uses');
  await store.removeImport('id', log.id);
  expect(await recipes()).toEqual(['f-id']);

  await calls.delete('id', 'f-id');
  await store.deleteRecipe('id', 'f-id');
  expect(await recipes()).toEqual([]);
});
