/** Decides, on import, how a file is to be read. Errors are LarderErrors, worded to follow the file's name. */
import { LarderError } from '../errors.ts';
import { exportedTableOf } from '../own-tables.ts';
import { rereadableContentOf } from './content.ts';
import { detectEncoding, encodingSampleOf } from './encoding.ts';
import type { FileFormat, FormatChoices } from './format.ts';
import { guessRecordsPath, holdsManyRecords, pathsIn } from './json/guess-path.ts';
import { parseJson } from './json/parse.ts';
import { containerOf } from './signatures.ts';
import { isLinePerRecord, sniff } from './sniff.ts';
import { readCsvRows } from './table/csv.ts';
import { dialectOf } from './table/dialect.ts';
import { guessTable } from './table/guess-table.ts';
import { decodeText } from './text.ts';
import { TextWindow } from './window.ts';

const LINES_FOR_PATHS = 10;
/** A feed may list its categories before its products. */
const XML_HEAD_LENGTH = 1 << 20;

export interface FormatGuess {
  format: FileFormat;
  /** The text of the rows above a table's header, a line for each. */
  title: string;
  /** The places in JSON or XML that could hold the records, best first. */
  recordsPaths: string[];
}

export interface GuessOptions {
  /** A workbook's sheet. By default, the first that holds data. */
  table?: string;
  /** Those that do not apply to the file's kind are ignored. */
  choices?: FormatChoices;
}

export async function guessFormat(file: Blob, options: GuessOptions = {}): Promise<FormatGuess> {
  const { table, choices = {} } = options;
  const nothingElse = { title: '', recordsPaths: [] };
  switch (await containerOf(file)) {
    case 'zip': {
      const { guessSheet } = await import('./xlsx/sheets.ts');
      const { sheet, layout, title } = await guessSheet(file, table, choices.headerLine);
      return { ...nothingElse, format: { kind: 'xlsx', sheet, ...layout }, title };
    }
    case 'parquet':
      return { ...nothingElse, format: { kind: 'parquet' } };
    case 'sqlite':
      throw new LarderError('It is a SQLite database, which is imported a table at a time.');
    default:
      return { ...nothingElse, ...(await guessText(file, choices)) };
  }
}

async function guessText(
  file: Blob,
  choices: FormatChoices,
): Promise<Partial<FormatGuess> & { format: FileFormat }> {
  const content = await rereadableContentOf(file);
  const encoding = choices.encoding ?? (await detectEncoding(await encodingSampleOf(content())));
  const text = () => decodeText(content(), encoding);
  const window = new TextWindow(text());
  const found = await sniff(window);
  if (found.kind === 'xml') {
    const { xmlRecordsPaths } = await import('./xml/read-xml.ts');
    while (!window.ended && window.unread < XML_HEAD_LENGTH) await window.extend();
    const recordsPaths = xmlRecordsPaths(window.text);
    const recordsPath = choices.recordsPath || recordsPaths[0];
    if (!recordsPath) throw new LarderError('It is XML with no list of records in it.');
    return { format: { kind: 'xml', encoding, recordsPath }, recordsPaths };
  }

  if (found.kind === 'json') {
    const chosen = choices.recordsPath;
    if (!chosen && isLinePerRecord(found.lines, chosen === '' ? () => false : holdsManyRecords)) {
      const recordsPaths = pathsIn(found.lines.slice(0, LINES_FOR_PATHS).map(parseJson), '');
      return { format: { kind: 'jsonl', encoding, lineEnd: found.lineEnd, recordsPath: '' }, recordsPaths };
    }
    const { layout, recordsPaths } = await guessRecordsPath(text, chosen);
    return { format: { kind: 'json', encoding, ...layout }, recordsPaths };
  }

  const dialect = dialectOf(window.text, window.ended, choices);
  const table = await guessTable(readCsvRows(new TextWindow(text()), dialect), choices.headerLine);
  if (!table) throw new LarderError('It holds no records.');
  const guards = exportedTableOf(table.labels) && { guardsFormulas: true };
  return {
    format: { kind: 'csv', encoding, separator: dialect.separator, ...table.layout, ...guards },
    title: table.title,
  };
}
