import { checkColumns } from '../limits.ts';

export interface CsvRow {
  cells: string[];
  /** Where its text ends: at a line end, or at the end of all there is. */
  end: number;
  /** A quote that has not closed yet, or one that ran over a line end and then closed in mid-cell. */
  quote?: 'open' | 'stray';
}

const LINE_END = /[\r\n]/g;
/** Spaces may come before a quote, and so may the "=" with which `="007"` keeps its zeros in Excel. */
const OPENING_QUOTE = / *=?"/y;

export function endOfLine(text: string, from: number): number {
  LINE_END.lastIndex = from;
  return LINE_END.test(text) ? LINE_END.lastIndex - 1 : text.length;
}

export function rowAt(text: string, start: number, separator: string): CsvRow {
  let end = endOfLine(text, start);
  const cells: string[] = [];
  for (let at = start; ; at++) {
    const quoted = quotedAt(text, at, separator);
    if (quoted?.isSound) {
      cells.push(quoted.cell);
      at = quoted.end;
      if (at > end) end = endOfLine(text, at);
    } else if (quoted && (quoted.end > end || quoted.isOpen)) {
      return { cells, end: quoted.end, quote: quoted.isOpen ? 'open' : 'stray' };
    } else {
      const from = at;
      while (at < end && text[at] !== separator) at++;
      cells.push(text.slice(from, at));
    }
    checkColumns(cells.length);
    if (at >= end) return { cells, end };
  }
}

function quotedAt(text: string, start: number, separator: string) {
  const first = text[start];
  OPENING_QUOTE.lastIndex = start;
  if ((first !== '"' && first !== ' ' && first !== '=') || !OPENING_QUOTE.test(text)) return undefined;
  const from = OPENING_QUOTE.lastIndex;
  let close = text.indexOf('"', from);
  while (close !== -1 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  if (close === -1) return { cell: '', end: text.length, isOpen: true, isSound: false };
  let end = close + 1;
  while (text[end] === ' ') end++;
  const next = text[end] ?? '\n';
  const cell = text.slice(from, close).replaceAll('""', '"');
  return {
    cell: cell.startsWith('="') ? cell.replace(/^="([^"]*)"$/, '$1') : cell,
    end,
    isOpen: false,
    isSound: next === separator || next === '\n' || next === '\r',
  };
}
