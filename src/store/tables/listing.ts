/**
 * What the Items screen searches, filters and sorts by, stored a column at a time. `docs/architecture.md` has the
 * figures by which SQLite's own indexes are too slow for this.
 */

import type { Column } from '../../core/recipe/columns.ts';
import { approximate, moneyOf, type Value } from '../../core/values.ts';
import type { Database } from '../platform/databases.ts';
import type { StoredItem } from './items.ts';
import { columnIndex } from './layout.ts';
import { indexLongTexts } from './long-texts.ts';

export const CREATE_LISTING = `
  -- What items are found by: a JSON array for each column and block of item numbers.
  CREATE TABLE listing (name TEXT NOT NULL, block INTEGER NOT NULL, cells TEXT NOT NULL, UNIQUE (name, block));`;

const ITEMS_PER_BLOCK = 2048;
/** The rest of a longer text is found through `long-texts.ts`. */
const LONGEST_LISTED_VALUE = 200;

export const LISTED = [
  'text',
  'source',
  'category',
  'price',
  'currency',
  'in_stock',
  'price_change_pct',
  'last_change',
  'last_seen',
] as const;
export type Listed = (typeof LISTED)[number];

/** Unicode does not split these into a letter and an accent. */
const PLAIN_LETTERS: Record<string, string> = {
  ł: 'l',
  ø: 'o',
  đ: 'd',
  ħ: 'h',
  ı: 'i',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
};

/** Lower case and without accents, so that "creme" finds "Crème". */
export function foldForSearch(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[łøđħıßæœ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

export class ListingWriter {
  /** By block, then by column and place in the block. */
  readonly #pending = new Map<number, Value[][]>();
  readonly #name: number;
  readonly #price: number;
  readonly #stock: number;
  readonly #category: number;
  readonly #otherTexts: number[];

  constructor(
    private readonly database: Database,
    columns: readonly Column[],
  ) {
    this.#name = columnIndex(columns, 'name');
    this.#price = columnIndex(columns, 'price');
    this.#category = columnIndex(columns, 'category');
    this.#stock = columnIndex(columns, 'in_stock');
    this.#otherTexts = columns.flatMap(({ type }, index) =>
      type === 'text' && index !== this.#name ? [index] : [],
    );
  }

  put(
    { number, source, key, values, lastChange, lastSeen, changePct }: StoredItem,
    before: readonly Value[],
  ): void {
    const longTexts = this.#longTextsOf(values);
    if (longTexts !== this.#longTextsOf(before))
      indexLongTexts(this.database, number, foldForSearch(longTexts));
    const price = moneyOf(values[this.#price]);
    const listed: Record<Listed, Value> = {
      text: this.#searchTextOf(key, values),
      source,
      category: values[this.#category] ?? null,
      price: price && approximate(price),
      currency: price?.currency ?? null,
      in_stock: values[this.#stock] ?? null,
      price_change_pct: changePct,
      last_change: lastChange?.time ?? null,
      last_seen: lastSeen,
    };
    const block = Math.floor((number - 1) / ITEMS_PER_BLOCK);
    const columns =
      this.#pending.get(block) ?? LISTED.map((column) => readBlock(this.database, column, block) ?? []);
    this.#pending.set(block, columns);
    LISTED.forEach((column, index) => {
      (columns[index] ?? [])[(number - 1) % ITEMS_PER_BLOCK] = listed[column];
    });
  }

  flush(): void {
    for (const [block, columns] of this.#pending) {
      LISTED.forEach((column, index) => {
        this.database.run(
          'INSERT OR REPLACE INTO listing VALUES (?, ?, ?)',
          column,
          block,
          JSON.stringify(columns[index]),
        );
      });
    }
    this.#pending.clear();
  }

  #longTextsOf(values: readonly Value[]): string {
    let all = '';
    for (const column of this.#otherTexts) {
      const value = values[column];
      if (typeof value === 'string' && value.length > LONGEST_LISTED_VALUE) all += ` ${value}`;
    }
    return all;
  }

  /** It starts with the item's title, so that it serves to sort by that too. */
  #searchTextOf(key: string, values: readonly Value[]): string {
    const name = values[this.#name] ?? key;
    let text = name === key ? key : `${name} ${key}`;
    for (const column of this.#otherTexts) {
      const value = values[column];
      if (typeof value === 'string' && value !== key) text += ` ${value.slice(0, LONGEST_LISTED_VALUE)}`;
    }
    return foldForSearch(text);
  }
}

/** The values of consecutive items, or undefined past the last block. */
export function readBlock(database: Database, column: Listed, block: number): Value[] | undefined {
  const [row] = database.all<{ cells: string }>(
    'SELECT cells FROM listing WHERE name = ? AND block = ?',
    column,
    block,
  );
  return row && JSON.parse(row.cells);
}

export const isListingGarbled = (database: Database) =>
  database.value('SELECT EXISTS (SELECT 1 FROM listing WHERE NOT json_valid(cells))') === 1;
