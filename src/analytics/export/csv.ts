import type { Cell, ResultColumn } from '../../core/sql-schema.ts';
import { textOf } from '../cells.ts';
import type { Result } from '../result.ts';

/** Without it, Excel reads the file in the computer's legacy encoding. */
const BYTE_ORDER_MARK = '\uFEFF';
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?(?:e[+-]\d+)?$/;
const NEEDS_QUOTES = /^$|[",;\t\r\n]/;

export function* csvParts(result: Result): Generator<string> {
  const kinds = result.columns.map(({ kind }) => kind);
  yield BYTE_ORDER_MARK + line(result.columns.map(({ name }) => field(name)));
  for (const rows of result.rowBatches()) {
    yield rows.map((cells) => line(cells.map((cell, index) => cellField(cell, kinds[index])))).join('');
  }
}

function line(fields: string[]): string {
  return `${fields.join(',')}\r\n`;
}

function cellField(cell: Cell, kind: ResultColumn['kind'] | undefined): string {
  if (cell === null) return '';
  const text = textOf(cell);
  // Excel takes a time with a T or a Z for text.
  return field(kind === 'time' ? text.replace('T', ' ').replace(/(?:\.000)?Z$/, '') : text);
}

function field(text: string): string {
  const inert = FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
  return NEEDS_QUOTES.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
