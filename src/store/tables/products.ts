import { type Catalogue, catalogueFrom, type Group, Products } from '../../core/matching/products.ts';
import {
  agreeingParts,
  type Described,
  isBrandField,
  isNameField,
  priceBands,
} from '../../core/matching/wrong-gtins.ts';
import { SHELF_PRICE } from '../../core/recipe/followed.ts';
import { moneyOf } from '../../core/values.ts';
import type { GtinItem } from './items.ts';
import { columnIndex } from './layout.ts';
import type { ReadModel } from './read-model.ts';

interface Known {
  catalogue: Catalogue;
  /** Set once all GTINs have been read. */
  gtins?: ReturnType<typeof catalogueFrom>;
  matchesKey?: number;
  products?: Products;
}

const known = new WeakMap<ReadModel, Known>();

/** The products as the user's decisions now stand. Ask `of(itemId)` for an item's. */
export function productsOf(model: ReadModel): Products {
  const cached = known.get(model) ?? { catalogue: catalogueOf(model) };
  known.set(model, cached);
  const { collection } = model;
  if (!cached.products || cached.matchesKey !== collection.matchesKey) {
    cached.products = new Products(collection, cached.catalogue);
    cached.matchesKey = collection.matchesKey;
  }
  return cached.products;
}

/** Every group of two or more items, in order of id. */
export function allGroups(model: ReadModel, kind: 'of' | 'comparableWith'): Group[] {
  const { withSharedGtin } = readAllGtins(model);
  return productsOf(model).all(kind, withSharedGtin);
}

/** One scan, in place of a query for each item. Call it before asking for the products of many items. */
export function readAllGtins(model: ReadModel) {
  const cached = known.get(model)?.gtins;
  if (cached) return cached;
  const gtins = catalogueFrom(model.tables.items.sharingGtins(), splitterOf(model));
  const stored = catalogueOf(model);
  const sourceOf = (id: string) => gtins.sourceOf(id) ?? stored.sourceOf(id);
  known.set(model, { catalogue: { sharingGtin: gtins.sharingGtin, sourceOf }, gtins });
  return gtins;
}

/** Today's prices clear nearly every GTIN, so few names and histories are read. */
function splitterOf({ tables, rates }: ReadModel) {
  const { columns } = tables.layout;
  const shelf = columnIndex(columns, SHELF_PRICE);
  const [names = [], brands = []] = [isNameField, isBrandField].map((isWanted) =>
    columns.flatMap(({ name, type }, place) => (type === 'text' && isWanted(name) ? place : [])),
  );
  function describe({ id }: GtinItem): Described[] {
    const item = tables.items.withId(id);
    if (!item) return [];
    const textsAt = (places: number[]) => places.map((place) => String(item.values[place] ?? ''));
    const prices = [item, ...tables.history.of(item.number)].flatMap(({ values }) => {
      const { units = 0n, currency = null } = moneyOf(values[shelf]) ?? {};
      return units > 0 ? { amount: Number(units), currency } : [];
    });
    return [{ id, prices, names: textsAt(names), brands: textsAt(brands) }];
  }
  return (items: GtinItem[]): string[][] => {
    const whole = [items.map(({ id }) => id)];
    if (columns[shelf]?.type !== 'money' || names.length === 0) return whole;
    const priced = items.map(({ id, number, amount, currency }) => ({
      id,
      prices: amount !== null && amount > 0 ? [{ amount, currency }] : tables.history.someShelfPrice(number),
    }));
    return priceBands(priced, rates).length < 2 ? whole : agreeingParts(items.flatMap(describe), rates);
  };
}

function catalogueOf(model: ReadModel): Catalogue {
  const { tables } = model;
  const parts = new Map<string, readonly string[]>();
  const sources = new Map<string, string | undefined>();
  return {
    sourceOf(id) {
      if (!sources.has(id)) sources.set(id, tables.items.sourceOf(id));
      return sources.get(id);
    },
    sharingGtin(id) {
      if (!parts.has(id))
        for (const part of splitterOf(model)(tables.items.sharingGtins(id)))
          for (const member of part) parts.set(member, part);
      return parts.get(id) ?? [];
    },
  };
}
