import { LarderError } from '../../core/errors.ts';
import type { Cell, ResultColumn } from '../../core/sql/results.ts';
import { cellText } from '../cells.ts';
import type { Result } from '../result.ts';

export const SPREADSHEET_NAMESPACE = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';

/** Positions in the workbook's `cellXfs`. */
const STYLES = { header: 1, date: 2, time: 3 };

const MAX_ROWS = 1_048_576;
const MAX_COLUMNS = 16_384;
const MAX_TEXT_LENGTH = 32_767;
const MAX_DIGITS = 15;
const CUT_NOTICE = '… [cut to fit Excel]';

const DAY_MS = 86_400_000;
const DAY_ZERO = Date.UTC(1899, 11, 30);
/** Excel counts a 29 February 1900, so earlier dates would be off by a day. */
const FIRST_DATE = Date.UTC(1900, 2, 1);
const END_OF_DATES = Date.UTC(10_000, 0, 1);

/** What XML cannot hold as it is, and text that Excel would take for its own escape of that. */
const NEEDS_ESCAPE = /[&<>\uFFFE\uFFFF]|[^\t\n -\uFFFF]|_(?=x[\dA-Fa-f]{4})/g;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\r': '&#13;' };

export type SheetRows = Pick<Result, 'columns'> & { rowChunks(): Iterable<Cell[][]> };

export function* sheetParts(result: SheetRows, widths?: number[]): Generator<string> {
  const { columns } = result;
  if (columns.length > MAX_COLUMNS) throw tooMany('16,384 columns');
  const letters = columns.map((_, index) => columnLetters(index));
  const row = (number: number, cells: string[]) =>
    `<row r="${number}">${cells.map((cell, index) => cell && `<c r="${letters[index]}${number}"${cell}</c>`).join('')}</row>`;
  const header = columns.map(({ name }) => ` s="${STYLES.header}"${textCell(name)}`);
  yield `<worksheet xmlns="${SPREADSHEET_NAMESPACE}">${layout(columns, widths)}<sheetData>${row(1, header)}`;
  let written = 1;
  for (const rows of result.rowChunks()) {
    if (written + rows.length > MAX_ROWS) throw tooMany('1,048,575 rows below its header');
    const cellsOf = (cells: Cell[]) => columns.map(({ kind }, index) => cellOf(cells[index] ?? null, kind));
    yield rows.map((cells) => row(++written, cellsOf(cells))).join('');
  }
  yield '</sheetData></worksheet>';
}

function tooMany(limit: string): LarderError {
  return new LarderError(
    `An Excel sheet holds at most ${limit}, and this result has more. Export Parquet or CSV, or narrow the query.`,
  );
}

/** A frozen header, and columns wide enough that Excel does not show a date as ####. */
function layout(columns: ResultColumn[], chosen: number[] = []): string {
  const widths = columns.map(({ name, kind }, index) => {
    const least = name === 'item' ? 50 : kind === 'time' || kind === 'text' ? 20 : 12;
    const width = chosen[index] ?? Math.min(Math.max(name.length + 2, least), 60);
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
  });
  const pane = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  return `<sheetViews><sheetView workbookViewId="0">${pane}</sheetView></sheetViews><cols>${widths.join('')}</cols>`;
}

function columnLetters(index: number): string {
  const before = index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1);
  return before + String.fromCharCode(65 + (index % 26));
}

/** A cell's XML from just after its address. Any value that Excel would alter is written as text. */
function cellOf(cell: Cell, kind: ResultColumn['kind']): string {
  if (cell === null) return '';
  const text = cellText(cell);
  if (kind === 'boolean') return ` t="b"><v>${Number(cell)}</v>`;
  if ((kind === 'number' || kind === 'decimal') && fitsNumber(cell, text)) return `><v>${text}</v>`;
  if (kind === 'time' || kind === 'date') {
    const time = Date.parse(text);
    if (time >= FIRST_DATE && time < END_OF_DATES)
      return ` s="${STYLES[kind]}"><v>${(time - DAY_ZERO) / DAY_MS}</v>`;
  }
  return textCell(text);
}

/** Excel keeps 15 digits. A fraction that is a double already, such as an average, loses nothing real. */
function fitsNumber(cell: Cell, text: string): boolean {
  if (typeof cell === 'number' && !Number.isSafeInteger(cell)) return Number.isFinite(cell);
  if (!/^-?\d+(?:\.\d+)?$/.test(text)) return false;
  const [whole = '', fraction = ''] = text.replace('-', '').split('.');
  return (whole + fraction.replace(/0+$/, '')).replace(/^0+/, '').length <= MAX_DIGITS;
}

const textCell = (text: string) =>
  ` t="inlineStr"><is><t xml:space="preserve">${escaped(fitted(text))}</t></is>`;

export function escaped(text: string): string {
  return text.replace(
    NEEDS_ESCAPE,
    (character) =>
      ENTITIES[character] ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}

function fitted(text: string): string {
  if (text.length <= MAX_TEXT_LENGTH) return text;
  return text.slice(0, MAX_TEXT_LENGTH - CUT_NOTICE.length).replace(/[\uD800-\uDBFF]$/, '') + CUT_NOTICE;
}
