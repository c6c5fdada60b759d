import { LarderError } from '../core/errors.ts';
import type { Claim } from '../core/history/claim.ts';
import type { Change } from '../core/journal/entries.ts';
import type { LinePointer } from '../core/views.ts';
import { ItemWriter } from './ingest/item-writer.ts';
import type { Job } from './jobs.ts';
import type { Keeper } from './keeper.ts';
import { pointsOf } from './tables/items.ts';
import { layoutOf } from './tables/layout.ts';
import { claimsAfter, itemById, type StoredItem } from './tables/stored-item.ts';
import type { Tables } from './tables/tables.ts';

/** Records the user's verdict on a price. It bears on one item, so only that one is worked out again. */
export async function markPrice(
  keeper: Keeper,
  collectionId: string,
  itemId: string,
  pointer: LinePointer,
  suspect: boolean,
  job: Job,
): Promise<void> {
  const collection = () => keeper.journal.collection(collectionId);
  await keeper.derive(collection(), job);
  const tables = keeper.tablesOf(collectionId);
  const item = itemById(tables, itemId);
  const claims = item ? claimsToMark(tables, item, pointer) : [];
  if (!item || claims.length === 0) throw new LarderError('This price is no longer in the collection.');

  const changes = claims.map(({ file, line }): Change => {
    const { id: importId, recipeId } = tables.importAt(file);
    const hasVariants = tables.layout.recipes[recipeId]?.variants !== undefined;
    return {
      type: 'set-mark',
      collectionId,
      mark: { importId, line, suspect, ...(hasVariants && { key: item.key }) },
    };
  });
  await keeper.decide(async (record) => {
    await record(changes);
    await tables.write(layoutOf(collection()), async () => {
      const writer = new ItemWriter(tables);
      writer.write({ source: item.source, key: item.key, claims: [], untracked: [] });
      writer.flush();
    });
  });
}

/** The claim at the line, and those with earlier marks in its run of that price, which would override it. */
function claimsToMark(tables: Tables, item: StoredItem, { importId, line }: LinePointer): Claim[] {
  const claims = claimsAfter(tables, item);
  const chosen = claims.find((claim) => claim.line === line && claim.file === tables.numberOf(importId));
  if (!chosen) return [];
  const { priceColumn, markOf } = tables.rulesFor(item.key);
  const otherPrices = pointsOf(tables, item).filter(
    ({ values }) => ![null, chosen.values[priceColumn]].includes(values[priceColumn]),
  );
  const start = otherPrices.findLast(({ time }) => time < chosen.time)?.time ?? -Infinity;
  const end = otherPrices.find(({ time }) => time > chosen.time)?.time ?? Infinity;
  return claims.filter(
    (claim) => claim === chosen || (claim.time > start && claim.time < end && markOf(claim) !== undefined),
  );
}
