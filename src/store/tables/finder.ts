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
  readonly #columns = new Map<string, Promise<Value[]>>();
  #latest: { filter: string; rows: Promise<number[]> } | undefined;

  constructor(
    readonly tables: Tables,
    readonly revision = tables.revision,
    private readonly itemCount = countItems(tables),
  ) {}

  /** The numbers of a stretch of the items that pass a filter, in its order, and how many pass in all. */
  async find(
    { sort, descending, ...filter }: ItemFilter,
    start: number,
    count: number,
  ): Promise<{ numbers: number[]; total: number }> {
    const key = JSON.stringify(filter);
    if (this.#latest?.filter !== key) this.#latest = { filter: key, rows: this.#rowsPassing(filter) };
    const rows = await this.#latest.rows;
    const values = sort === undefined ? undefined : await this.#sortColumn(sort);
    const end = Math.min(start + count, rows.length);
    const stretch = values
      ? sortedStretch(rows, start, end, values, descending ? -1 : 1)
      : rows.slice(start, end);
    return { numbers: stretch.map((row) => row + 1), total: rows.length };
  }

  /** Reads the listing ahead of the user's first search. */
  async warmUp(): Promise<void> {
    for (const name of LISTED.toReversed()) await this.#listed(name);
  }

  async #rowsPassing({
    search = '',
    source,
    stock,
    minPrice = -Infinity,
    maxPrice = Infinity,
  }: ItemFilter): Promise<number[]> {
    let rows = new Array<number>(this.itemCount);
    for (let row = 0; row < rows.length; row++) rows[row] = row;
    const keep = async (name: Listed, passes: (value: Value | undefined) => boolean) => {
      const values = await this.#listed(name);
      rows = rows.filter((row) => passes(values[row]));
    };
    if (source !== undefined) await keep('source', (value) => value === source);
    if (stock !== undefined) await keep('in_stock', (value) => value === STOCK_VALUES[stock]);
    if (minPrice > -Infinity || maxPrice < Infinity) {
      await keep('price', (value) => typeof value === 'number' && value >= minPrice && value <= maxPrice);
    }
    // The longest word rules out the most.
    for (const word of foldForSearch(search)
      .match(/\S+/g)
      ?.sort((a, b) => b.length - a.length) ?? []) {
      await keep('text', (value) => typeof value === 'string' && value.includes(word));
    }
    return rows;
  }

  #sortColumn(sort: string): Promise<Value[]> | undefined {
    const { database, layout } = this.tables;
    const listed =
      sort === 'name' || sort === 'key' ? 'text' : LISTED.find((name) => name === sort && name !== 'text');
    const index = columnIndex(layout.columns, sort);
    const column = layout.columns[index];
    if (listed) return this.#listed(listed);
    return column && this.#column(`field ${sort}`, (block) => readFieldBlock(database, column, index, block));
  }

  #listed(name: Listed): Promise<Value[]> {
    return this.#column(name, (block) => readBlock(this.tables.database, name, block));
  }

  #column(name: string, read: (block: number) => Value[] | undefined): Promise<Value[]> {
    const values = this.#columns.get(name) ?? joinBlocks(read);
    this.#columns.set(name, values);
    return values;
  }
}

async function joinBlocks(read: (block: number) => Value[] | undefined): Promise<Value[]> {
  const breathe = breather();
  const values: Value[] = [];
  for (let block = 0, cells = read(0); cells; cells = read(++block)) {
    values.push(...cells);
    await breathe();
  }
  return values;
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
