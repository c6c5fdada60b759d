import { dayOf } from '../../core/days.ts';
import { siteOfPage } from '../../core/formats/html/site.ts';
import type { PriceRules, Rules } from '../../core/history/claim.ts';
import { restsOnShelfPrice } from '../../core/history/rests-on-shelf.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { Import, Mark } from '../../core/journal/entries.ts';
import { markedAmountOf, markUnder } from '../../core/journal/marks.ts';
import type { StoredLookup } from '../../core/lookups/schema.ts';
import { lookupsUsedBy } from '../../core/lookups/uses.ts';
import { type Column, columnsOf } from '../../core/recipe/columns.ts';
import {
  followedIn,
  followedIndex,
  regularIndex,
  SHELF_PRICE,
  unfollowedShelfIndex,
  unitIndex,
  withFollowed,
} from '../../core/recipe/followed.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { approximate, moneyOf } from '../../core/values.ts';
import { EXTRACTION_VERSION } from '../../core/web/extraction-version.ts';
import type { SiteRule } from '../../core/web/site-rules/rule.ts';

/** The part of the journal, other than imports, that a collection's tables depend on. */
export interface Layout {
  columns: Column[];
  /** The followed field is another than the shelf price, and some recipe works it out from that. */
  restsOnShelf: boolean;
  recipes: Record<string, Recipe>;
  /** By recipe, the user's own tables that it looks up in. Older databases have none. */
  lookups?: Record<string, StoredLookup[]>;
  /** What saved pages are read by, if there are any: the rules of their sites, null where there is none. */
  extraction?: { version: number; rules: [site: string, rule: SiteRule | null][] };
  /** The latest last. */
  marks: Mark[];
  /** By source, the days that were accepted as a new level, in order. */
  levels: Record<string, number[]>;
  /** By day, the number of due pages that were listed for a scraper to fetch. */
  duePages: Record<number, number>;
}

export function layoutOf(collection: Collection): Layout {
  const recipes = [...collection.recipes.values()];
  const recipeOf = ({ importId }: Mark) =>
    collection.recipes.get(collection.imports.get(importId)?.recipeId ?? '')?.recipe;
  const duePages: Layout['duePages'] = {};
  for (const { at, list } of collection.dueLists)
    if (list) duePages[dayOf(at)] = (duePages[dayOf(at)] ?? 0) + list.count;
  const columns = withFollowed(columnsOf(recipes.map(({ recipe }) => recipe)), collection.followed);
  const followed = unfollowedShelfIndex(columns) === -1 ? undefined : followedIn(columns);
  return {
    duePages,
    extraction: extractionOf(collection),
    columns,
    restsOnShelf:
      followed !== undefined && recipes.some(({ recipe }) => restsOnShelfPrice(followed.name, recipe)),
    recipes: Object.fromEntries(recipes.map(({ id, recipe }) => [id, recipe])),
    lookups: Object.fromEntries(recipes.map(({ id, recipe }) => [id, lookupsUsedBy([recipe], collection)])),
    marks: [...collection.marks.values()].map((mark) => markUnder(recipeOf(mark), mark)),
    levels: Object.fromEntries(
      [...collection.levels].map(([source, days]) => [source, [...days].sort((a, b) => a - b)]),
    ),
  };
}

function extractionOf({ imports, siteRules }: Collection): Layout['extraction'] {
  const sites = new Set<string>();
  for (const { format } of imports.values()) if (format?.kind === 'html') sites.add(siteOfPage(format));
  if (sites.size === 0) return undefined;
  return {
    version: EXTRACTION_VERSION,
    rules: [...sites].map((site) => [site, siteRules.get(site) ?? null]),
  };
}

/** Whether a file covers only some of a source's items, as a saved page does under any recipe. */
export const isPartial = ({ recipes }: Layout, { recipeId, format }: Import) =>
  recipes[recipeId]?.partial === true || format?.kind === 'html';

export const columnIndex = (columns: readonly Column[], name: string) =>
  columns.findIndex((column) => column.name === name);

/** Gives the rules for the item with a given key. */
export function rulesOf(layout: Layout, importAt: (file: number) => Import): (key: string) => Rules {
  const marksByLine = new Map<number, Mark[]>();
  for (const mark of layout.marks) marksByLine.set(mark.line, [...(marksByLine.get(mark.line) ?? []), mark]);
  const { columns, recipes, restsOnShelf } = layout;
  const ifTracked = (column: number) => (columns[column]?.tracked ? column : -1);

  function priceRules(priceColumn: number): (key: string) => PriceRules {
    const column = columns[priceColumn];
    const unitColumn = column ? ifTracked(unitIndex(columns, column)) : -1;
    const regularColumn = regularIndex(columns, column);
    const isWithinBounds = (file: number, price: string) => {
      const { min = -Infinity, max = Infinity } =
        recipes[importAt(file).recipeId]?.fields[column?.name ?? ''] ?? {};
      const stated = moneyOf(price);
      return !stated || stated.free === true || (approximate(stated) >= min && approximate(stated) <= max);
    };
    return (key) => ({
      priceColumn,
      unitColumn,
      regularColumn,
      isWithinBounds,
      markOf({ file, line, values }) {
        const marks = marksByLine.get(line);
        if (!marks) return undefined;
        const [importId, amount] = [importAt(file).id, markedAmountOf(values[priceColumn])];
        return marks.findLast(
          (mark) =>
            mark.importId === importId &&
            (mark.field ?? SHELF_PRICE) === column?.name &&
            (mark.key ?? key) === key &&
            (mark.amount ?? amount) === amount,
        )?.suspect;
      },
    });
  }

  const followedRules = priceRules(ifTracked(followedIndex(columns)));
  const shelfColumn = unfollowedShelfIndex(columns);
  const shelfRules = shelfColumn === -1 ? undefined : priceRules(shelfColumn);
  const shared: Omit<Rules, keyof PriceRules> = {
    width: columns.length,
    nameColumn: ifTracked(columnIndex(columns, 'name')),
    restsOnShelf,
    compareFiles: (a, b) => compareImports(importAt(a), importAt(b)),
    isCorrection: (file) => importAt(file).correction !== undefined,
    recipeOf: (file) => importAt(file).recipeId,
  };
  return (key) => Object.assign(followedRules(key), shared, { shelf: shelfRules?.(key) });
}

function compareImports(a: Import, b: Import): number {
  if (a.correction !== b.correction) return (a.correction ?? -1) - (b.correction ?? -1);
  if (a.modified !== b.modified) return a.modified - b.modified;
  return a.sha256 + a.id < b.sha256 + b.id ? -1 : 1;
}
