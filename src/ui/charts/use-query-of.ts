import { useMemo } from 'react';
import type { Query } from '../../core/sql/column-currency.ts';
import { sqlSchema } from '../../core/sql/schema.ts';
import { useCollection } from '../shared/data.ts';

/** A query's text, with the tables of the open collection that it may name. */
export function useQueryOf(sql: string): Query {
  const { columns } = useCollection();
  return useMemo(() => ({ sql, tables: sqlSchema(columns) }), [sql, columns]);
}
