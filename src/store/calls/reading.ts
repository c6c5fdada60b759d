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

  function importOf(collectionId: string, importId: string) {
    const found = journal.collection(collectionId).imports.get(importId);
    if (!found) throw new LarderError('This file is no longer in the collection.');
    return found;
  }

  return {
    /** A stretch of the items that pass a filter, and how many do in all. */
    async listItems(collectionId: string, filter: ItemFilter, start: number, count: number) {
      const { total, numbers } = finderOf(collectionId).find(filter, start, count);
      return { total, rows: viewItems(keeper.tablesOf(collectionId), numbers) };
    },

    findItems: async (collectionId: string, filter: ItemFilter) =>
      finderOf(collectionId).find(filter, 0, Infinity).numbers,

    /** Makes the first search or sort as quick as later ones. */
    async prepareSearch(collectionId: string): Promise<void> {
      const warming = keeper.shelf.get(collectionId) && finderOf(collectionId);
      await warming?.warmUp(() => finder === warming && keeper.shelf.get(collectionId) === warming.tables);
    },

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
