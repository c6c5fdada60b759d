import { type Catalogue, type Group, Products } from '../../core/matching/products.ts';
import type { ReadModel } from './read-model.ts';

interface Known {
  catalogue: Catalogue;
  /** The items that have another's GTIN, once they have all been read. */
  sharing?: string[];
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
  const sharing = readAllGtins(model);
  const products = productsOf(model);
  const groups = new Set([...sharing, ...products.linkedIds].map((id) => products[kind](id)));
  return [...groups].filter(({ itemIds }) => itemIds.length > 1).sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** One scan, in place of a query for each item. Call it before asking for the products of many items. */
export function readAllGtins(model: ReadModel): string[] {
  const cached = known.get(model)?.sharing;
  if (cached) return cached;
  const byGtin = new Map<string, string[]>();
  const sharing = new Map<string, string[]>();
  const sources = new Map<string, string | undefined>();
  for (const { id, source, gtin } of model.tables.items.sharingGtins()) {
    const itemIds = byGtin.get(gtin) ?? [];
    itemIds.push(id);
    byGtin.set(gtin, itemIds);
    sharing.set(id, itemIds);
    sources.set(id, source);
  }
  const catalogue = { ...catalogueOf(model, sources), sharingGtin: (id: string) => sharing.get(id) ?? [] };
  const ids = [...sharing.keys()];
  known.set(model, { catalogue, sharing: ids });
  return ids;
}

function catalogueOf({ tables }: ReadModel, sources = new Map<string, string | undefined>()): Catalogue {
  return {
    sourceOf(id) {
      if (!sources.has(id)) sources.set(id, tables.items.sourceOf(id));
      return sources.get(id);
    },
    sharingGtin: (id) => tables.items.sharingGtins(id).map((item) => item.id),
  };
}
