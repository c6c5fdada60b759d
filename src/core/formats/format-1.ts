/**
 * Reads an import that has no stored format, as data format 1 wrote them. That release guessed on every read, and its
 * imports must keep their records and lines, so these guesses must not change, nor those in the modules that this file
 * imports. Better guesses go on top of them, as in `guess-header.ts` and `guess-path.ts`.
 */
import { CutOffError, LarderError } from '../errors.ts';
import { type Bytes, joinBytes, startsWith } from './bytes.ts';
import { contentOf } from './content.ts';
import type { Found } from './entry.ts';
import { JsonDocuments, type RecordFinder } from './json/documents.ts';
import { readJsonLines } from './json/lines.ts';
import { recordsIn, tableIn } from './json/tables.ts';
import { wrappedLists } from './json/wrappers.ts';
import { containerOf, refuseForeign } from './signatures.ts';
import { isLinePerRecord, sniff } from './sniff.ts';
import { readCsvRows } from './table/csv.ts';
import { dialectOf, mostRegular } from './table/dialect.ts';
import { startOf } from './table/header.ts';
import { layoutOf, sampleOf } from './table/layout.ts';
import { recordsOf } from './table/records.ts';
import type { RowOrBad } from './table/row.ts';
import { TextWindow } from './window.ts';

const BLOCK_SIZE = 1 << 17;
// No encoding has a byte below "0" inside a character, except UTF-16.
const FIRST_TRAILING_BYTE = 0x30;
// Few words tell the Latin encodings apart, and a near tie must not turn "£4" into "Ł4".
const RARER_LATIN = /^(?:ISO-8859-[29]|windows-125[0478])$/;
const CLEAR_LEAD = 15;
const CONTEXT = 4;

export async function* readFormat1(
  file: Blob,
  table: string | undefined,
  onProgress: (bytesRead: number) => void,
): AsyncGenerator<Found[]> {
  switch (await containerOf(file)) {
    case 'zip':
      return yield* readSheet(file, table, onProgress);
    case 'parquet':
      return yield* (await import('./parquet/rows.ts')).readParquet(file, onProgress);
    case 'sqlite':
      throw new LarderError('It is a SQLite database, which is imported a table at a time.');
  }
  const reopen = () => decodeAsFormat1(contentOf(file));
  const start = () => decodeAsFormat1(contentOf(file, onProgress));
  const window = new TextWindow(start());
  const found = await sniff(window);
  if (found.kind === 'xml') throw new LarderError('It is XML. Save it as JSON or CSV.');
  if (found.kind === 'table') {
    yield* readTable(
      readCsvRows(new TextWindow(start()), dialectOf(window.text, window.ended, {}, mostRegular)),
    );
  } else if (isJsonLines(found.lines)) yield* readJsonLines(window, found.lineEnd);
  else yield* new JsonDocuments(start(), reopen, BY_SHAPE).read();
}

/** Whether `readFormat1` numbers this text's records by its line feeds. */
export async function countsLineFeeds(file: Blob): Promise<boolean> {
  const found = await sniff(new TextWindow(decodeAsFormat1(contentOf(file))));
  return found.kind === 'json' && found.lineEnd === '\n' && isJsonLines(found.lines);
}

const isJsonLines = (lines: readonly string[]) =>
  isLinePerRecord(
    lines,
    (value, alone) => wrappedLists(value, alone).length > 0 || (alone && !!tableIn(value)),
  );

/** Each object is judged on its own. */
const BY_SHAPE: RecordFinder = {
  listsIn: (value, _, alone) => wrappedLists(value, alone),
  tableIn(value, alone) {
    const table = alone ? tableIn(value) : undefined;
    return table && recordsIn(value, table);
  },
};

async function* readSheet(file: Blob, table: string | undefined, onProgress: (bytesRead: number) => void) {
  const sheets = await (await import('./xlsx/sheets.ts')).openSheets(file, { expand: false });
  if (table !== undefined) return yield* readTable(sheets.rowsOf(table, onProgress));
  for (const name of sheets.names) {
    for await (const found of readTable(sheets.rowsOf(name))) {
      if (found.some((entry) => 'record' in entry)) return yield* readTable(sheets.rowsOf(name, onProgress));
    }
  }
  throw new LarderError('None of its sheets holds a table.');
}

async function* readTable(chunks: AsyncGenerator<RowOrBad[]>): AsyncGenerator<Found[]> {
  const { sample, all } = await sampleOf(chunks);
  const start = startOf(sample);
  if (start) yield* recordsOf(all, layoutOf(start));
}

/**
 * Decodes content in blocks whose bounds depend on the bytes alone. Each block is UTF-8 if it can be, so
 * neither a late accent nor a stray byte spoils the others.
 */
async function* decodeAsFormat1(content: AsyncIterable<Bytes>): AsyncGenerator<string> {
  let unicode: TextDecoder | undefined;
  let legacy: TextDecoder | undefined;
  for await (const block of blocksOf(content)) {
    if (!unicode) refuseForeign(block);
    unicode ??= new TextDecoder(unicodeFormOf(block));
    // Without `stream`, Node 20 also decodes Windows-1252 as Latin-1 and loses "€".
    const text = unicode.decode(block, { stream: true });
    if (unicode.encoding !== 'utf-8' || isMostlyValid(text)) yield text;
    else {
      legacy ??= new TextDecoder(await legacyEncodingOf(block));
      yield legacy.decode(block, { stream: true });
    }
  }
}

function unicodeFormOf(head: Bytes): string {
  if (startsWith(head, [0xff, 0xfe]) || (head[1] === 0 && head[3] === 0)) return 'utf-16le';
  if (startsWith(head, [0xfe, 0xff]) || (head[0] === 0 && head[2] === 0)) return 'utf-16be';
  return 'utf-8';
}

function isMostlyValid(text: string): boolean {
  if (!text.includes('\ufffd')) return true;
  return text.split('\ufffd').length - 1 <= text.replace(/[^\x80-\ufffc]+/g, '').length;
}

async function legacyEncodingOf(block: Bytes): Promise<string> {
  const { analyse } = await import('chardet');
  // Links and English column names would outvote the words that matter.
  const isNearAccent = (_: number, at: number) =>
    block.subarray(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some((byte) => byte >= 0x80);
  const scores = analyse(block.filter(isNearAccent))
    .filter(({ name }) => !/^(?:UTF|ASCII|ISO-2022)/.test(name))
    .map(({ name, confidence }) => ({ name, score: confidence - (RARER_LATIN.test(name) ? CLEAR_LEAD : 0) }));
  const western = { name: 'windows-1252', score: CLEAR_LEAD };
  return scores.reduce((best, next) => (next.score > best.score ? next : best), western).name;
}

async function* blocksOf(content: AsyncIterable<Bytes>): AsyncGenerator<Bytes> {
  let rest = new Uint8Array(0);
  try {
    for await (const chunk of content) {
      rest = joinBytes([rest, chunk]);
      while (rest.length >= BLOCK_SIZE) {
        const last = rest.subarray(0, BLOCK_SIZE).findLastIndex((byte) => byte < FIRST_TRAILING_BYTE);
        const size = last < BLOCK_SIZE / 2 ? BLOCK_SIZE : last + 1;
        yield rest.subarray(0, size);
        rest = rest.subarray(size);
      }
    }
  } catch (error) {
    if (error instanceof CutOffError) yield rest;
    throw error;
  }
  yield rest;
}
