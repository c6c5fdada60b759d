/**
 * A value in a query's result. Safe integers and doubles are numbers; decimals and larger integers are
 * strings; timestamps are ISO strings. Lists are arrays, and structs and maps are objects.
 */
export type Cell = string | number | boolean | null | Cell[] | { [name: string]: Cell };

export type Row = Record<string, Cell>;

export interface ResultColumn {
  name: string;
  /** A `number` column holds a string of digits where an integer is past 2^53. */
  kind: 'text' | 'number' | 'decimal' | 'boolean' | 'time' | 'date' | 'other';
}

export interface QueryResult {
  columns: ResultColumn[];
  rows: Cell[][];
  /** The query has more rows than were asked for. */
  truncated: boolean;
}

/** A sheet of a workbook: every row of a query, or given rows with each column's width in characters. */
export type Sheet = { name: string } & (
  | { sql: string }
  | (Omit<QueryResult, 'truncated'> & { widths: number[] })
);

export const EXPORT_FORMATS = ['parquet', 'csv', 'jsonl', 'xlsx'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];
