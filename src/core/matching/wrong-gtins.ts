/** A shop may give an item the wrong GTIN. That shows where both the names and the prices have nothing in common. */
import { labelOf } from '../propose/labels.ts';
import { namesBrand } from '../propose/product-labels.ts';
import type { Rates } from '../rates/rates.ts';
import { stemOf } from './corpus.ts';
import { Partition } from './partition.ts';
import { termsOf } from './terms.ts';

const FAR_APART = 5;

export interface Priced {
  id: string;
  /** Positive shelf prices that it has had. Only the lowest and the highest matter, so no passing price parts a pair. */
  prices: { amount: number; currency: string | null }[];
}

export interface Described extends Priced {
  /** The values of all fields for which `isNameField`, and `isBrandField`, holds. */
  names: string[];
  brands: string[];
}

export const isNameField = (field: string) => ['name', 'title'].includes(labelOf(field));
export const isBrandField = (field: string) => namesBrand(labelOf(field));

/** The items' ids in runs of like prices, the cheapest first. One whose prices cannot be compared is in none. */
export function priceBands(items: readonly Priced[], rates: Rates): string[][] {
  const byCurrency = new Map<string, Map<string, { id: string; low: number; high: number }>>();
  for (const { id, prices } of items)
    for (const { amount, currency } of prices) {
      const factor = rates.factor(currency, 'EUR', Infinity);
      const [key, price] = [factor ? 'EUR' : (currency ?? ''), amount * (factor ?? 1)];
      const ranges = byCurrency.get(key) ?? new Map();
      const { low = price, high = price } = ranges.get(id) ?? {};
      byCurrency.set(key, ranges.set(id, { id, low: Math.min(low, price), high: Math.max(high, price) }));
    }
  const [commonest] = [...byCurrency].sort(([a, ofA], [b, ofB]) => ofB.size - ofA.size || (a < b ? -1 : 1));
  const bands: string[][] = [];
  let highest = 0;
  for (const { id, low, high } of [...(commonest?.[1].values() ?? [])].sort((a, b) => a.low - b.low)) {
    if (low > highest * FAR_APART) bands.push([]);
    bands.at(-1)?.push(id);
    highest = Math.max(highest, high);
  }
  return bands;
}

const wordsIn = (texts: string[]) =>
  texts
    .flatMap((text) => termsOf(text))
    .flatMap((term) => (term.kind === 'word' || term.kind === 'code' ? stemOf(term) : []));

/** Splits the items of one GTIN into those that may be one product, in order of id. */
export function agreeingParts(items: readonly Described[], rates: Rates): string[][] {
  const ids = items.map(({ id }) => id).sort();
  const bands = priceBands(items, rates);
  if (bands.length < 2) return [ids];
  const partition = new Partition(ids);
  bands.forEach(partition.join);
  // A maker sells many things.
  const brands = new Set(items.flatMap((item) => wordsIn(item.brands)));
  const firstWith = new Map<string, string>();
  const named = new Set<string>();
  for (const { id, names } of items)
    for (const word of wordsIn(names)) {
      if (brands.has(word)) continue;
      partition.join([id, firstWith.get(word) ?? id]);
      firstWith.set(word, id);
      named.add(id);
    }
  // With no price or no name to go by, an item is taken at its GTIN.
  const priced = new Set(bands.flat());
  const isTelling = (part: string[]) => part.some((id) => priced.has(id)) && part.some((id) => named.has(id));
  const sorted = () => partition.sets().map((part) => part.toSorted());
  const parts = sorted();
  partition.join([...(parts.find(isTelling) ?? []), ...parts.filter((part) => !isTelling(part)).flat()]);
  return sorted();
}
