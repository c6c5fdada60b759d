import type { RawRecord } from '../../values.ts';
import { CUT_OFF, type Found } from '../entry.ts';
import type { TableLayout } from '../format.ts';
import { namesOf } from './header.ts';
import { layoutOf } from './layout.ts';
import { type Cell, isFilled, type Row, reachOf, textIn } from './row.ts';

const TOO_MANY_CELLS = 'More cells than the table has columns';
const TOO_FEW_CELLS = 'Fewer cells than the table has columns';

const SPLIT_NUMBER = /\d,\d{2,3}(?!\d)/;

/** A table's columns, and what is usual in its first rows, by which a row with shifted cells is detected. */
export class Columns {
  readonly #names: string[];
  readonly #labels: Set<string>;
  /** Avoids hashing the cells of every row. */
  readonly #longestLabel: number;
  readonly #blank: RawRecord;
  readonly #layout: TableLayout;

  constructor(header: readonly Cell[], layout: TableLayout) {
    this.#layout = layout;
    this.#names = namesOf(header, layout.columns);
    this.#labels = new Set(header.filter(isFilled).map(textIn));
    this.#longestLabel = Math.max(0, ...[...this.#labels].map(({ length }) => length));
    this.#blank = Object.fromEntries(this.#names.map((name) => [name, '']));
  }

  /** A scraper that appends writes its header again, and may have moved or added columns since. */
  isHeader({ cells }: Row): boolean {
    const labels = this.#labels;
    const isLabel = (cell: string) => cell.length <= this.#longestLabel && labels.has(cell);
    if (!isLabel(textIn(cells[0])) && !isLabel(textIn(cells[1]))) return false;
    const known = new Set(cells.map(textIn).filter((cell) => labels.has(cell))).size;
    return known >= Math.min(2, labels.size) && known > Math.min(labels.size, cells.length) / 2;
  }

  /** The columns below a later header. */
  under(header: Row): Columns {
    const isSame = namesOf(header.cells, this.#names.length).every((name, at) => name === this.#names[at]);
    return isSame && reachOf(header) <= this.#names.length
      ? this
      : new Columns(header.cells, layoutOf({ header, body: [] }));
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
      if (this.#layout.isRagged) return undefined;
      return row.isUnterminated ? CUT_OFF : TOO_FEW_CELLS;
    }
    if (reachOf(row) > this.#names.length) return TOO_MANY_CELLS;
    // The extra cell of a shifted row may be an empty one.
    const mayBeShifted = length > this.#layout.rowLength && reachOf(row) === this.#names.length;
    return mayBeShifted && (this.#layout.lastMayBeEmpty || SPLIT_NUMBER.test(text))
      ? TOO_MANY_CELLS
      : undefined;
  }
}
