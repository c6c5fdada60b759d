/** The user's own tables, as SQL has them. */
import { readBoolean } from '../clean/boolean.ts';
import { shifted } from '../clean/numeral.ts';
import { readTime } from '../clean/time.ts';
import type { CopiedCell } from '../sql/declaration.ts';
import { MONEY_DECIMALS } from '../values.ts';
import { amountIn, textOf } from './cells.ts';
import type { LookupColumn, StoredLookup } from './schema.ts';
import { sqlColumnsOf } from './sql-columns.ts';
import type { Cell, LookupTable } from './table.ts';

/** How the store hands them out. */
export interface LookupSource {
  listLookups(collectionId: string): Promise<StoredLookup[]>;
  /** The values of each of `sqlColumnsOf`, or null if that is no longer the collection's table. */
  readLookup(collectionId: string, lookup: StoredLookup): Promise<CopiedCell[][] | null>;
}

export const sqlValuesOf = ({ columns, rows = [] }: LookupTable): CopiedCell[][] =>
  sqlColumnsOf(columns).map(({ column, index, isCurrency }) =>
    rows.map((row) =>
      isCurrency ? (amountIn(row, index, column)?.currency ?? null) : cellOf(row, index, column),
    ),
  );

function cellOf(row: readonly Cell[], index: number, column: LookupColumn): CopiedCell {
  const cell = row[index] ?? null;
  if (cell === null) return null;
  if (column.type === 'text') return textOf(cell);
  if (column.type === 'boolean') return readBoolean(cell) ?? null;
  if (column.type === 'time') return readTime(cell) ?? null;
  const amount = amountIn(row, index, column)?.amount;
  if (amount === undefined) return null;
  if (column.type === 'float') return Number(amount);
  const [whole = ''] = shifted(amount.replace('-', ''), column.type === 'integer' ? 0 : MONEY_DECIMALS).split(
    '.',
  );
  return amount.startsWith('-') ? -BigInt(whole) : BigInt(whole);
}
