import type { NavigateFunction } from 'react-router';
import { analyse } from '../../client/analytics.ts';
import { store } from '../../client/store.ts';
import type { CollectionSummary } from '../../core/views.ts';
import { countOf } from '../../display/format.ts';
import { askForName, attempt, confirmLoss, tell } from '../shared/ask.tsx';
import { download } from '../shared/download.ts';

export function renameCollection({ id, name }: CollectionSummary) {
  return askForName({
    title: 'Rename collection',
    action: 'Rename',
    initial: name,
    save: (newName) => store.renameCollection(id, newName),
  });
}

export async function deleteCollection(
  { id, name, items, files }: CollectionSummary,
  navigate: NavigateFunction,
) {
  const loss = `This deletes ${countOf(items, 'item')} with their history, and Larder's copy of ${countOf(files, 'file')}. Only a backup can bring them back.`;
  if (!(await confirmLoss(`Delete "${name}"?`, loss, 'Delete'))) return;
  navigate('/');
  await attempt('The collection was not deleted', () => store.deleteCollection(id));
}

export function rebuildCollection({ id }: CollectionSummary) {
  return attempt('The tables were not rebuilt', async () => {
    const { read, items } = await store.rebuild(id);
    await tell('Rebuilt', `${countOf(read, 'record')} in the raw files gave ${countOf(items, 'item')}.`);
  });
}

export const followNoPrice = ({ id }: CollectionSummary) => store.followField(id, null);

export const exportLake = ({ id, name }: CollectionSummary) =>
  attempt('The export failed', async () =>
    download(await analyse((engine) => engine.zipLake(id)), `${name} lake.zip`),
  );

export { mergeCollection } from './MergeDialog.tsx';
