import { withoutFormulaGuard } from '../csv-writer.ts';
import { CUT_OFF } from '../entry.ts';
import type { FileFormat } from '../format.ts';
import type { TextWindow } from '../window.ts';
import { type CsvRow, endOfLine, rowParser } from './csv-row.ts';
import type { RowOrBad } from './row.ts';

const UNCLOSED_QUOTE = 'A quote is not closed';
const LINE_ENDS = /\r\n|\r|\n/;
/** Fewer lines than this, within one pair of quotes, may each have a row's separators by chance. */
const SWALLOWED_LINES = 4;

const NUMBER = /^\W*\d[\d\W]*(?:[A-Z]{3}\W*)?$/;

export interface Dialect {
  separator: string;
  /** How many cells most rows have, or 0 while that is unknown. */
  width: number;
  guardsFormulas?: boolean;
}

export const dialectIn = ({
  separator,
  rowLength,
  guardsFormulas,
}: Extract<FileFormat, { kind: 'csv' }>): Dialect => ({
  separator,
  width: rowLength,
  guardsFormulas,
});

/** The part of a TextWindow that splitting needs. */
type Source = Pick<TextWindow, 'text' | 'at' | 'ended' | 'cutOff' | 'isFull'>;

export async function* readCsvRows(window: TextWindow, dialect: Dialect): AsyncGenerator<RowOrBad[]> {
  const splitter = new RowSplitter(window, dialect);
  while (!window.ended) {
    await window.extend();
    yield [...splitter.rows()];
  }
}

/** A slice keeps its whole block of text alive, so cells that are stored would come to hold the whole file. */
const copyOf = (cells: string[]): string[] => JSON.parse(JSON.stringify(cells));

/**
 * Two stray quotes make a valid cell of the rows between them. Unlike a real cell's lines, those have their numbers in
 * the same columns, and were written by a program that does not double its quotes.
 */
function areAlike(lines: readonly string[], separator: string): boolean {
  const [first = [], ...others] = lines.map((line) => line.split(separator));
  const columns = first.flatMap((cell, column) => (NUMBER.test(cell) ? column : []));
  const hasNumbers = (cells: string[]) => columns.some((column) => NUMBER.test(cells[column] ?? ''));
  return (
    columns.length > 0 &&
    others.filter(hasNumbers).length > others.length / 2 &&
    !lines.some((line) => /""\w/.test(line))
  );
}

export class RowSplitter {
  readonly #source: Source;
  readonly #dialect: Dialect;
  readonly #rowAt: (text: string, start: number) => CsvRow;
  #line = 1;

  constructor(source: Source, dialect: Dialect) {
    this.#source = source;
    this.#dialect = dialect;
    this.#rowAt = rowParser(dialect.separator);
  }

  /** The rows that are whole so far. */
  *rows(): Generator<RowOrBad> {
    const source = this.#source;
    while (source.at < source.text.length) {
      const row = this.#rowAt(source.text, source.at);
      // The last character may be half of a CRLF.
      const mayGoOn = !source.ended && row.end >= source.text.length - 1;
      if (mayGoOn && !(row.quote && source.isFull)) return;
      const taken = this.#take(row);
      yield taken;
      if ('reason' in taken && taken.reason === CUT_OFF) return;
    }
    if (source.cutOff) yield { line: this.#line, reason: CUT_OFF, text: '' };
  }

  #take({ cells, end, quote }: CsvRow): RowOrBad {
    const source = this.#source;
    const line = this.#line;
    const text = source.text.slice(source.at, end);
    const lines = text.split(LINE_ENDS);
    if (this.#swallowsRows(lines, quote)) {
      this.#moveOn(endOfLine(source.text, source.at), 1);
      return { line, reason: UNCLOSED_QUOTE, text: lines[0] ?? '' };
    }
    this.#moveOn(end, lines.length);
    const isUnterminated = end === source.text.length;
    if (quote || (isUnterminated && source.cutOff)) return { line, reason: CUT_OFF, text };
    const texts = this.#dialect.guardsFormulas ? cells.map(withoutFormulaGuard) : cells;
    return { line, cells: /^"?sep=."?$/i.test(text) ? [] : copyOf(texts), text, isUnterminated };
  }

  /** Whether the lines after the first are rows of their own, caught behind a quote that should have closed. */
  #swallowsRows(lines: readonly string[], quote: CsvRow['quote']): boolean {
    if (lines.length === 1) return false;
    if (quote === 'stray' || (quote && !this.#source.ended)) return true;
    const { separator, width } = this.#dialect;
    const later = lines.slice(1).filter((line) => line !== '');
    const rows = later.filter((line) => width > 1 && line.split(separator).length === width).length;
    return quote
      ? rows > 0 && rows >= later.length / 2
      : lines.length >= SWALLOWED_LINES && rows === lines.length - 1 && areAlike(lines, separator);
  }

  #moveOn(end: number, lines: number): void {
    const { text } = this.#source;
    this.#source.at = Math.min(text.length, end + (text.startsWith('\r\n', end) ? 2 : 1));
    this.#line += lines;
  }
}
