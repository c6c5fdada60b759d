import { type Catalogue, catalogueFrom, type Group, Products } from '../../core/matching/products.ts';
import type { ReadModel } from './read-model.ts';

interface Known {
  catalogue: Catalogue;
  /** Set once all GTINs have been read. */
  withSharedGtin?: string[];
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
  const withSharedGtin = readAllGtins(model);
  return productsOf(model).all(kind, withSharedGtin);
}

/** One scan, in place of a query for each item. Call it before asking for the products of many items. */
export function readAllGtins(model: ReadModel): string[] {
  const cached = known.get(model)?.withSharedGtin;
  if (cached) return cached;
  const { sourceOf, sharingGtin, withSharedGtin } = catalogueFrom(model.tables.items.sharingGtins());
  const stored = catalogueOf(model);
  const catalogue = { sharingGtin, sourceOf: (id: string) => sourceOf(id) ?? stored.sourceOf(id) };
  known.set(model, { catalogue, withSharedGtin });
  return withSharedGtin;
}

function catalogueOf({ tables }: ReadModel): Catalogue {
  const sources = new Map<string, string | undefined>();
  return {
    sourceOf(id) {
      if (!sources.has(id)) sources.set(id, tables.items.sourceOf(id));
      return sources.get(id);
    },
    sharingGtin: (id) => tables.items.sharingGtins(id).map((item) => item.id),
  };
}
