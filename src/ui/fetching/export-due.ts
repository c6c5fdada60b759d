import { fetching } from '../../client/fetching.ts';
import { storages } from '../../client/storages/this-tab.ts';
import type { Verdict } from '../../core/fetching/due.ts';
import { BYTE_ORDER_MARK, csvLine } from '../../core/formats/csv-writer.ts';
import { asStorageName } from '../../core/storages/storage.ts';
import { attempt } from '../shared/ask.tsx';
import { download } from '../shared/download.ts';

/** The ways to hand the due pages to another scraper. */
export function dueExports(collectionId: string, name: string, due: readonly Verdict[]) {
  const csv = [
    ['url', 'source', 'reason'],
    ...due.map(({ url, source, reason }) => [url, source, reason]),
  ].map(csvLine);
  const asQueue = async () => {
    const zip = await storages.exportUrls(
      asStorageName(`${name}-due`.replaceAll(' ', '-')),
      due.map(({ url }) => url),
    );
    if (zip) download(zip, 'storage.zip');
  };
  const exports = [
    { label: 'Text', run: () => download(new Blob(due.map(({ url }) => `${url}\n`)), `${name} due.txt`) },
    { label: 'CSV', run: () => download(new Blob([BYTE_ORDER_MARK, ...csv]), `${name} due.csv`) },
    { label: 'Crawlee queue', run: asQueue },
  ];
  return exports.map(({ label, run }) => ({
    label,
    run: () =>
      attempt('The export failed', async () => {
        await run();
        await fetching.noteDueList(
          collectionId,
          due.map(({ url }) => url),
        );
      }),
  }));
}
