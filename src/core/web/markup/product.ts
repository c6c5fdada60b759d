export type Product = {
  name?: string;
  url?: string;
  sku?: string;
  gtin?: string;
  brand?: string;
  category?: string;
  price?: string;
  regular_price?: string;
  currency?: string;
  in_stock?: boolean;
  /** Which of the page's variants this is: its SKU, or else its barcode, address or name. */
  variant?: string;
  /** The address names a variant, and the markup describes only others. */
  is_other_variant?: true;
};

const KEYS = [
  'name',
  'url',
  'sku',
  'gtin',
  'brand',
  'category',
  'price',
  'regular_price',
  'currency',
  'in_stock',
  'variant',
  'is_other_variant',
] as const;

/**
 * Merges descriptions of one product, each filling what the earlier ones lack. A price never takes another's currency.
 */
export function merged(descriptions: readonly Product[]): Product {
  const priced = descriptions.find(({ price }) => price);
  const agreeing = descriptions.filter(
    ({ price, currency }) =>
      (!price || Number(price) === Number(priced?.price)) &&
      (!currency || currency === (priced?.currency ?? currency)),
  );
  return Object.fromEntries(
    KEYS.flatMap((key) => {
      const sources = key === 'currency' || key === 'regular_price' ? agreeing : descriptions;
      const value = sources.find((account) => account[key] !== undefined)?.[key];
      return value === undefined ? [] : [[key, value]];
    }),
  );
}
