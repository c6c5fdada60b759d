import type { Cell, QueryResult, Row } from '../core/sql/results.ts';

/** The most rows that a card reads of a query. */
export const MAX_ROWS = 20_000;

export type Ask = (sql: string) => Promise<QueryResult>;

export const rowOf = ({ columns }: QueryResult, cells: readonly Cell[]): Row =>
  Object.fromEntries(columns.map(({ name }, index) => [name, cells[index] ?? null]));

export const rowsOf = (result: QueryResult): Row[] => result.rows.map((cells) => rowOf(result, cells));

/** All rows of a sorted query, in as many answers as it takes. */
export async function allRowsOf(ask: Ask, sql: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (;;) {
    const page = rowsOf(await ask(`${sql}\nLIMIT ${MAX_ROWS} OFFSET ${rows.length}`));
    for (const row of page) rows.push(row);
    if (page.length < MAX_ROWS) return rows;
  }
}

export const sumOf = (rows: readonly Row[], column: string) =>
  rows.reduce((sum, row) => sum + Number(row[column] ?? 0), 0);
