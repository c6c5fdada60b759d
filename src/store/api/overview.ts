import type { QueryResult } from '../../core/sql/results.ts';
import type { SourceHealth } from '../../core/views.ts';
import { readCalendar, scrapedSources } from '../tables/census.ts';
import { keepAnswer, recallAnswer } from '../tables/query-cache.ts';
import type { StoreParts } from './parts.ts';

type Deps = Pick<StoreParts, 'jobs' | 'journal' | 'collectionDatabases' | 'readModels' | 'deriver'>;

export function overviewCalls(deps: Deps) {
  return {
    async viewHealth(collectionId: string): Promise<SourceHealth[]> {
      const model = await deps.readModels.of(collectionId);
      return scrapedSources(model.tables).map((source) => model.healthOf(source));
    },

    acceptLevel: (collectionId: string, source: string, day: number, accepted: boolean) =>
      deps.jobs.run({ title: 'Changing the level', cancellable: true }, (job) =>
        deps.deriver.change(
          collectionId,
          [{ type: 'accept-level', collectionId, source, day, accepted }],
          job,
        ),
      ),

    async retireSource(collectionId: string, source: string, isRetired: boolean): Promise<void> {
      const { days } = readCalendar(deps.collectionDatabases.tablesOf(collectionId), source);
      const day = isRetired ? (days.at(-1)?.day ?? null) : null;
      await deps.journal.note({ type: 'retire-source', collectionId, source, day });
    },

    /** The last result of a query, if it was kept under this key. */
    recallAnswer: async (collectionId: string, sql: string, cacheKey: string) =>
      recallAnswer(deps.collectionDatabases.tablesOf(collectionId).database, sql, cacheKey),

    keepAnswer: (collectionId: string, sql: string, cacheKey: string, result: QueryResult): Promise<void> =>
      deps.jobs.between(() => {
        const tables = deps.collectionDatabases.get(collectionId);
        if (tables) keepAnswer(tables.database, sql, cacheKey, result);
      }),
  };
}
