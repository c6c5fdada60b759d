import quickselect from 'quickselect';
import type { Value } from '../../core/values.ts';
import type { ItemFilter } from '../../core/views.ts';
import { breather } from '../breather.ts';
import { countItems } from './items.ts';
import { columnIndex } from './layout.ts';
import { foldForSearch, LISTED, type Listed, readBlock, readFieldBlock } from './listing.ts';
import type { Tables } from './tables.ts';

const STOCK_VALUES = { in: true, out: false, unknown: null };

/** Searches, filters and sorts one state of a collection's items. Rows are item numbers less one. */
export class Finder {
  readonly #columns = new Map<string, ColumnLoader>();
  #latest: { filter: string; rows: number[] } | undefined;

  constructor(
    readonly tables: Tables,
    readonly revision = tables.revision,
    private readonly itemCount = countItems(tables),
  ) {}

  /** The numbers of a stretch of the items that pass a filter, in its order, and how many pass in all. */
  find(
    { sort, descending, ...filter }: ItemFilter,
    start: number,
    count: number,
  ): { numbers: number[]; total: number } {
    const key = JSON.stringify(filter);
    if (this.#latest?.filter !== key) this.#latest = { filter: key, rows: this.#rowsPassing(filter) };
    const { rows } = this.#latest;
    const values = sort === undefined ? undefined : this.#sortColumn(sort)?.all();
    const end = Math.min(start + count, rows.length);
    const stretch = values
      ? sortedStretch(rows, start, end, values, descending ? -1 : 1)
      : rows.slice(start, end);
    return { numbers: stretch.map((row) => row + 1), total: rows.length };
  }

  /** Reads the listing ahead of the user's first search, giving way to other calls. */
  async warmUp(isStillWanted: () => boolean): Promise<void> {
    const breathe = breather();
    for (const name of LISTED) while (isStillWanted() && this.#listed(name).loadBlock()) await breathe();
  }

  #rowsPassing({
    search = '',
    source,
    stock,
    minPrice = -Infinity,
    maxPrice = Infinity,
  }: ItemFilter): number[] {
    let rows = new Array<number>(this.itemCount);
    for (let row = 0; row < rows.length; row++) rows[row] = row;
    const keep = (name: Listed, passes: (value: Value | undefined) => boolean) => {
      const values = this.#listed(name).all();
      rows = rows.filter((row) => passes(values[row]));
    };
    if (source !== undefined) keep('source', (value) => value === source);
    if (stock !== undefined) keep('in_stock', (value) => value === STOCK_VALUES[stock]);
    if (minPrice > -Infinity || maxPrice < Infinity) {
      keep('price', (value) => typeof value === 'number' && value >= minPrice && value <= maxPrice);
    }
    // The longest word rules out the most.
    for (const word of foldForSearch(search)
      .match(/\S+/g)
      ?.sort((a, b) => b.length - a.length) ?? []) {
      keep('text', (value) => typeof value === 'string' && value.includes(word));
    }
    return rows;
  }

  #sortColumn(sort: string): ColumnLoader | undefined {
    const { database, layout } = this.tables;
    const listed =
      sort === 'name' || sort === 'key' ? 'text' : LISTED.find((name) => name === sort && name !== 'text');
    if (listed) return this.#listed(listed);
    const index = columnIndex(layout.columns, sort);
    const column = layout.columns[index];
    return column && this.#column(`field ${sort}`, (block) => readFieldBlock(database, column, index, block));
  }

  #listed(name: Listed): ColumnLoader {
    return this.#column(name, (block) => readBlock(this.tables.database, name, block));
  }

  #column(name: string, read: (block: number) => Value[] | undefined): ColumnLoader {
    const column = this.#columns.get(name) ?? new ColumnLoader(read);
    this.#columns.set(name, column);
    return column;
  }
}

class ColumnLoader {
  readonly #values: Value[] = [];
  #blocks = 0;

  constructor(private readonly read: (block: number) => Value[] | undefined) {}

  /** False once there are no more. */
  loadBlock(): boolean {
    const cells = this.read(this.#blocks);
    if (!cells) return false;
    this.#values.push(...cells);
    this.#blocks++;
    return true;
  }

  all(): Value[] {
    while (this.loadBlock());
    return this.#values;
  }
}

/** Sorts only the stretch that is asked for. Empty values come last, and ties keep their order of arrival. */
function sortedStretch(
  rows: number[],
  start: number,
  end: number,
  values: Value[],
  direction: number,
): number[] {
  if (start >= end) return [];
  const compare = (a: number, b: number) => {
    const first = values[a] ?? null;
    const second = values[b] ?? null;
    if (first === second) return a - b;
    if (first === null || second === null) return first === null ? 1 : -1;
    return first < second ? -direction : direction;
  };
  const shuffled = rows.slice();
  quickselect(shuffled, end - 1, 0, shuffled.length - 1, compare);
  quickselect(shuffled, start, 0, end - 1, compare);
  return shuffled.slice(start, end).sort(compare);
}
