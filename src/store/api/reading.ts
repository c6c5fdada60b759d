import { LarderError } from '../../core/errors.ts';
import { isWatchList } from '../../core/fetching/watched.ts';
import type { Filter, ItemFilter } from '../../core/items/filter.ts';
import type { ChunkRequest } from '../../core/sql/table-source.ts';
import type { CopiedTable } from '../../core/sql/tables.ts';
import type { ImportView, ProblemFilter, SuspectFilter } from '../../core/views.ts';
import { detailItem, viewItem } from '../tables/item-views.ts';
import { groupProblems, listProblems } from '../tables/problems.ts';
import { listSources } from '../tables/sources.ts';
import { groupSuspects, listSuspects } from '../tables/suspects.ts';
import type { StoreParts } from './parts.ts';

type Deps = Pick<
  StoreParts,
  'databases' | 'journal' | 'rawLog' | 'collectionDatabases' | 'readModels' | 'deriver'
>;

const findingCode = () => import('../tables/find-items.ts');

export function readingCalls(deps: Deps) {
  const { journal, rawLog, readModels } = deps;

  function importOf(collectionId: string, importId: string) {
    const found = journal.collection(collectionId).imports.get(importId);
    if (!found) throw new LarderError('This file is no longer in the collection.');
    return found;
  }

  return {
    /** A page of the items that pass a filter, and their total count. */
    async listItems(collectionId: string, filter: ItemFilter, start: number, count: number) {
      const { findItems, conversionOf } = await findingCode();
      const current = await readModels.of(collectionId);
      const { total, ofOtherStatus, numbers } = findItems(current, filter, start, count);
      const rows = current.tables.items.numbered(numbers).map((item) => viewItem(current, item));
      // Watched links can move on their first day.
      const isOneDay =
        !isWatchList(current.collection) &&
        listSources(current.tables).every(({ name }) => current.calendarOf(name).days.length < 2);
      return { total, ofOtherStatus, rows, isOneDay, ...conversionOf(current, filter) };
    },

    findItems: async (collectionId: string, filter: ItemFilter) =>
      (await findingCode()).findItems(await readModels.of(collectionId), filter).numbers,

    summariseField: async (collectionId: string, filter: Filter, field: string) =>
      (await findingCode()).summariseField(await readModels.of(collectionId), filter, field),

    async listCategories(collectionId: string): Promise<string[]> {
      const categories = new Set((await readModels.of(collectionId)).finder.column('category'));
      return [...categories].flatMap((one) => one?.toString() ?? []).sort((a, b) => a.localeCompare(b));
    },

    /** Makes the first search or sort as quick as later ones. */
    async prepareSearch(collectionId: string): Promise<void> {
      const { warmUp } = await findingCode();
      if (!deps.collectionDatabases.get(collectionId)) return;
      const model = await readModels.of(collectionId);
      const { tables } = model;
      const { writes } = tables;
      await warmUp(
        model,
        () => deps.collectionDatabases.get(collectionId) === tables && tables.writes === writes,
      );
    },

    detailItem: async (collectionId: string, itemId: string) =>
      detailItem(await readModels.of(collectionId), itemId, ({ format, fetcherId = '' }) => {
        const fetcher = journal.collection(collectionId).fetchers.get(fetcherId)?.fetcher;
        return fetcher ? fetcher.rules.fields.length === 0 : format?.kind === 'html';
      }),

    groupProblems: async (collectionId: string) =>
      groupProblems(deps.collectionDatabases.tablesOf(collectionId)),

    listProblems: async (collectionId: string, filter: ProblemFilter, start: number, count: number) =>
      listProblems(deps.collectionDatabases.tablesOf(collectionId), filter, start, count),

    groupSuspects: async (collectionId: string) =>
      groupSuspects(deps.collectionDatabases.tablesOf(collectionId)),

    listSuspects: async (collectionId: string, filter: SuspectFilter, start: number, count: number) =>
      listSuspects(deps.collectionDatabases.tablesOf(collectionId), filter, start, count),

    listImports: async (collectionId: string): Promise<ImportView[]> =>
      (await import('../tables/file-list.ts')).listImports(
        journal.collection(collectionId),
        deps.collectionDatabases.tablesOf(collectionId),
      ),

    async rawLine(collectionId: string, importId: string, line: number): Promise<string> {
      const imported = importOf(collectionId, importId);
      return (await import('../log/record-files.ts')).sourceTextOf(
        deps.databases,
        await rawLog.open(imported),
        line,
        { ...imported, siteRules: journal.collection(collectionId).siteRules },
      );
    },

    originalFile: async (collectionId: string, importId: string) =>
      rawLog.original(importOf(collectionId, importId)),

    /** As of the last commit, so a query need not wait for an import that is under way. */
    async describeTables(collectionId: string) {
      await deps.deriver.caughtUp(collectionId);
      const { revision, layout } = deps.collectionDatabases.tablesOf(collectionId);
      const [statusKey, cacheKey] = [
        readModels.statusKeyOf(collectionId),
        readModels.cacheKeyOf(collectionId),
      ];
      return { revision, statusKey, cacheKey, columns: layout.columns };
    },

    async readTable(collectionId: string, table: CopiedTable, request: ChunkRequest = {}) {
      const { readChunk } = await import('../tables/table-rows.ts');
      for (;;) {
        const model = await readModels.of(collectionId);
        if (!model.tables.writing) return readChunk(model, table, request);
        await model.tables.writing;
      }
    },
  };
}
