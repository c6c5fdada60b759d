import type { QueryResult } from '../../core/sql-schema.ts';
import type { SourceHealth } from '../../core/views.ts';
import type { Keeper } from '../keeper.ts';
import { readCalendar, scrapedSources } from '../tables/census.ts';

const ANSWERS_KEPT = 100;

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

    /** The last result of a query, and the edition that it holds for. */
    async recallAnswer(
      collectionId: string,
      sql: string,
    ): Promise<{ edition: string; result: QueryResult } | null> {
      const [row] = keeper
        .tablesOf(collectionId)
        .database.all<{ edition: string; result: string }>(
          'SELECT edition, result FROM answers WHERE sql = ?',
          sql,
        );
      return row ? { edition: row.edition, result: JSON.parse(row.result) } : null;
    },

    keepAnswer: (collectionId: string, sql: string, edition: string, result: QueryResult): Promise<void> =>
      keeper.jobs.between(() => {
        const database = keeper.shelf.get(collectionId)?.database;
        database?.run('REPLACE INTO answers VALUES (?, ?, ?)', sql, edition, JSON.stringify(result));
        database?.run('DELETE FROM answers WHERE rowid <= last_insert_rowid() - ?', ANSWERS_KEPT);
      }),
  };
}
