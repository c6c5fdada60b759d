import type { QueryResult } from '../../core/sql/results.ts';
import type { SourceHealth } from '../../core/views.ts';
import type { Keeper } from '../keeper.ts';
import { readModelOf } from '../read-model.ts';
import { keepAnswer, recallAnswer } from '../tables/answers.ts';
import { readCalendar, scrapedSources } from '../tables/census.ts';

export function overviewCalls(keeper: Keeper) {
  return {
    async viewHealth(collectionId: string): Promise<SourceHealth[]> {
      const model = await readModelOf(keeper, collectionId);
      return scrapedSources(model.tables).map((source) => model.healthOf(source));
    },

    acceptLevel: (collectionId: string, source: string, day: number, accepted: boolean) =>
      keeper.jobs.run({ title: 'Changing the level', cancellable: true }, (job) =>
        keeper.change(collectionId, [{ type: 'accept-level', collectionId, source, day, accepted }], job),
      ),

    async retireSource(collectionId: string, source: string, isRetired: boolean): Promise<void> {
      const { days } = readCalendar(keeper.tablesOf(collectionId), source);
      const day = isRetired ? (days.at(-1)?.day ?? null) : null;
      await keeper.note({ type: 'retire-source', collectionId, source, day });
    },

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
