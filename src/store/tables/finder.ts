import quickselect from 'quickselect';
import { approximate, moneyOf, type Value } from '../../core/values.ts';
import type { ItemFilter } from '../../core/views.ts';
import { breather } from '../breather.ts';
import type { Outlook } from '../outlook.ts';
import { countItems } from './items.ts';
import { columnIndex } from './layout.ts';
import { foldForSearch, LISTED, type Listed, readBlock, readFieldBlock } from './listing.ts';
import { itemsNumbered } from './stored-item.ts';
import { itemsWithSuspects } from './suspects.ts';
import type { Tables } from './tables.ts';

export const STOCK_VALUES = { in: true, out: false, unknown: null };

/** Searches, filters and sorts one state of a collection's items. Rows are item numbers less one. */
export class Finder {
  readonly #columns = new Map<string, ColumnLoader>();
  #unconverted: number | undefined;
  #latest: { filter: string; rows: number[] } | undefined;

  readonly #derived = new Map<string, Value[]>();

  constructor(
    private readonly outlook: Outlook,
    private readonly tables: Tables = outlook.tables,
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
    const values = sort === undefined ? undefined : this.column(sort);
    const end = Math.min(start + count, rows.length);
    const stretch = values
      ? sortedStretch(rows, start, end, values, descending ? -1 : 1)
      : rows.slice(start, end);
    return { numbers: stretch.map((row) => row + 1), total: rows.length };
  }

  /** The prices that cannot be compared with the others, for lack of a rate. */
  countUnconverted(): number {
    if (!this.outlook.isMixed) return 0;
    const converted = this.column('price') ?? [];
    this.#unconverted ??= this.#listed('price')
      .all()
      .filter((price, row) => price !== null && converted[row] === null).length;
    return this.#unconverted;
  }

  /** Reads the listing ahead of the user's first search, giving way to other calls. */
  async warmUp(isStillWanted: () => boolean): Promise<void> {
    const breathe = breather();
    for (const name of LISTED) while (isStillWanted() && this.#listed(name).loadBlock()) await breathe();
  }

  #rowsPassing({
    search = '',
    source,
    category,
    status,
    stock,
    suspect,
    minPrice = -Infinity,
    maxPrice = Infinity,
  }: ItemFilter): number[] {
    let rows = new Array<number>(this.itemCount);
    for (let row = 0; row < rows.length; row++) rows[row] = row;
    const keep = (name: string, passes: (value: Value | undefined) => boolean) => {
      const values = this.column(name) ?? [];
      rows = rows.filter((row) => passes(values[row]));
    };
    if (suspect !== undefined) {
      const ever = itemsWithSuspects(this.tables);
      const numbers = new Set(
        suspect === 'ever' ? ever : ever.filter((number) => itemsNumbered(this.tables, [number])[0]?.suspect),
      );
      rows = rows.filter((row) => numbers.has(row + 1));
    }
    if (source !== undefined) keep('source', (value) => value === source);
    if (category !== undefined) keep('category', (value) => value !== null && String(value) === category);
    if (status !== undefined) keep('status', (value) => value === status);
    if (stock !== undefined) keep('in_stock', (value) => value === STOCK_VALUES[stock]);
    if (minPrice > -Infinity || maxPrice < Infinity) {
      keep('price', (value) => typeof value === 'number' && value >= minPrice && value <= maxPrice);
    }
    // The longest word rules out the most.
    for (const word of foldForSearch(search)
      .match(/\S+/g)
      ?.sort((a, b) => b.length - a.length) ?? []) {
      keep('name', (value) => typeof value === 'string' && value.includes(word));
    }
    return rows;
  }

  /** Every item's value, as it is compared: text is folded, and money is in one currency. */
  column(name: string): Value[] | undefined {
    const derived = this.#derived.get(name) ?? this.#derive(name);
    if (derived) this.#derived.set(name, derived);
    return derived;
  }

  #derive(name: string): Value[] | undefined {
    const { outlook } = this;
    const all = (listed: Listed) => this.#listed(listed).all();
    if (name === 'name' || name === 'key') return all('text');
    if (name === 'status') return this.#statuses();
    if (name === 'price' && outlook.isMixed) {
      const [currencies, lastSeen] = [all('currency'), all('last_seen')];
      return all('price').map((amount, row) =>
        amount === null
          ? null
          : outlook.comparable(Number(amount), currencies[row]?.toString() ?? null, Number(lastSeen[row])),
      );
    }
    const listed = LISTED.find((one) => one === name && !['text', 'currency'].includes(one));
    return listed ? all(listed) : this.#field(name);
  }

  #statuses(): Value[] {
    const { outlook, tables } = this;
    const lastSeen = this.#listed('last_seen').all();
    const statuses = this.#listed('source')
      .all()
      .map((source, row) =>
        outlook.statusInSnapshots(
          String(source),
          Number(lastSeen[row]),
          () => itemsNumbered(tables, [row + 1])[0],
        ),
      );
    const missed = [...outlook.misses.keys()].flatMap((url) => outlook.itemsByUrl().get(url) ?? []);
    for (const item of itemsNumbered(tables, missed)) statuses[item.number - 1] = outlook.statusOf(item);
    return statuses;
  }

  #field(name: string): Value[] | undefined {
    const { database, layout } = this.tables;
    const index = columnIndex(layout.columns, name);
    const type = layout.columns[index]?.type;
    if (!type) return undefined;
    const values = new ColumnLoader((block) => readFieldBlock(database, index, block)).all();
    if (type !== 'money')
      return values.map((value) => (typeof value === 'string' ? foldForSearch(value) : value));
    const lastSeen = this.#listed('last_seen').all();
    return values.map((value, row) => {
      const stated = moneyOf(value);
      return stated && this.outlook.comparable(approximate(stated), stated.currency, Number(lastSeen[row]));
    });
  }

  #listed(name: Listed): ColumnLoader {
    const column =
      this.#columns.get(name) ?? new ColumnLoader((block) => readBlock(this.tables.database, name, block));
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
