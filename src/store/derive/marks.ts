import { LarderError } from '../../core/errors.ts';
import type { Claim } from '../../core/history/claim.ts';
import type { Change } from '../../core/journal/entries.ts';
import { markedAmountOf } from '../../core/journal/marks.ts';
import type { PricePointer } from '../../core/views.ts';
import type { Journal } from '../log/journal.ts';
import type { Job } from '../platform/jobs.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import type { StoredItem } from '../tables/items.ts';
import { columnIndex, layoutOf } from '../tables/layout.ts';
import type { Tables } from '../tables/tables.ts';
import type { Deriver } from './deriver.ts';
import { ItemWriter } from './item-writer.ts';

interface Deps {
  journal: Journal;
  collectionDatabases: CollectionDatabases;
  deriver: Deriver;
}

/** Records the user's verdict on a price. It affects one item, so only that item is recomputed. */
export async function markPrice(
  deps: Deps,
  collectionId: string,
  itemId: string,
  pointer: PricePointer,
  suspect: boolean,
  job: Job,
): Promise<void> {
  const collection = () => deps.journal.collection(collectionId);
  await deps.deriver.derive(collection(), job);
  const tables = deps.collectionDatabases.tablesOf(collectionId);
  const item = tables.items.withId(itemId);
  const claims = item ? claimsToMark(tables, item, pointer) : [];
  if (!item || claims.length === 0) throw new LarderError('This price is no longer in the collection.');

  const changes = claims.map((claim) => markOn(claim, item, suspect, tables, collectionId));
  await deps.journal.decide(async (record) => {
    await record(changes);
    await tables.write(layoutOf(collection()), async (write) => {
      const writer = new ItemWriter(tables, write);
      writer.add({ source: item.source, key: item.key, claims: [], untracked: [] });
      writer.flush();
    });
  });
}

/**
 * Runs a repair. Marks that record no amount first get their current one, so that none ends up on a different price.
 */
export function changeKeepingMarks(
  deps: Deps,
  collectionId: string,
  job: Job,
  repair: () => Promise<void>,
): Promise<void> {
  return deps.journal.decide(async (record) => {
    const tables = deps.collectionDatabases.get(collectionId);
    if (tables) await record(await marksWithAmounts(tables, collectionId, job));
    await repair();
  });
}

async function marksWithAmounts(tables: Tables, collectionId: string, job: Job): Promise<Change[]> {
  const lines = new Set(
    tables.layout.marks.flatMap(({ importId, line, amount }) => {
      const file = tables.numberOf(importId);
      return amount === undefined && file !== undefined ? `${file}:${line}` : [];
    }),
  );
  const changes: Change[] = [];
  // A mark does not say which item it is about, so all are read.
  for (const item of lines.size > 0 ? tables.items.each() : []) {
    const { markOf, priceColumn } = tables.rulesFor(item.key);
    for (const claim of tables.items.claimsOf(item)) {
      const suspect = markOf(claim);
      if (suspect !== undefined && claim.values[priceColumn] && lines.has(`${claim.file}:${claim.line}`))
        changes.push(markOn(claim, item, suspect, tables, collectionId));
    }
    await job.yieldToEventLoop();
  }
  return changes;
}

function markOn(
  { file, line, values }: Claim,
  { key }: StoredItem,
  suspect: boolean,
  tables: Tables,
  collectionId: string,
): Change {
  const amount = markedAmountOf(values[columnIndex(tables.layout.columns, 'price')]);
  return {
    type: 'set-mark',
    collectionId,
    mark: { importId: tables.importAt(file).id, line, key, amount, suspect },
  };
}

/**
 * The claim that gave the price, and any already marked claims of the same price run, whose marks would override it.
 */
function claimsToMark(tables: Tables, item: StoredItem, { importId, line, time }: PricePointer): Claim[] {
  const claims = tables.items.claimsOf(item);
  const { priceColumn, markOf } = tables.rulesFor(item.key);
  const isShown = (claim: Claim) =>
    claim.line === line && claim.file === tables.numberOf(importId) && claim.time === time;
  // The record that is shown for a sighting may be of a scraper that reads no price.
  const chosen =
    claims.some(isShown) &&
    claims.findLast((claim) => claim.time <= time && claim.values[priceColumn] !== undefined);
  if (!chosen || chosen.values[priceColumn] === null) return [];
  const otherPrices = tables.history
    .of(item.number)
    .filter(({ values }) => ![null, chosen.values[priceColumn]].includes(values[priceColumn]));
  const start = otherPrices.findLast(({ time }) => time < chosen.time)?.time ?? -Infinity;
  const end = otherPrices.find(({ time }) => time > chosen.time)?.time ?? Infinity;
  return claims.filter(
    (claim) => claim === chosen || (claim.time > start && claim.time < end && markOf(claim) !== undefined),
  );
}
