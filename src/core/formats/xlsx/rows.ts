import { checkColumns } from '../limits.ts';
import type { Row } from '../table/row.ts';
import { annotationsOf } from './annotations.ts';
import { cellOf } from './cells.ts';
import { expanded, type SheetRow } from './expand.ts';
import { hyperlinkIn, NOT_COMPUTED } from './formulas.ts';
import { columnOf } from './references.ts';
import type { Workbook } from './workbook.ts';
import { type Attributes, visitInSteps } from './xml.ts';

export interface RowOptions {
  /** Apply merged cells and links, and point out uncomputed formulas. Imports of format 1 are read without. */
  expand: boolean;
  /** Where the names of the added columns go. By default it is guessed. */
  headerLine?: number;
  onProgress?(share: number): void;
}

export async function* rowsOf(workbook: Workbook, path: string, options: RowOptions): AsyncGenerator<Row[]> {
  const rows = writtenRows(workbook, path, options);
  yield* options.expand ? expanded(rows, await annotationsOf(workbook.zip, path), options.headerLine) : rows;
}

async function* writtenRows(
  { zip, lookups, isUncomputed }: Workbook,
  path: string,
  { expand, onProgress }: RowOptions,
): AsyncGenerator<SheetRow[]> {
  const rows: SheetRow[] = [];
  let row: SheetRow = { line: 0, cells: [] };
  let formulas: [column: number, formula: string][] = [];
  let cell: Attributes = {};
  let column = 0;
  let hasFormula = false;
  let hasValue = false;

  /** XlsxWriter writes 0 for every result, and openpyxl nothing. A computed empty text has the type `str`. */
  const lacksResult = (text: string) =>
    expand &&
    (text === '' ? !(hasValue && cell.t === 'str') : isUncomputed && text === '0' && cell.t !== 's');

  const steps = visitInSteps(zip, path, {
    open(name, attributes) {
      if (name === 'row') {
        row = { line: Math.max(Number(attributes.r) || 0, row.line + 1), cells: [] };
        formulas = [];
        column = 0;
      } else if (name === 'c') {
        cell = attributes;
        column = columnOf(attributes.r ?? '') || column + 1;
        hasFormula = hasValue = false;
        checkColumns(column);
      } else if (name === 'v') hasValue = true;
    },
    close(name, text) {
      if (name === 'row') rows.push(withFormulaLinks(row, formulas));
      if (name === 'f') hasFormula = true;
      if (name === 'f' && expand) formulas.push([column, text]);
      if (name !== 'c') return;
      const isLacking = hasFormula && lacksResult(text);
      if (text === '' && !isLacking) return;
      while (row.cells.length < column) row.cells.push('');
      row.cells[column - 1] = isLacking ? NOT_COMPUTED : cellOf(text, cell, lookups);
    },
  });
  for await (const share of steps) {
    yield rows.splice(0);
    onProgress?.(share);
  }
}

function withFormulaLinks(row: SheetRow, formulas: readonly [number, string][]): SheetRow {
  for (const [column, formula] of formulas) {
    const { address, shown } = hyperlinkIn(formula, row);
    if (address !== undefined) row.links = (row.links ?? new Map()).set(column, address);
    if (shown !== undefined && row.cells[column - 1] === NOT_COMPUTED) row.cells[column - 1] = shown;
  }
  return row;
}
