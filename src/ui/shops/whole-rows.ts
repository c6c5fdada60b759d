import { skipToken, useQuery } from '@tanstack/react-query';
import { analyse } from '../../client/analytics.ts';
import type { Row } from '../../core/sql/results.ts';
import { rowsOf } from '../../display/rows.ts';
import { tablesKey, useCollection } from '../shared/data.ts';

/** Unlike an answer, these are neither cut off nor kept with the collection. */
export const wholeRows = async (collectionId: string, sql: string): Promise<Row[]> =>
  rowsOf(await analyse((engine) => engine.query(collectionId, sql, Number.POSITIVE_INFINITY)));

export function useWholeRows(sql: string | null) {
  const collection = useCollection();
  return useQuery({
    queryKey: [...tablesKey(collection), 'whole rows', sql],
    queryFn: sql === null ? skipToken : () => wholeRows(collection.id, sql),
    throwOnError: true,
  }).data;
}
