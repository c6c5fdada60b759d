import type { QueryResult } from '../../core/sql/results.ts';
import type { SourceHealth } from '../../core/views.ts';
import type { Keeper } from '../keeper.ts';
import { keepAnswer, recallAnswer } from '../tables/answers.ts';
import { readCalendar, scrapedSources } from '../tables/census.ts';

export function overviewCalls(keeper: Keeper) {
  return {
    async viewHealth(collectionId: string): Promise<SourceHealth[]> {
      const [tables, { levels }] = [keeper.tablesOf(collectionId), keeper.journal.collection(collectionId)];
      return scrapedSources(tables).map((source) => ({
        source,
        days: readCalendar(tables, source, levels.get(source)).days,
      }));
    },

    acceptLevel: (collectionId: string, source: string, day: number, accepted: boolean) =>
      keeper.note({ type: 'accept-level', collectionId, source, day, accepted }),

    /** The last result of a query, if it was kept under this key. */
    recallAnswer: async (collectionId: string, sql: string, cacheKey: string) =>
      recallAnswer(keeper.tablesOf(collectionId).database, sql, cacheKey),

    keepAnswer: (collectionId: string, sql: string, cacheKey: string, result: QueryResult): Promise<void> =>
      keeper.jobs.between(() => {
        const tables = keeper.shelf.get(collectionId);
        if (tables) keepAnswer(tables.database, sql, cacheKey, result);
      }),
  };
}
