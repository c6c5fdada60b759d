import { LarderError } from '../../errors.ts';
import type { Found } from '../entry.ts';
import { checkColumns } from '../limits.ts';
import { recordsOf } from '../table/records.ts';
import type { Row } from '../table/row.ts';
import { isOfficeFile, isWorkbook, openZip } from '../zip.ts';
import { cellOf } from './cells.ts';
import { openWorkbook, type Workbook } from './workbook.ts';
import { type Attributes, visitInSteps } from './xml.ts';

export async function sheetsWithData(file: Blob): Promise<string[]> {
  const zip = await openZip(file);
  const names: string[] = [];
  if (isWorkbook(zip)) for await (const name of namesWithData(await openWorkbook(zip))) names.push(name);
  return names;
}

export async function* readSheet(
  file: Blob,
  table: string | undefined,
  onProgress: (bytesRead: number) => void,
): AsyncGenerator<Found[]> {
  const zip = await openZip(file);
  if (!isOfficeFile(zip)) throw new LarderError('It is a zip inside another zip. Unzip it first.');
  if (!isWorkbook(zip)) {
    throw new LarderError('It is an office document, but no .xlsx workbook. Save its table as .xlsx or CSV.');
  }
  const workbook = await openWorkbook(zip);
  const name: string | undefined = table ?? (await namesWithData(workbook).next()).value;
  if (name === undefined) throw new LarderError('None of its sheets holds a table.');
  const path = workbook.sheets.get(name);
  if (path === undefined) throw new LarderError(`It has no sheet called "${name}".`);
  yield* recordsOf(rowsOf(workbook, path, (share) => onProgress(Math.round(share * file.size))));
}

async function* namesWithData(workbook: Workbook): AsyncGenerator<string, undefined> {
  for (const [name, path] of workbook.sheets) if (await holdsRecords(workbook, path)) yield name;
}

async function holdsRecords(workbook: Workbook, path: string): Promise<boolean> {
  for await (const found of recordsOf(rowsOf(workbook, path))) {
    if (found.some((entry) => 'record' in entry)) return true;
  }
  return false;
}

async function* rowsOf(
  { zip, lookups }: Workbook,
  path: string,
  onProgress?: (share: number) => void,
): AsyncGenerator<Row[]> {
  const rows: Row[] = [];
  let row: Row = { line: 0, cells: [] };
  let cell: Attributes = {};
  let column = 0;
  const steps = visitInSteps(zip, path, {
    open(name, attributes) {
      if (name === 'row') {
        row = { line: Math.max(Number(attributes.r) || 0, row.line + 1), cells: [] };
        column = 0;
      } else if (name === 'c') {
        cell = attributes;
        column = columnOf(attributes.r ?? '') || column + 1;
        checkColumns(column);
      }
    },
    close(name, text) {
      if (name === 'row') rows.push(row);
      if (name !== 'c' || text === '') return;
      while (row.cells.length < column) row.cells.push('');
      row.cells[column - 1] = cellOf(text, cell, lookups);
    },
  });
  for await (const share of steps) {
    yield rows.splice(0);
    onProgress?.(share);
  }
}

/** 1 for "A7", 28 for "AB7". */
function columnOf(reference: string): number {
  const letters = [...reference.replace(/[^A-Z]/g, '')];
  return letters.reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0);
}
