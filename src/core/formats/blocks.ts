/** Cuts a file with one record per line into blocks that can be read independently. */
import type { RawRecord } from '../values.ts';
import { type Bytes, countLineFeeds, joinBytes, LINE_FEED } from './bytes.ts';
import type { Found } from './entry.ts';
import type { FileFormat } from './format.ts';
import { jsonEntry } from './json/parse.ts';
import { dialectIn, RowSplitter } from './table/csv.ts';
import { Table } from './table/records.ts';

export type LineFormat = Extract<FileFormat, { kind: 'jsonl' | 'csv' }>;

export interface Block {
  /** The lines above the file's first record. */
  head: Bytes;
  /** Whole lines. */
  bytes: Bytes;
  firstLine: number;
}

/** In these encodings, no character but a line feed has that byte in it. */
export const hasLines = (format: FileFormat | undefined): format is LineFormat =>
  (format?.kind === 'csv' || (format?.kind === 'jsonl' && format.lineEnd === '\n')) &&
  ['utf-8', 'windows-1252'].includes(format.encoding);

/** Gives null, and stops, at a line that is longer than a block. */
export async function* blocksOf(
  content: AsyncIterable<Bytes>,
  format: LineFormat,
  size: number,
): AsyncGenerator<Block | null> {
  let line = format.kind === 'csv' ? format.firstLine : 1;
  let head: Bytes | undefined;
  let rest: Bytes = new Uint8Array();
  for await (const chunk of content) {
    const start = head ? 0 : startOfLine(chunk, line);
    if (start === undefined) return yield null;
    head ??= chunk.slice(0, start);
    for (let at = start; at < chunk.length; at += size) {
      const piece = chunk.subarray(at, at + size);
      const end = piece.lastIndexOf(LINE_FEED) + 1;
      if (end === 0) {
        if (rest.length > size) return yield null;
        rest = joinBytes([rest, piece]);
        continue;
      }
      const block = { head, bytes: joinBytes([rest, piece.subarray(0, end)]), firstLine: line };
      line += countLineFeeds(block.bytes);
      rest = piece.slice(end);
      yield block;
    }
  }
  if (rest.length > 0) yield { head: head ?? rest, bytes: rest, firstLine: line };
}

function startOfLine(bytes: Bytes, line: number): number | undefined {
  let start = 0;
  for (let above = 1; above < line; above++) {
    start = bytes.indexOf(LINE_FEED, start) + 1;
    if (start === 0) return undefined;
  }
  return start;
}

/**
 * Gives the record in a line, with its line feed if it has one. A line that is anything else may be part of a longer
 * cell or a new header, and only a reader that has seen the lines before it can tell.
 */
export function lineParser(head: string, format: LineFormat): (line: string) => RawRecord | undefined {
  const recordIn = ([only, another]: Found[]) =>
    only && !another && 'record' in only ? only.record : undefined;
  if (format.kind === 'jsonl') return (line) => recordIn([jsonEntry(line, 0)]);

  const source = { text: '', at: 0, ended: true, cutOff: false, isFull: false };
  const [splitter, table] = [new RowSplitter(source, dialectIn(format)), new Table(format)];
  function rowsIn(text: string) {
    Object.assign(source, { text, at: 0 });
    return [...splitter.rows()];
  }
  // Lone carriage returns end rows too, and would make the line numbers wrong.
  const isPlain = (text: string) => !/\r(?!\n)/.test(text);
  const hasPlainHead = isPlain(head) && table.read(rowsIn(head)).length === 0;
  return (line) => (hasPlainHead && isPlain(line) ? recordIn(table.read(rowsIn(line))) : undefined);
}
