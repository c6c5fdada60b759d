/** What an import would give, in figures that a sentence can hold. */
import { dayOf, MINUTE } from '../days.ts';
import { medianOf } from '../propose/stats.ts';
import type { Reading, Rejection } from '../recipe/reading.ts';
import type { Recipe } from '../recipe/schema.ts';
import { approximate, moneyOf } from '../values.ts';

/** Records that follow each other more closely than this are of one scrape. */
const PAUSE = 2 * MINUTE;
const FAR_FROM_MEDIAN = 50;
const FAR_FROM_LAST = 5;
const ROWS_PER_DOUBT = 2;
const MOST_ROWS = 6;
const MOST_PRODUCTS = 1000;

export interface DoubtfulRow {
  file: string;
  line?: number;
  item: string;
  doubt: string;
  /** The text that was not read, or else a packed price and the one before it. */
  value: string | { price: string | null; before?: string };
}

export interface PageProduct {
  name: string;
  source: string;
  price: string | null;
}

export interface ImportSummary {
  /** False if some records were not read, so that each count is a lower bound. */
  isWhole: boolean;
  records: number;
  rejected: number;
  items: number;
  scrapes: number;
  /** The largest first, each with its records by day. */
  sources: { name: string; days: [day: number, records: number][] }[];
  /** Of the prices, the commonest first. Empty stands for none. */
  currencies: string[];
  doubtful: DoubtfulRow[];
  /** The first of those on saved pages. */
  products: PageProduct[];
}

type RowMaker = (doubt: string, value: DoubtfulRow['value']) => DoubtfulRow;

interface SourceCounts {
  records: number;
  days: Map<number, number>;
  slots: Set<number>;
  /** Each item's last believable price, where it was last seen, and in how many scrapes. */
  items: Map<string, { price?: string; amount: number; file: string; time: number; sightings: number }>;
  mostSightings: number;
}

export class Summariser {
  isWhole = true;
  records = 0;
  #rejected = 0;
  readonly #sources = new Map<string, SourceCounts>();
  readonly #currencies = new Map<string, number>();
  readonly #doubts = new Map<string, DoubtfulRow[]>();
  readonly #products: PageProduct[] = [];
  readonly #amounts: number[] = [];
  #extremes: { amount: number; row: DoubtfulRow }[] = [];

  /** Gives the function that counts the results of one file. */
  counterFor(
    { fields }: Recipe,
    file: string,
    isPage: boolean,
  ): (result: Reading | Rejection, line?: number) => void {
    const [name = -1, price = -1] = ['name', 'price'].map((one) => Object.keys(fields).indexOf(one));
    return (result, line) => {
      this.records++;
      if ('rejected' in result) {
        const { reason, field, text } = result.rejected;
        this.#rejected++;
        this.#note({
          file,
          line,
          item: '',
          doubt: `Rejected: ${reason}${field ? ` (${field})` : ''}`,
          value: text,
        });
        return;
      }
      const item = String(result.values[name] ?? result.key);
      const packed = result.values[price]?.toString() ?? null;
      const rowFor = (doubt: string, value: DoubtfulRow['value']) => ({ file, line, item, doubt, value });
      for (const { field, reason, text } of result.flaws) this.#note(rowFor(`${field}: ${reason}`, text));
      const amount = this.#count(result, file, packed, rowFor);
      // Saved pages are of unrelated products, so one price says nothing of another.
      if (!isPage) this.#rank(amount, packed, rowFor);
      else if (this.#products.length < MOST_PRODUCTS)
        this.#products.push({ name: item, source: result.source, price: packed });
    };
  }

  summary(): ImportSummary {
    const sources = [...this.#sources].sort(([, a], [, b]) => b.records - a.records);
    const median = medianOf(this.#amounts) ?? 0;
    const outliers = this.#extremes.flatMap(({ amount, row }) =>
      Math.max(amount / median, median / amount) >= FAR_FROM_MEDIAN ? [row] : [],
    );
    const doubts = [...this.#doubts.values(), outliers];
    const ranked = [0, 1].flatMap((rank) => doubts.flatMap((rows) => rows[rank] ?? []));
    const isSameRow = (a: DoubtfulRow, b: DoubtfulRow) =>
      a.file === b.file && a.line === b.line && a.item === b.item;
    const startsIn = (slots: Set<number>) => [...slots].filter((slot) => !slots.has(slot - 1)).length;
    return {
      isWhole: this.isWhole,
      records: this.records,
      rejected: this.#rejected,
      items: sources.reduce((sum, [, { items }]) => sum + items.size, 0),
      scrapes: sources.reduce(
        (sum, [, { slots, mostSightings }]) => sum + Math.max(startsIn(slots), mostSightings),
        0,
      ),
      sources: sources.map(([name, { days }]) => ({ name, days: [...days].sort(([a], [b]) => a - b) })),
      currencies: [...this.#currencies].sort(([, a], [, b]) => b - a).map(([code]) => code),
      doubtful: ranked
        .filter((row, at) => ranked.findIndex((other) => isSameRow(row, other)) === at)
        .slice(0, MOST_ROWS),
      products: this.#products,
    };
  }

  /** Returns the price as a number, or 0 if there is none. */
  #count({ source, key, time }: Reading, file: string, price: string | null, rowFor: RowMaker): number {
    const counts = this.#sources.get(source) ?? {
      records: 0,
      days: new Map(),
      slots: new Set(),
      items: new Map(),
      mostSightings: 0,
    };
    this.#sources.set(source, counts);
    counts.records++;
    counts.days.set(dayOf(time), (counts.days.get(dayOf(time)) ?? 0) + 1);
    counts.slots.add(Math.floor(time / PAUSE));
    const stated = moneyOf(price);
    const item = counts.items.get(key) ?? { amount: 0, file, time, sightings: 1 };
    const [amount, last] = [stated ? approximate(stated) : 0, item.amount];
    const isFar = amount > 0 && last > 0 && Math.max(amount / last, last / amount) >= FAR_FROM_LAST;
    if (amount > 0 && !isFar) Object.assign(item, { price, amount });
    // Scrapes may be moments apart, but an item that one file lists twice is not a second scrape.
    if (file !== item.file && time !== item.time) item.sightings++;
    Object.assign(item, { file, time });
    counts.items.set(key, item);
    counts.mostSightings = Math.max(counts.mostSightings, item.sightings);
    if (!stated || stated.free) return amount;

    const code = stated.currency ?? '';
    this.#currencies.set(code, (this.#currencies.get(code) ?? 0) + 1);
    if (amount <= 0) this.#note(rowFor('A price of zero or less', { price }));
    else if (isFar) this.#note(rowFor('Far from its price before', { price, before: item.price }));
    return amount;
  }

  #rank(amount: number, price: string | null, rowFor: RowMaker): void {
    if (amount <= 0) return;
    this.#amounts.push(amount);
    const [low, high] = this.#extremes;
    const extreme = (doubt: string) => ({ amount, row: rowFor(doubt, { price }) });
    if (!low || !high || amount < low.amount || amount > high.amount) {
      this.#extremes = [
        low && low.amount <= amount ? low : extreme('Far below the other prices'),
        high && high.amount >= amount ? high : extreme('Far above the other prices'),
      ];
    }
  }

  #note(row: DoubtfulRow): void {
    const rows = this.#doubts.get(row.doubt) ?? [];
    if (rows.length < ROWS_PER_DOUBT) this.#doubts.set(row.doubt, [...rows, row]);
  }
}
