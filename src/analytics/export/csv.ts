import { BYTE_ORDER_MARK, csvLine } from '../../core/formats/csv-writer.ts';
import type { Cell, ResultColumn } from '../../core/sql/results.ts';
import { cellText } from '../cells.ts';
import type { Result } from '../result.ts';

export function* csvParts(result: Result): Generator<string> {
  const kinds = result.columns.map(({ kind }) => kind);
  yield BYTE_ORDER_MARK + csvLine(result.columns.map(({ name }) => name));
  for (const rows of result.rowChunks()) {
    yield rows.map((cells) => csvLine(cells.map((cell, index) => csvCell(cell, kinds[index])))).join('');
  }
}

function csvCell(cell: Cell, kind: ResultColumn['kind'] | undefined): string | null {
  if (cell === null) return null;
  const text = cellText(cell);
  // Excel takes a time with a T or a Z for text.
  return kind === 'time' ? text.replace('T', ' ').replace(/(?:\.000)?Z$/, '') : text;
}
