import { LarderError } from '../../core/errors.ts';
import { sumTallies } from '../../core/history/report.ts';
import { sizeOf } from '../../core/journal/parts.ts';
import type { StoredTable } from '../../core/tables.ts';
import type { ImportView, ItemFilter, ProblemFilter } from '../../core/views.ts';
import type { Keeper } from '../keeper.ts';
import { readChunk } from '../tables/chunks.ts';
import { detailItem, findItems, viewItems } from '../tables/items.ts';
import { groupProblems, listProblems } from '../tables/problems.ts';
import { talliesOf } from '../tables/reports.ts';

export function readingCalls(keeper: Keeper) {
  const { journal, jobs, rawLog } = keeper;

  function importOf(collectionId: string, importId: string) {
    const found = journal.collection(collectionId).imports.get(importId);
    if (!found) throw new LarderError('This file is no longer in the collection.');
    return found;
  }

  return {
    findItems: async (collectionId: string, filter: ItemFilter) =>
      findItems(keeper.tablesOf(collectionId), filter),

    viewItems: async (collectionId: string, numbers: number[]) =>
      viewItems(keeper.tablesOf(collectionId), numbers),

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
      return keeper.recordFiles.sourceText(await rawLog.open(arrival), line, arrival.table);
    },

    originalFile: async (collectionId: string, importId: string) =>
      rawLog.original(importOf(collectionId, importId)),

    describeTables: (collectionId: string) =>
      jobs.between(() => {
        const { revision, layout } = keeper.tablesOf(collectionId);
        return { revision, columns: layout.columns };
      }),

    readTable: <Table extends StoredTable>(collectionId: string, table: Table, start: number) =>
      jobs.between(() => readChunk(keeper.tablesOf(collectionId), table, start)),
  };
}
