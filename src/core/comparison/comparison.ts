import { comparesPacks } from '../offers/cheapest.ts';
import { currencyColumnOf, type Price, priceIn, unitIn } from '../overview/queries.ts';
import type { Column } from '../recipe/columns.ts';
import { quoted } from '../sql/quoted.ts';

/** What is compared between shops, and in what. */
export interface Comparison {
  columns: readonly Column[];
  price: Price;
  /** The reporting currency. */
  currency: string | null;
  /** The user's own shop. It comes first, and its items give the products their names and categories. */
  ownSource?: string | undefined;
  /** Only the products of this category. */
  category?: string | undefined;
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
  { category, byUnitPrice }: { category?: string | undefined; byUnitPrice?: boolean } = {},
): Comparison | undefined {
  const field = byUnitPrice && unitPriceIn(columns);
  const price = field
    ? { field, amount: quoted(field.name), currency: currencyColumnOf(field), unit: unitIn(columns, field) }
    : priceIn({ columns });
  return price && { columns, price, currency, ownSource, category };
}
