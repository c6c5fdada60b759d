/** Finds where a table starts among its first rows, and whether it starts with a header. */
import { type Cell, filledCount, isFilled, type Row, textIn } from './row.ts';

export const MAX_ROWS_ABOVE = 50;
const MAX_VALUE_ROWS_ABOVE = 10;

/** A link, an amount, a date or a stand-in for one. Columns are seldom named so. */
const VALUE =
  /^(?:https?:\/\/|[^\p{L}\d_]{0,4}\d|(?:[A-Z]{1,2}\$|[A-Z]{3} |Rp|Rs\.?|kr\.?) ?\d|(?:true|false|n\/a)$)/u;
const FAMILIAR_NAME = /^(?:name|title|id|sku|url|link|price)$/i;
const COMMENT = /^(?:#.|\/\/)/;

export interface TableStart {
  header: Row | undefined;
  /** The rows below the header, or below the title where there is no header. */
  body: Row[];
}

export const isValue = (cell: Cell) => VALUE.test(textIn(cell));
const valueCount = ({ cells }: Row) => cells.filter(isValue).length;
const isComment = ({ cells }: Row) => COMMENT.test(textIn(cells[0]));
const hasFamiliarName = ({ cells }: Row) => cells.some((cell) => FAMILIAR_NAME.test(textIn(cell)));
const median = (numbers: number[]) => numbers.sort((a, b) => a - b)[numbers.length >> 1] ?? 0;

/** Undefined if the rows, which must not be blank, are not a table. */
export function startOf(rows: readonly Row[]): TableStart | undefined {
  const lower = rows.slice(rows.length >> 1);
  const usual = { filled: median(lower.map(filledCount)), values: median(lower.map(valueCount)) };
  const header = headerAmong(rows.slice(0, MAX_ROWS_ABOVE), usual);
  if (header) return { header, body: rows.slice(rows.indexOf(header) + 1) };
  const first = rows.findIndex((row) => filledCount(row) > 1 && (!isComment(row) || valueCount(row) > 0));
  return first === -1 || usual.filled < 2 ? undefined : { header, body: rows.slice(first) };
}

function headerAmong(rows: readonly Row[], usual: { filled: number; values: number }): Row | undefined {
  const isWide = (row: Row) =>
    filledCount(row) > 1 ? filledCount(row) >= usual.filled / 2 : hasFamiliarName(row) && usual.filled <= 2;
  const isLabels = (row: Row) =>
    valueCount(row) === 0 ||
    valueCount(row) < usual.values / 2 ||
    (hasFamiliarName(row) && !row.cells.some((cell) => textIn(cell).includes('://')));
  const couldBeHeader = (row: Row) => isWide(row) && isLabels(row);

  const firstData = rows.findIndex((row) => filledCount(row) >= usual.filled && !isLabels(row));
  // With no values to go by, every row looks like a header.
  const end = firstData !== -1 && usual.values > 0 ? firstData : firstFullRow(rows, usual.filled) + 1;
  const candidates = rows.slice(0, end).filter(couldBeHeader);
  if (candidates.length > 0) {
    return candidates.reduce((best, row) => (meritOf(row, rows) > meritOf(best, rows) ? row : best));
  }
  // Export details above a narrow table look like its data.
  return rows.slice(0, MAX_VALUE_ROWS_ABOVE).find((row, index) => {
    const followsGap = row.line > (rows[index - 1]?.line ?? row.line) + 1;
    const hasNoValues = valueCount(row) === 0 && filledCount(row) >= usual.filled;
    return (
      couldBeHeader(row) &&
      hasNoValues &&
      (hasFamiliarName(row) || (followsGap && isAfterOneLine(rows, index)))
    );
  });
}

const isAfterOneLine = (rows: readonly Row[], index: number) => !/[\r\n]/.test(rows[index - 1]?.text ?? '');

/** A header may leave one cell empty, such as that of a data frame's index. */
function firstFullRow(rows: readonly Row[], filled: number): number {
  return rows.findIndex(
    (row) => !isComment(row) && filledCount(row) >= Math.max(filled - 1, Math.min(filled, 2)),
  );
}

/** A header names more of the table's columns than a title, a row of groups or a row of units does. */
function meritOf(row: Row, rows: readonly Row[]): number {
  const width = Math.max(...rows.slice(rows.length >> 1).map(({ cells }) => cells.length));
  const names = new Set(row.cells.slice(0, width).filter(isFilled)).size;
  if (isComment(row)) return names - 0.75;
  return hasFamiliarName(row) ? names + 0.5 : names - valueCount(row);
}

/** A distinct name for each of `width` columns. */
export function namesOf(header: readonly Cell[], width: number): string[] {
  const given = Array.from({ length: width }, (_, index) => textIn(header[index]));
  const reserved = new Set(given);
  const uses = new Map<string, number>();
  return given.map((label, index) => {
    const base = label || `column_${index + 1}`;
    let use = (uses.get(base) ?? (label === '' && reserved.has(base) ? 1 : 0)) + 1;
    while (use > 1 && reserved.has(`${base}_${use}`)) use++;
    uses.set(base, use);
    return use === 1 ? base : `${base}_${use}`;
  });
}
