/** Papa Parse splits the cells. It is handed one row at a time, so that a stray quote cannot spoil the next. */
import Papa from 'papaparse';
import { checkColumns } from '../limits.ts';

export interface CsvRow {
  cells: string[];
  /** Where its text ends: at a line end, or at the end of all there is. */
  end: number;
  /** A quote that has not closed yet, or one that ran over a line end and then closed in mid-cell. */
  quote?: 'open' | 'stray';
}

const LINE_END = /[\r\n]/g;
/** An odd run of quotes, since a pair stands for one in the text. */
const CLOSING_QUOTE = /(?<!")(?:"")*"(?!") */g;
const PADDED_QUOTE = /[ =]"|"\s/;
/** How Excel is told to keep the zeros of `="007"`. */
const TEXT_FORMULA = /^="([^"]*)"$/;

export function endOfLine(text: string, from: number): number {
  LINE_END.lastIndex = from;
  return LINE_END.test(text) ? LINE_END.lastIndex - 1 : text.length;
}

export function rowParser(separator: string): (text: string, start: number) => CsvRow {
  const parser = new Papa.Parser({ delimiter: separator });
  const parse = (row: string): Papa.ParseResult<string[]> => parser.parse(row, 0, false);
  const standardise = quoteStandardiser(separator);

  /** Undefined if the text ends inside a quoted cell. */
  function cellsOf(row: string): string[] | undefined {
    const plain = PADDED_QUOTE.test(row) ? undefined : parse(row);
    const { data, errors } = plain?.errors.length === 0 ? plain : parse(standardise(row));
    const cells = data[0] ?? [''];
    checkColumns(cells.length);
    if (errors.length > 0) return undefined;
    return row.includes('="') ? cells.map((cell) => cell.replace(TEXT_FORMULA, '$1')) : cells;
  }

  return (text, start) => {
    // After a cell of several lines only the rest is tried, so that many such cells do not take quadratic time.
    for (let from = start; ; ) {
      const end = endOfLine(text, from);
      const rest = cellsOf(text.slice(from, end));
      const cells = rest && from > start ? cellsOf(text.slice(start, end)) : rest;
      if (cells) return { cells, end };
      CLOSING_QUOTE.lastIndex = end;
      if (!CLOSING_QUOTE.test(text)) return { cells: [], end: text.length, quote: 'open' };
      from = CLOSING_QUOTE.lastIndex;
      if (!`${separator}\r\n`.includes(text.charAt(from))) return { cells: [], end: from, quote: 'stray' };
    }
  };
}

/** Drops the spaces or "=" around a quoted cell, and quotes one that only starts so, such as `"Best" mug`. */
function quoteStandardiser(separator: string): (row: string) => string {
  const cut = `\\u${separator.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const quoted = `("[^"]*(?:""[^"]*)*(?:"(?= *(?:${cut}|$))|$)) *`;
  const cell = new RegExp(`(?<=^|${cut}) *=?(?:${quoted}|"[^${cut}]*)`, 'g');
  return (row) => row.replace(cell, (text, sound?: string) => sound ?? `"${text.replaceAll('"', '""')}"`);
}
