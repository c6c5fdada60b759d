import type { RawRecord } from '../../values.ts';
import { CUT_OFF, type Found } from '../entry.ts';
import { checkColumns } from '../limits.ts';
import { namesOf, type TableStart } from './header.ts';
import { commonest, isFilled, type Row, textIn } from './row.ts';

const TOO_MANY_CELLS = 'More cells than the table has columns';
const TOO_FEW_CELLS = 'Fewer cells than the table has columns';

const SPLIT_NUMBER = /\d,\d{2,3}(?!\d)/;
const RAGGED_SHARE = 0.1;

const reachOf = ({ cells }: Row) => cells.findLastIndex(isFilled) + 1;

/** A table's columns, and the habits of its first rows, against which a shifted row stands out. */
export class Columns {
  readonly #names: string[];
  readonly #labels: Set<string>;
  readonly #blank: RawRecord;
  /** How many cells a row has, counting those after trailing separators. */
  readonly #usualLength: number;
  readonly #lastMayBeEmpty: boolean;
  /** The writer leaves out empty cells at the end of a row. */
  readonly #isRagged: boolean;

  constructor({ header, body }: TableStart) {
    const rows = header ? [header, ...body] : body;
    this.#usualLength = Math.max(commonest(rows.map(({ cells }) => cells.length)), header?.cells.length ?? 0);
    const width = widthOf({ header, body }, this.#usualLength);
    checkColumns(width);
    this.#names = namesOf(header?.cells ?? [], width);
    this.#labels = new Set(header?.cells.filter(isFilled).map(textIn));
    this.#blank = Object.fromEntries(this.#names.map((name) => [name, '']));
    this.#lastMayBeEmpty = body.some((row) => row.cells.length >= width && reachOf(row) < width);
    const short = body.filter(
      ({ cells, isUnterminated }) => cells.length > 1 && cells.length < width && !isUnterminated,
    );
    this.#isRagged = short.length > body.length * RAGGED_SHARE;
  }

  /** A scraper that appends writes its header again, and may have moved or added columns since. */
  isHeader({ cells }: Row): boolean {
    const labels = this.#labels;
    if (!labels.has(textIn(cells[0])) && !labels.has(textIn(cells[1]))) return false;
    const known = new Set(cells.map(textIn).filter((cell) => labels.has(cell))).size;
    return known >= Math.min(2, labels.size) && known > Math.min(labels.size, cells.length) / 2;
  }

  /** The columns below a later header. */
  under(header: Row): Columns {
    const isSame = namesOf(header.cells, this.#names.length).every((name, at) => name === this.#names[at]);
    return isSame && reachOf(header) <= this.#names.length ? this : new Columns({ header, body: [] });
  }

  entryOf(row: Row): Found {
    const { line, cells, text } = row;
    const reason = text === undefined ? undefined : this.#faultOf(row, text);
    if (reason) return { line, reason, text: text ?? '' };
    const record = { ...this.#blank };
    const names = reachOf(row) > this.#names.length ? namesOf(this.#names, reachOf(row)) : this.#names;
    names.forEach((name, index) => {
      record[name] = cells[index] ?? '';
    });
    return { line, record, text };
  }

  #faultOf(row: Row, text: string): string | undefined {
    const { length } = row.cells;
    if (length < this.#names.length) {
      if (length === 1) return TOO_FEW_CELLS;
      if (this.#isRagged) return undefined;
      return row.isUnterminated ? CUT_OFF : TOO_FEW_CELLS;
    }
    if (reachOf(row) > this.#names.length) return TOO_MANY_CELLS;
    // The cell that a shift pushed over the edge may be an empty one.
    const mayBeShifted = length > this.#usualLength && reachOf(row) === this.#names.length;
    return mayBeShifted && (this.#lastMayBeEmpty || SPLIT_NUMBER.test(text)) ? TOO_MANY_CELLS : undefined;
  }
}

/** Columns with no name at the end count only if they are in use: otherwise they are trailing separators. */
function widthOf({ header, body }: TableStart, usualLength: number): number {
  if (!header) {
    const regular = body.filter(({ cells, text }) => text === undefined || cells.length === usualLength);
    return Math.max(...regular.map(reachOf));
  }
  const reaches = body.map(reachOf).sort((a, b) => a - b);
  const usualReach = reaches[(reaches.length - 1) >> 1] ?? 0;
  return Math.max(reachOf(header), Math.min(usualReach, header.cells.length));
}
