import { gtinOf } from '../core/offers/gtin.ts';
import type { Outlook } from './outlook.ts';
import { columnIndex } from './tables/layout.ts';
import { readFieldBlock } from './tables/listing.ts';
import { itemsNumbered, type StoredItem } from './tables/stored-item.ts';
import type { Tables } from './tables/tables.ts';

/** Read on first need, since an index in SQLite would slow every import, and a search misses other spellings. */
const indexes = new WeakMap<Outlook, Map<string, number[]>>();

export const gtinOfItem = ({ layout }: Tables, { standing }: StoredItem) =>
  gtinOf(standing.values[columnIndex(layout.columns, 'gtin')]);

/** The items with a GTIN, provided that more than one source has it. */
export function itemsSharing(outlook: Outlook, gtin: string): StoredItem[] {
  const { tables } = outlook;
  const numbers = indexes.get(outlook) ?? readIndex(tables);
  indexes.set(outlook, numbers);
  const items = itemsNumbered(tables, numbers.get(gtin) ?? []);
  return new Set(items.map(({ source }) => source)).size > 1 ? items : [];
}

function readIndex({ database, layout }: Tables): Map<string, number[]> {
  const numbers = new Map<string, number[]>();
  const column = columnIndex(layout.columns, 'gtin');
  for (let block = 0, number = 1; ; block++) {
    const values = readFieldBlock(database, column, block);
    if (!values) return numbers;
    for (const value of values) {
      const gtin = gtinOf(value);
      if (gtin && numbers.has(gtin)) numbers.get(gtin)?.push(number);
      else if (gtin) numbers.set(gtin, [number]);
      number++;
    }
  }
}
