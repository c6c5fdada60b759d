import { LarderError } from '../../core/errors.ts';
import type { ChunkRequest } from '../../core/sql/table-source.ts';
import type { CopiedTable } from '../../core/sql/tables.ts';
import type { ImportView, ItemFilter, ProblemFilter, SuspectFilter } from '../../core/views.ts';
import { detailItem, viewItem } from '../item-views.ts';
import type { Keeper } from '../keeper.ts';
import { readingCode } from '../on-demand.ts';
import { cacheKeyOf, readModelOf } from '../read-model.ts';
import { groupProblems, listProblems } from '../tables/problems.ts';
import { groupSuspects, listSuspects } from '../tables/suspects.ts';

export function readingCalls(keeper: Keeper) {
  const { journal, rawLog } = keeper;

  const modelOf = (collectionId: string) => readModelOf(keeper, collectionId);

  function importOf(collectionId: string, importId: string) {
    const found = journal.collection(collectionId).imports.get(importId);
    if (!found) throw new LarderError('This file is no longer in the collection.');
    return found;
  }

  return {
    /** A stretch of the items that pass a filter, and how many do in all. */
    async listItems(collectionId: string, filter: ItemFilter, start: number, count: number) {
      const current = await modelOf(collectionId);
      const { total, numbers } = current.finder.find(filter, start, count);
      const rows = current.tables.items.numbered(numbers).map((item) => viewItem(current, item));
      return { total, rows, unconverted: current.finder.countUnconverted() };
    },

    findItems: async (collectionId: string, filter: ItemFilter) =>
      (await modelOf(collectionId)).finder.find(filter, 0, Infinity).numbers,

    async listCategories(collectionId: string): Promise<string[]> {
      const categories = new Set((await modelOf(collectionId)).finder.column('category'));
      return [...categories].flatMap((one) => one?.toString() ?? []).sort((a, b) => a.localeCompare(b));
    },

    /** Makes the first search or sort as quick as later ones. */
    async prepareSearch(collectionId: string): Promise<void> {
      if (!keeper.shelf.get(collectionId)) return;
      const { finder, tables } = await modelOf(collectionId);
      const { writes } = tables;
      await finder.warmUp(() => keeper.shelf.get(collectionId) === tables && tables.writes === writes);
    },

    detailItem: async (collectionId: string, itemId: string) =>
      detailItem(await modelOf(collectionId), itemId),

    groupProblems: async (collectionId: string) => groupProblems(keeper.tablesOf(collectionId)),

    listProblems: async (collectionId: string, filter: ProblemFilter, start: number, count: number) =>
      listProblems(keeper.tablesOf(collectionId), filter, start, count),

    groupSuspects: async (collectionId: string) => groupSuspects(keeper.tablesOf(collectionId)),

    listSuspects: async (collectionId: string, filter: SuspectFilter, start: number, count: number) =>
      listSuspects(keeper.tablesOf(collectionId), filter, start, count),

    listImports: async (collectionId: string): Promise<ImportView[]> =>
      (await import('../file-list.ts')).listImports(
        journal.collection(collectionId),
        keeper.tablesOf(collectionId),
      ),

    async rawLine(collectionId: string, importId: string, line: number): Promise<string> {
      const arrival = importOf(collectionId, importId);
      return (await readingCode()).sourceTextOf(keeper.databases, await rawLog.open(arrival), line, arrival);
    },

    originalFile: async (collectionId: string, importId: string) =>
      rawLog.original(importOf(collectionId, importId)),

    /** As of the last commit, so a query need not wait for an import that is under way. */
    async describeTables(collectionId: string) {
      await keeper.caughtUp(collectionId);
      const { revision, layout } = keeper.tablesOf(collectionId);
      return { revision, cacheKey: cacheKeyOf(keeper, collectionId), columns: layout.columns };
    },

    async readTable(collectionId: string, table: CopiedTable, request: ChunkRequest = {}) {
      const { readChunk } = await import('../tables/table-rows.ts');
      for (;;) {
        const model = await modelOf(collectionId);
        if (!model.tables.writing) return readChunk(model, table, request);
        await model.tables.writing;
      }
    },
  };
}
