/** Tells whose the partitions are that a lake has no record of, as in one unzipped from the app. */
import { openAsBlob } from 'node:fs';
import { asyncBufferFromBlob, parquetReadObjects } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';

/** Whether at least half of the items in one source's files are the collection's. Files that name no items say nothing. */
export async function holdsMostly(
  paths: readonly string[],
  hasItem: (itemId: string) => boolean,
): Promise<boolean> {
  const found = new Set<string>();
  for (const path of paths) for (const id of await itemIdsIn(path).catch(() => [])) found.add(id);
  return [...found].filter(hasItem).length >= found.size / 2;
}

async function itemIdsIn(path: string): Promise<string[]> {
  const file = await asyncBufferFromBlob(await openAsBlob(path));
  const rows = await parquetReadObjects({ file, columns: ['item_id'], compressors });
  return rows.flatMap((row) => (typeof row.item_id === 'string' ? row.item_id : []));
}
