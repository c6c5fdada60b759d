import quickselect from 'quickselect';
import type { Status } from '../../core/health/calendar.ts';
import type { ItemFilter } from '../../core/items/filter.ts';
import { approximate, moneyOf, type Value } from '../../core/values.ts';
import { eventLoopYielder } from '../platform/yield-to-event-loop.ts';
import type { StoredItem } from './items.ts';
import { foldForSearch, LISTED, type Listed, readBlock } from './listing.ts';
import { itemsWithWord } from './long-texts.ts';
import { countItems, listSources } from './sources.ts';
import type { Tables } from './tables.ts';

/** What the finder needs of the read model. */
interface Model {
  tables: Tables;
  isMixed: boolean;
  mayBeMissed(lastSeen: readonly Value[]): number[];
  comparable(amount: number, currency: string | null, time: number): number | null;
  statusOf(item: StoredItem): Status;
  statusInSnapshots(source: string, lastSeen: number, readItem: () => StoredItem | undefined): Status;
}

export const STOCK_VALUES = { in: true, out: false, unknown: null };

/** Searches, filters and sorts one revision of a collection's items. A row index is the item number minus one. */
export class Finder {
  readonly #columns = new Map<string, ColumnLoader>();
  #unconverted: number | undefined;
  #latest: { filter: string; rows: number[] } | undefined;

  readonly #derived = new Map<string, Value[]>();

  constructor(
    private readonly model: Model,
    private readonly tables: Tables = model.tables,
    private readonly itemCount = countItems(tables),
  ) {}

  /** The item numbers of one page of a filter's sorted results, and the total count. */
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
    const page = values ? sortedRange(rows, start, end, values, descending ? -1 : 1) : rows.slice(start, end);
    return { numbers: page.map((row) => row + 1), total: rows.length };
  }

  /** Counts the prices that cannot be compared with the others, for lack of an exchange rate. */
  countUnconverted(): number {
    if (!this.model.isMixed) return 0;
    const converted = this.column('price') ?? [];
    this.#unconverted ??= this.#listed('price')
      .all()
      .filter((price, row) => price !== null && converted[row] === null).length;
    return this.#unconverted;
  }

  /** For each currency of these items' prices, when one of them was last seen. */
  latestByCurrency(numbers: readonly number[]): Map<string | null, number> {
    const [prices, currencies, times] = (['price', 'currency', 'last_seen'] as const).map((name) =>
      this.#listed(name).all(),
    );
    const latest = new Map<string | null, number>();
    for (const number of numbers) {
      const currency = currencies?.[number - 1]?.toString() ?? null;
      if (typeof prices?.[number - 1] === 'number')
        latest.set(currency, Math.max(latest.get(currency) ?? -Infinity, Number(times?.[number - 1])));
    }
    return latest;
  }

  /** Loads the listing before the user's first search, yielding to other calls. */
  async warmUp(isStillWanted: () => boolean): Promise<void> {
    const yieldToEventLoop = eventLoopYielder();
    for (const name of LISTED)
      while (isStillWanted() && this.#listed(name).loadBlock()) await yieldToEventLoop();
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
      const ever = [...this.tables.history.countSuspectsBy('item').keys()];
      const numbers = new Set(
        suspect === 'ever' ? ever : ever.filter((number) => this.tables.items.numbered([number])[0]?.suspect),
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
      rows = rows.filter(this.#matcherOf(word));
    }
    return rows;
  }

  /** A word is found in an item's texts or its source, and also as the start of a word deep in a long text. */
  #matcherOf(word: string): (row: number) => boolean {
    const [texts, sources] = [this.#listed('text').all(), this.#listed('source').all()];
    const inLongTexts = itemsWithWord(this.tables.database, word);
    const inSources = new Set<Value | undefined>(
      listSources(this.tables).flatMap(({ name }) => (foldForSearch(name).includes(word) ? name : [])),
    );
    return (row) =>
      String(texts[row]).includes(word) ||
      (inSources.size > 0 && inSources.has(sources[row])) ||
      (inLongTexts.size > 0 && inLongTexts.has(row + 1));
  }

  /** Every item's value, as it is compared: text is folded, and money is in one currency. */
  column(name: string): Value[] | undefined {
    const derived = this.#derived.get(name) ?? this.#derive(name);
    if (derived) this.#derived.set(name, derived);
    return derived;
  }

  #derive(name: string): Value[] | undefined {
    const { model } = this;
    const all = (listed: Listed) => this.#listed(listed).all();
    if (name === 'name' || name === 'key') return all('text');
    if (name === 'status') return this.#statuses();
    if (name === 'price' && model.isMixed) {
      const [currencies, lastSeen] = [all('currency'), all('last_seen')];
      return all('price').map((amount, row) =>
        amount === null
          ? null
          : model.comparable(Number(amount), currencies[row]?.toString() ?? null, Number(lastSeen[row])),
      );
    }
    const listed = LISTED.find((one) => one === name && !['text', 'currency'].includes(one));
    return listed ? all(listed) : this.#field(name);
  }

  #statuses(): Status[] {
    const { model, tables } = this;
    const lastSeen = this.#listed('last_seen').all();
    const statuses = this.#listed('source')
      .all()
      .map((source, row) =>
        model.statusInSnapshots(
          String(source),
          Number(lastSeen[row]),
          () => tables.items.numbered([row + 1])[0],
        ),
      );
    for (const item of tables.items.numbered(model.mayBeMissed(lastSeen)))
      statuses[item.number - 1] = model.statusOf(item);
    return statuses;
  }

  #field(name: string): Value[] | undefined {
    const type = this.tables.layout.columns.find((column) => column.name === name)?.type;
    if (!type) return undefined;
    const values = this.tables.items.valuesOf(name);
    if (type !== 'money')
      return values.map((value) => (typeof value === 'string' ? foldForSearch(value) : value));
    const lastSeen = this.#listed('last_seen').all();
    return values.map((value, row) => {
      const stated = moneyOf(value);
      return stated && this.model.comparable(approximate(stated), stated.currency, Number(lastSeen[row]));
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

/**
 * Sorts only the range that is asked for. Empty values come last, and ties keep the order in which items were added.
 */
function sortedRange(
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
