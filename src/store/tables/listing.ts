/**
 * What the Items screen searches, filters and sorts by, stored a column at a time. `docs/architecture.md` has the
 * figures by which SQLite's own indexes are too slow for this.
 */
import { foldForSearch, hasNoLimit, isSearched } from '../../core/items/search.ts';
import type { Column } from '../../core/recipe/columns.ts';
import { approximate, currencyCodeOf, moneyOf, type Value } from '../../core/values.ts';
import type { Database } from '../platform/databases.ts';
import type { StoredItem } from './items.ts';
import { type Block, cutShort, ITEMS_PER_BLOCK, parseBlock, updatedBlock } from './listing-block.ts';
import { indexLongTexts } from './long-texts.ts';
import { countItems } from './sources.ts';

export const CREATE_LISTING = `
  -- What items are found by: the values of each column and block of item numbers.
  CREATE TABLE listing (name TEXT NOT NULL, block INTEGER NOT NULL, cells TEXT NOT NULL, UNIQUE (name, block));`;

/** A field may be named `last_change`, but none starts with a space. */
export const LAST_CHANGE = ' last_change';

/** What is listed of an item beside its fields, and changes with them. */
const STATE: Record<string, (item: StoredItem) => Value> = {
  first_seen: (item) => item.firstSeen,
  last_seen: (item) => item.lastSeen,
  days_listed: (item) => item.daysListed,
  price_change_pct: (item) => item.changePct,
  suspect: (item) => item.suspect,
  [LAST_CHANGE]: (item) => item.lastChange?.time ?? null,
};
export const STATE_COLUMNS = Object.keys(STATE);
const STATE_VALUES = Object.values(STATE);

/** Other screens list these for a user to pick from, so they are not folded. */
const ALWAYS_CODED = ['source', 'category'];

export const currencyColumnOf = (field: string) => `${field}_currency`;

/** Writes only the columns in which something has changed, so a wide collection's daily import costs little. */
export class ListingWriter {
  /** By block, then by column and place in the block. */
  readonly #pending = new Map<number, (Value | undefined)[][]>();
  readonly #names: string[];
  /** Where each field's columns start among the names. */
  readonly #places: number[] = [];
  readonly #mayBeLong: number[];
  readonly #itemsBefore: number;

  constructor(
    private readonly database: Database,
    private readonly columns: readonly Column[],
  ) {
    this.#names = [...STATE_COLUMNS, 'key', 'source'];
    for (const { name, type } of columns) {
      this.#places.push(this.#names.length);
      this.#names.push(name, ...(type === 'money' ? [currencyColumnOf(name)] : []));
    }
    this.#mayBeLong = columns.flatMap((column, index) =>
      isSearched(column) && !hasNoLimit(column.name) ? index : [],
    );
    this.#itemsBefore = countItems({ database });
  }

  put(item: StoredItem, before: readonly Value[]): void {
    const { number, values } = item;
    if (this.#mayBeLong.some((index) => values[index] !== before[index])) {
      const longTexts = this.#longTextsOf(values);
      if (longTexts !== this.#longTextsOf(before))
        indexLongTexts(this.database, number, foldForSearch(longTexts));
    }
    const block = Math.floor((number - 1) / ITEMS_PER_BLOCK);
    const changes = this.#pending.get(block) ?? [];
    this.#pending.set(block, changes);
    const set = (column: number, value: Value) => {
      changes[column] ??= new Array(ITEMS_PER_BLOCK);
      changes[column][(number - 1) % ITEMS_PER_BLOCK] = value;
    };
    for (const [column, read] of STATE_VALUES.entries()) set(column, read(item));
    if (number > this.#itemsBefore) {
      set(STATE_VALUES.length, item.key);
      set(STATE_VALUES.length + 1, item.source);
    }
    this.columns.forEach(({ name, type }, index) => {
      const [value = null, column = 0] = [values[index], this.#places[index]];
      if (value === (before[index] ?? null)) return;
      if (type === 'money') {
        const stated = moneyOf(value);
        set(column, stated && approximate(stated));
        set(column + 1, currencyCodeOf(value));
      } else set(column, typeof value === 'string' && !hasNoLimit(name) ? cutShort(value) : value);
    });
  }

  flush(): void {
    for (const [block, columns] of this.#pending) {
      columns.forEach((changes, column) => {
        const name = this.#names[column] ?? '';
        const stored = storedBlock(this.database, name, block);
        const cells = updatedBlock(stored, changes, ALWAYS_CODED.includes(name));
        if (cells !== stored) this.database.run('REPLACE INTO listing VALUES (?, ?, ?)', name, block, cells);
      });
    }
    this.#pending.clear();
  }

  #longTextsOf(values: readonly Value[]): string {
    let all = '';
    for (const column of this.#mayBeLong) {
      const value = values[column];
      if (typeof value === 'string' && cutShort(value) !== value) all += ` ${value}`;
    }
    return all;
  }
}

const storedBlock = (database: Database, name: string, block: number) =>
  database.value('SELECT cells FROM listing WHERE name = ? AND block = ?', name, block)?.toString() ?? null;

export const readBlock = (database: Database, name: string, block: number): Block =>
  parseBlock(storedBlock(database, name, block));

export const isListingGarbled = (database: Database) =>
  database.value(`SELECT EXISTS (SELECT 1 FROM listing WHERE NOT json_valid(cells)
    AND length(cells) - length(replace(cells, char(10), '')) <> ${ITEMS_PER_BLOCK})`) === 1;
