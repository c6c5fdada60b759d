import { getterFor, isObject, variantsOf } from '../recipe/paths.ts';
import type { RawRecord } from '../values.ts';
import { labelOf, says } from './labels.ts';
import { either, type Paths, type Profile, profilesOf, valuesAt } from './profile.ts';
import { type Leaf, leavesOf } from './shape.ts';
import { spreadOf } from './stats.ts';

/** Where a schema.org Product keeps each fact, whether `offers` is an Offer, a list or an AggregateOffer. */
const SCHEMA_ORG: Record<string, string[]> = {
  price: ['offers.price', 'offers.priceSpecification.price', 'offers.lowPrice', 'offers.offers.price'],
  currency: [
    'offers.priceCurrency',
    'offers.priceSpecification.priceCurrency',
    'offers.offers.priceCurrency',
  ],
  availability: ['offers.availability', 'offers.offers.availability'],
  url: ['url', 'offers.url', 'offers.offers.url'],
  sku: ['sku', 'offers.sku', 'productID'],
  gtin: ['gtin', 'gtin13', 'gtin12', 'gtin14', 'gtin8', 'isbn', 'offers.gtin13'],
  brand: ['brand.name', 'brand'],
  category: ['category', 'offers.category'],
  seller: ['offers.seller.name', 'offers.seller'],
  image: ['image.url', 'image'],
};
/** Markup about the markup, and about other things than the product. */
const SCHEMA_ORG_CLUTTER = /(^|\.)@|^(reviews?|isSimilarTo|isRelatedTo|brand|image)\.|(best|worst)Rating$/i;
/** Shops put an object of their own where the standard wants a number. */
const INSIDE_A_PRICE: Record<string, RegExp> = {
  price: /^offers\.(low)?price\.(.+\.)?(value|amount)$/i,
  currency: /^offers\.(low)?price\.(.+\.)?currency$/i,
};

const RECORDS_SEARCHED = 200;
const VARIANT_LIST = /(^|_)(varia\w+|skus|items|sizes|options|offers|warianty)$/;

/** Profiles every place in the records. Alternative paths for one fact count as one place. */
export function survey(records: readonly RawRecord[]): Profile[] {
  const leaves = leavesOf(records);
  return profilesOf(isSchemaOrg(leaves) ? schemaOrgLeaves(leaves) : withListsWhole(leaves, records), records);
}

/** The path of a list whose elements are each sold on their own. */
export function variantsIn(records: readonly RawRecord[]): string | undefined {
  const spread = spreadOf(records, RECORDS_SEARCHED);
  const leaves = leavesOf(spread);
  const lists = new Set(
    leaves.filter(({ path }) => says(labelOf(path), 'price')).flatMap(({ path }) => ancestorsOf(path)),
  );
  return [...lists].find(
    (list) =>
      VARIANT_LIST.test(labelOf(list)) &&
      !(isSchemaOrg(leaves) && /offers$/i.test(list)) &&
      holdsObjects(list, spread),
  );
}

function holdsObjects(list: string, records: readonly RawRecord[]): boolean {
  const [expand, get] = [variantsOf(list), getterFor(list)];
  return records.some((record) =>
    expand(record).some((variant) => variant !== record && isObject(get(variant))),
  );
}

/** A path into a list reads only one element, so a list of specifications or reviews is kept whole. */
function withListsWhole(leaves: readonly Leaf[], records: readonly RawRecord[]): Leaf[] {
  const spread = spreadOf(records, RECORDS_SEARCHED);
  const holdsSeveral = (list: string) =>
    valuesAt(list, spread).some((value) => Array.isArray(value) && value.length > 1);
  const holdsPrices = (list: string) =>
    leaves.some(({ path }) => path.startsWith(`${list}.`) && says(labelOf(path), 'price', 'gtin'));
  const lists = [...new Set(leaves.flatMap(({ from }) => ancestorsOf(from)))].filter(
    (list) => holdsSeveral(list) && !holdsPrices(list),
  );
  const whole = leaves.map((leaf) => {
    const list = lists.find((path) => leaf.from.startsWith(`${path}.`));
    return list === undefined ? leaf : { path: list, from: list };
  });
  return [...new Map(whole.map((leaf) => [leaf.path, leaf])).values()];
}

function ancestorsOf(path: string): string[] {
  return [...path.matchAll(/(?<=.)\./g)].map(({ index }) => path.slice(0, index));
}

function isSchemaOrg(leaves: readonly Leaf[]): boolean {
  const has = (pattern: RegExp) => leaves.some(({ path }) => pattern.test(path));
  return has(/^offers\.(@type|priceCurrency|lowPrice)$/i) || (has(/^@type$/) && has(/^offers\./));
}

function schemaOrgLeaves(leaves: readonly Leaf[]): { path: string; from: Paths }[] {
  const merged = new Set<Leaf>();
  const facts = Object.entries(SCHEMA_ORG).flatMap(([fact, homes]) => {
    const inside = leaves.filter(({ path }) => INSIDE_A_PRICE[fact]?.test(path));
    const spellings = homes.map((home) =>
      leaves.filter(({ path }) => path.toLowerCase() === home.toLowerCase()),
    );
    const found = [...inside, ...spellings.flat()];
    for (const leaf of found) merged.add(leaf);
    // The next file may use a path that this one does not, so all the standard paths are kept.
    const from = homes.map((home, index) => spellings[index]?.find(isFlattened)?.from ?? home);
    return found.length === 0
      ? []
      : [
          {
            path: fact,
            from: either(
              inside.map((leaf) => leaf.from),
              from,
            ),
          },
        ];
  });
  const rest = leaves.filter(
    (leaf) => !merged.has(leaf) && !SCHEMA_ORG_CLUTTER.test(leaf.path) && !/^offers\.\w+\./.test(leaf.path),
  );
  return [...facts, ...rest];
}

function isFlattened({ path, from }: Leaf): boolean {
  return path !== from;
}
