import { LarderError } from '../../core/errors.ts';
import { sumTallies } from '../../core/history/report.ts';
import { sizeOf } from '../../core/journal/parts.ts';
import type { StoredTable } from '../../core/tables.ts';
import type { ImportView, ItemFilter, ProblemFilter } from '../../core/views.ts';
import type { Keeper } from '../keeper.ts';
import { readingCode } from '../on-demand.ts';
import { Finder } from '../tables/finder.ts';
import { detailItem, viewItems } from '../tables/items.ts';
import { groupProblems, listProblems } from '../tables/problems.ts';
import { talliesOf } from '../tables/reports.ts';

export function readingCalls(keeper: Keeper) {
  const { journal, jobs, rawLog } = keeper;

  // One at a time, since it may hold a great deal.
  let finder: Finder | undefined;
  function finderOf(collectionId: string): Finder {
    const tables = keeper.tablesOf(collectionId);
    if (finder?.tables !== tables || finder.revision !== tables.revision) finder = new Finder(tables);
    return finder;
  }

  /** Finding takes a while, and starts again if the tables change meanwhile. */
  async function find(collectionId: string, filter: ItemFilter, start: number, count: number) {
    for (;;) {
      const used = finderOf(collectionId);
      const [found] = await Promise.allSettled([used.find(filter, start, count)]);
      if (used.tables !== keeper.tablesOf(collectionId) || used.revision !== used.tables.revision) continue;
      if (found.status === 'rejected') throw found.reason;
      return { ...found.value, tables: used.tables };
    }
  }

  function importOf(collectionId: string, importId: string) {
    const found = journal.collection(collectionId).imports.get(importId);
    if (!found) throw new LarderError('This file is no longer in the collection.');
    return found;
  }

  return {
    /** A stretch of the items that pass a filter, and how many do in all. */
    async listItems(collectionId: string, filter: ItemFilter, start: number, count: number) {
      const found = await find(collectionId, filter, start, count);
      return { total: found.total, rows: viewItems(found.tables, found.numbers) };
    },

    findItems: async (collectionId: string, filter: ItemFilter) =>
      (await find(collectionId, filter, 0, Infinity)).numbers,

    /** Makes the first search or sort as quick as later ones. */
    prepareSearch: async (collectionId: string) =>
      finderOf(collectionId)
        .warmUp()
        .catch(() => {}),

    detailItem: async (collectionId: string, itemId: string) =>
      detailItem(keeper.tablesOf(collectionId), itemId),

    groupProblems: async (collectionId: string) => groupProblems(keeper.tablesOf(collectionId)),

    listProblems: async (collectionId: string, filter: ProblemFilter, start: number, count: number) =>
      listProblems(keeper.tablesOf(collectionId), filter, start, count),

    async listImports(collectionId: string): Promise<ImportView[]> {
      const { imports, recipes } = journal.collection(collectionId);
      const tallies = talliesOf(keeper.tablesOf(collectionId));
      return [...imports.values()].reverse().map((arrival) => ({
        ...arrival,
        recipeName: recipes.get(arrival.recipeId)?.recipe.name ?? '',
        size: sizeOf(arrival),
        tally: sumTallies(tallies.get(arrival.id) ?? []),
      }));
    },

    async rawLine(collectionId: string, importId: string, line: number): Promise<string> {
      const arrival = importOf(collectionId, importId);
      return (await readingCode()).sourceTextOf(
        keeper.databases,
        await rawLog.open(arrival),
        line,
        arrival.table,
      );
    },

    originalFile: async (collectionId: string, importId: string) =>
      rawLog.original(importOf(collectionId, importId)),

    describeTables: (collectionId: string) =>
      jobs.between(() => {
        const { revision, layout } = keeper.tablesOf(collectionId);
        return { revision, columns: layout.columns };
      }),

    readTable: <Table extends StoredTable>(
      collectionId: string,
      table: Table,
      start: number,
      since?: string,
    ) =>
      jobs.between(async () =>
        (await readingCode()).readChunk(keeper.tablesOf(collectionId), table, start, since),
      ),
  };
}
