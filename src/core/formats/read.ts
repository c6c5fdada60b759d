/**
 * The one way to read records. A file may be as it was dropped or as the raw log keeps it.
 * Errors are LarderErrors, worded to follow the file's name.
 */

import { LarderError } from '../errors.ts';
import type { SiteRules } from '../web/site-rules/rule.ts';
import { firstBytesOf } from './bytes.ts';
import { contentOf } from './content.ts';
import type { BadEntry, Entry, Found } from './entry.ts';
import type { FileFormat } from './format.ts';
import { JsonDocuments } from './json/documents.ts';
import { readJsonLines } from './json/lines.ts';
import { recordsAt } from './json/paths.ts';
import { isMember, lineOfMembers } from './members.ts';
import { containerOf } from './signatures.ts';
import { dialectIn, readCsvRows } from './table/csv.ts';
import { recordsOf } from './table/records.ts';
import { decodeText, untilCutOff } from './text.ts';
import { TextWindow } from './window.ts';

const ENTRIES_PER_CHUNK = 2000;
const MAX_BAD_ENTRIES_FIRST = 10_000;
const EXCERPT_LENGTH = 200;

export interface ReadOptions {
  /** A workbook's sheet. By default, the format's. */
  table?: string;
  /** From `guessFormat`. Only an import stored by data format 1 has none. */
  format?: FileFormat;
  /** For a saved page. */
  siteRules?: SiteRules;
  onProgress?(bytesRead: number): void;
}

/** Streams a file's entries. A file with no records throws before it yields anything, unless it is a saved page. */
export async function* readEntries(file: Blob, options: ReadOptions = {}): AsyncGenerator<Entry[]> {
  let leading: BadEntry[] | undefined = options.format?.kind === 'html' ? undefined : [];
  for await (const found of find(file, options)) {
    let entries = found.map(entryOf);
    if (leading) {
      entries = [...leading, ...entries];
      const bad: BadEntry[] = entries.filter((entry) => 'reason' in entry);
      leading = bad.length === entries.length ? bad : undefined;
      if (leading && leading.length > MAX_BAD_ENTRIES_FIRST) break;
      if (leading) continue;
    }
    for (let at = 0; at < entries.length; at += ENTRIES_PER_CHUNK)
      yield entries.slice(at, at + ENTRIES_PER_CHUNK);
  }
  if (leading) throw new LarderError(`It holds no records.${leading[0] ? ` ${leading[0].reason}.` : ''}`);
}

/** The text of the entry at `line` as the file has it, or the record as JSON where the format has no text. */
export async function readSourceText(
  file: Blob,
  line: number,
  options: Pick<ReadOptions, 'table' | 'format' | 'siteRules'> = {},
): Promise<string> {
  const indexed = await indexedLine(file, line, options.format);
  if (indexed) return indexed;
  for await (const found of find(file, options)) {
    const entry = found.find((candidate) => candidate.line >= line);
    if (entry?.line === line)
      return 'record' in entry ? (entry.text ?? JSON.stringify(entry.record)) : entry.text;
    if (entry) break;
  }
  throw new LarderError(`It has no record at line ${line}.`);
}

/** The sheets of a workbook that hold data. Any other file has none. */
export async function tablesOf(file: Blob): Promise<string[]> {
  if ((await containerOf(file)) !== 'zip') return [];
  return (await import('./xlsx/sheets.ts')).sheetsWithData(file);
}

async function* find(file: Blob, options: ReadOptions): AsyncGenerator<Found[]> {
  const { table, format, onProgress = () => {} } = options;
  if (!format) return yield* (await import('./format-1.ts')).readFormat1(file, table, onProgress);
  if (format.kind === 'sqlite') throw new Error('A database is read by the store.');
  if (format.kind === 'parquet')
    return yield* (await import('./parquet/rows.ts')).readParquet(file, onProgress);
  if (format.kind === 'html')
    return yield await (await import('./html/records.ts')).readSavedPage(file, format, options.siteRules);
  if (format.kind === 'xlsx') {
    const sheets = await (await import('./xlsx/sheets.ts')).openSheets(file, {
      expand: true,
      headerLine: format.headerLine,
    });
    return yield* recordsOf(sheets.rowsOf(table ?? format.sheet, onProgress), format);
  }
  const text = decodeText(contentOf(file, onProgress), format.encoding);
  switch (format.kind) {
    case 'jsonl':
      return yield* readJsonLines(new TextWindow(text), format.lineEnd);
    case 'json': {
      const reopen = () => decodeText(contentOf(file), format.encoding);
      return yield* new JsonDocuments(text, reopen, recordsAt(format)).read();
    }
    case 'csv':
      return yield* recordsOf(readCsvRows(new TextWindow(text), dialectIn(format)), format);
    case 'xml':
      return yield* (await import('./xml/read-xml.ts')).readXml(untilCutOff(text), format.recordsPath);
  }
}

function entryOf(found: Found): Entry {
  if ('record' in found) return { line: found.line, record: found.record };
  return { ...found, text: found.text.slice(0, EXCERPT_LENGTH) };
}

/** The shortcut for UTF-8 JSONL in the raw log, whose members count its lines. Otherwise ''. */
async function indexedLine(file: Blob, line: number, format: FileFormat | undefined): Promise<string> {
  if (line < 1 || !isMember(await firstBytesOf(file))) return '';
  const isIndexed = format
    ? format.kind === 'jsonl' && format.lineEnd === '\n' && format.encoding === 'utf-8'
    : await (await import('./format-1.ts')).countsLineFeeds(file);
  if (!isIndexed) return '';
  const text = new TextDecoder().decode(await lineOfMembers(file, line));
  const isOtherEncoding = text.includes('\ufffd') || text.includes('\0');
  return isOtherEncoding ? '' : text.replace(/\r$/, '');
}
