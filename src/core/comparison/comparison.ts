import { comparesPacks } from '../offers/cheapest.ts';
import { currencyColumnOf, type Price, priceIn, unitIn } from '../overview/queries.ts';
import type { Scope } from '../overview/slice.ts';
import type { Column } from '../recipe/columns.ts';
import { quoted } from '../sql/quoted.ts';

/** What is compared between shops, and in what. */
export interface Comparison {
  columns: readonly Column[];
  price: Price;
  /** The reporting currency. */
  currency: string | null;
  /** The user's own shop. It comes first, and its items give the products their categories. */
  ownSource?: string | undefined;
  /** Only the products of this category. */
  category?: string | undefined;
  /** The overview's filters. A product passes each one that any of its items passes, and a pair must have the source. */
  scope?: Scope | undefined;
  /** Offers are taken as they were at the end of this day, and not as they are now. */
  asOf?: number | undefined;
}

interface Collection {
  columns: readonly Column[];
  currency: string | null;
  ownSource?: string | undefined;
}

export const unitPriceIn = (columns: readonly Column[]) =>
  columns.find((column) => comparesPacks(column) && column.type === 'money');

/** By the followed price, unless the unit price is asked for. Undefined where no price is followed. */
export function comparisonOf(
  { columns, currency, ownSource }: Collection,
  {
    byUnitPrice,
    ...narrowing
  }: Pick<Comparison, 'category' | 'scope' | 'asOf'> & { byUnitPrice?: boolean } = {},
): Comparison | undefined {
  const field = byUnitPrice && unitPriceIn(columns);
  const price = field
    ? { field, amount: quoted(field.name), currency: currencyColumnOf(field), unit: unitIn(columns, field) }
    : priceIn({ columns });
  return price && { columns, price, currency, ownSource, ...narrowing };
}
