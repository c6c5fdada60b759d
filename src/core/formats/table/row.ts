import type { BadEntry } from '../entry.ts';

/** An empty cell is ''. Only a sheet has numbers and booleans. */
export type Cell = string | number | boolean;

export interface Row {
  line: number;
  cells: Cell[];
  /** The row as a text file has it. A sheet's cells have fixed places and no text, so they never shift. */
  text?: string;
  /** No line end follows it. */
  isUnterminated?: boolean;
}

export type RowOrBad = Row | BadEntry;

export const textIn = (cell: Cell | undefined) => String(cell ?? '').trim();

export const isFilled = (cell: Cell | undefined) => textIn(cell) !== '';

export const filledCount = ({ cells }: Row) => cells.filter(isFilled).length;

/** How many cells there are up to the last that is filled. */
export const reachOf = ({ cells }: Row) => cells.findLastIndex(isFilled) + 1;

export const isFilledRow = (row: RowOrBad): row is Row => 'cells' in row && row.cells.some(isFilled);

/** The most frequent number. Of equally frequent ones, the first to appear. */
export function commonest(numbers: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}
