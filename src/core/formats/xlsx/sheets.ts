import { LarderError } from '../../errors.ts';
import { guessTable, type TableGuess } from '../table/guess-table.ts';
import { recordsOf } from '../table/records.ts';
import type { Row } from '../table/row.ts';
import { isOfficeFile, isWorkbook, openZip } from '../zip.ts';
import { type RowOptions, rowsOf } from './rows.ts';
import { openWorkbook } from './workbook.ts';

export interface Sheets {
  /** Hidden sheets come last. */
  names: string[];
  rowsOf(name: string, onProgress?: (bytesRead: number) => void): AsyncGenerator<Row[]>;
}

export async function openSheets(file: Blob, options: Omit<RowOptions, 'onProgress'>): Promise<Sheets> {
  const zip = await openZip(file);
  if (!isOfficeFile(zip)) throw new LarderError('It is a zip inside another zip. Unzip it first.');
  if (!isWorkbook(zip)) {
    throw new LarderError('It is an office document, but no .xlsx workbook. Save its table as .xlsx or CSV.');
  }
  const workbook = await openWorkbook(zip);
  return {
    names: [...workbook.sheets.keys()],
    rowsOf(name, onProgress) {
      const path = workbook.sheets.get(name);
      if (path === undefined) throw new LarderError(`It has no sheet called "${name}".`);
      return rowsOf(workbook, path, {
        ...options,
        onProgress: (share) => onProgress?.(Math.round(share * file.size)),
      });
    },
  };
}

export async function sheetsWithData(file: Blob): Promise<string[]> {
  if (!isWorkbook(await openZip(file))) return [];
  const names: string[] = [];
  for await (const name of namesWithData(await openSheets(file, { expand: false }))) names.push(name);
  return names;
}

/** The layout of the sheet `table`, or else of the first that holds data. */
export async function guessSheet(
  file: Blob,
  table: string | undefined,
  headerLine: number | undefined,
): Promise<TableGuess & { sheet: string }> {
  const sheets = await openSheets(file, { expand: true, headerLine });
  const sheet: string | undefined = table ?? (await namesWithData(sheets).next()).value;
  if (sheet === undefined) throw new LarderError('None of its sheets holds a table.');
  const guess = await guessTable(sheets.rowsOf(sheet), headerLine);
  if (!guess) throw new LarderError('It holds no records.');
  return { ...guess, sheet };
}

async function* namesWithData(sheets: Sheets): AsyncGenerator<string, undefined> {
  for (const name of sheets.names) if (await holdsRecords(sheets, name)) yield name;
}

async function holdsRecords(sheets: Sheets, name: string): Promise<boolean> {
  const guess = await guessTable(sheets.rowsOf(name));
  if (!guess) return false;
  for await (const found of recordsOf(sheets.rowsOf(name), guess.layout)) {
    if (found.some((entry) => 'record' in entry)) return true;
  }
  return false;
}
