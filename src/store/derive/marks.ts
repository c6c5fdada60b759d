import { LarderError } from '../../core/errors.ts';
import type { Claim, PriceRules } from '../../core/history/claim.ts';
import type { HistoryRow } from '../../core/history/rows.ts';
import type { Change } from '../../core/journal/entries.ts';
import { markedAmountOf } from '../../core/journal/marks.ts';
import { SHELF_PRICE } from '../../core/recipe/followed.ts';
import type { PricePointer } from '../../core/views.ts';
import type { Journal } from '../log/journal.ts';
import type { StoredFiles } from '../log/stored-files.ts';
import type { Job } from '../platform/jobs.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import type { StoredItem } from '../tables/items.ts';
import { layoutOf } from '../tables/layout.ts';
import type { Tables } from '../tables/tables.ts';
import type { Deriver } from './deriver.ts';
import { ItemWriter } from './item-writer.ts';

interface Deps {
  storedFiles: StoredFiles;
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
  const amounts = item ? amountsToMark(tables, item, pointer, suspect) : [];
  if (!item || amounts.length === 0) throw new LarderError('This price is no longer in the collection.');

  const changes = amounts.map((amount) => markOn(amount, item, suspect, tables, collectionId));
  await deps.journal.decide(async (record) => {
    await record(changes);
    await tables.write(layoutOf(collection()), async (write) => {
      const writer = await ItemWriter.open(tables, write, deps.storedFiles);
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
    const rules = tables.rulesFor(item.key);
    const { markOf, priceColumn } = rules.shelf ?? rules;
    for (const claim of tables.items.claimsOf(item)) {
      const suspect = markOf(claim);
      if (suspect !== undefined && claim.values[priceColumn] && lines.has(`${claim.file}:${claim.line}`))
        changes.push(markOn({ claim, priceColumn }, item, suspect, tables, collectionId));
    }
    await job.yieldToEventLoop();
  }
  return changes;
}

/** One amount of one record. */
interface Marked {
  claim: Claim;
  priceColumn: number;
}

function markOn(
  { claim: { file, line, values }, priceColumn }: Marked,
  { key }: StoredItem,
  suspect: boolean,
  tables: Tables,
  collectionId: string,
): Change {
  const [amount, field] = [markedAmountOf(values[priceColumn]), tables.layout.columns[priceColumn]?.name];
  const mark = { importId: tables.importAt(file).id, line, key, amount, suspect };
  return { type: 'set-mark', collectionId, mark: field === SHELF_PRICE ? mark : { ...mark, field } };
}

/**
 * An amount that came and went with the shelf price it is worked out from is wrong because that is, so the mark goes on
 * the shelf price. Otherwise the fault may be in a pack's size, and the shelf price is left alone.
 */
function amountsToMark(tables: Tables, item: StoredItem, pointer: PricePointer, suspect: boolean): Marked[] {
  const { importId, line, time } = pointer;
  const [claims, rows] = [tables.items.claimsOf(item), tables.history.of(item.number)];
  const isShown = (claim: Claim) =>
    claim.line === line && claim.file === tables.numberOf(importId) && claim.time === time;
  const rules = tables.rulesFor(item.key);
  const own = claims.some(isShown) ? runAt(time, claims, rows, rules) : undefined;
  if (!own) return [];
  const shelf = rules.restsOnShelf && rules.shelf && runAt(time, claims, rows, rules.shelf);
  if (!shelf) return own.marked;
  if (suspect) return shelf.start === own.start && shelf.end === own.end ? shelf.marked : own.marked;
  const isShelfSuspect = rows.findLast((row) => row.time <= time)?.shelf?.doubt;
  return isShelfSuspect ? [...shelf.marked, ...own.marked] : own.marked;
}

/**
 * The run of one price that includes a time, between the rows that have others. To mark it takes the claim that gave
 * the price, and any already marked claims of the run, whose marks would override it.
 */
function runAt(time: number, claims: Claim[], rows: HistoryRow[], { priceColumn, markOf }: PriceRules) {
  // The record that is shown for a sighting may be of a scraper that reads no price.
  const chosen = claims.findLast((claim) => claim.time <= time && claim.values[priceColumn] !== undefined);
  if (!chosen || chosen.values[priceColumn] === null) return undefined;
  const otherPrices = rows.filter(
    ({ values }) => ![null, chosen.values[priceColumn]].includes(values[priceColumn]),
  );
  const start = otherPrices.findLast(({ time }) => time < chosen.time)?.time ?? -Infinity;
  const end = otherPrices.find(({ time }) => time > chosen.time)?.time ?? Infinity;
  const marked = claims
    .filter(
      (claim) => claim === chosen || (claim.time > start && claim.time < end && markOf(claim) !== undefined),
    )
    .map((claim): Marked => ({ claim, priceColumn }));
  return { start, end, marked };
}
