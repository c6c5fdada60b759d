/** Tells a table of the user's own from a scrape. */
import type { FileSet, IncomingFile } from '../intake.ts';
import type { Collection } from '../journal/collection.ts';
import { getterFor } from '../recipe/paths.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { namesOwnPrices } from './guess-columns.ts';
import { familyOf } from './names.ts';
import type { StoredLookup } from './schema.ts';

const MOST_OFFERED = 5;

const isOfFamily = ({ name, fileName }: StoredLookup, family: string) =>
  family === name || family === familyOf(fileName);

const hasScrapesOf = (family: string, { imports }: Collection) =>
  [...imports.values()].some(({ name }) => familyOf(name) === family);

export function isNamedAsLookup(fileName: string, collection: Collection): boolean {
  const family = familyOf(fileName);
  return (
    [...collection.lookups.values()].some((one) => isOfFamily(one, family)) &&
    !hasScrapesOf(family, collection)
  );
}

/** The collection's tables of which a file is a version: it has their bytes, or their name and most of their columns. */
export function lookupsIn(
  { file, tables }: Pick<IncomingFile, 'file' | 'tables'>,
  sha256: string,
  [record = {}]: readonly RawRecord[],
  collection: Collection,
): StoredLookup[] {
  const family = familyOf(file.name);
  const keys = new Set(Object.keys(record).map((key) => key.toLowerCase()));
  const found = [...collection.lookups.values()].filter((lookup) => {
    if (lookup.sha256 === sha256) return true;
    if (!isOfFamily(lookup, family)) return false;
    // The record is of the first sheet, and was read without the table's own settings.
    if (lookup.choices || (tables.length > 1 && tables.includes(lookup.table ?? ''))) return true;
    return (
      2 * lookup.columns.filter(({ from }) => keys.has(from.toLowerCase())).length > lookup.columns.length
    );
  });
  if (found.length === 0 || !hasScrapesOf(family, collection)) return found;
  // Scrapes have come under this name too, so only a table's very bytes are not another of them.
  return tables.length > 1 ? [] : found.filter((lookup) => lookup.sha256 === sha256);
}

/**
 * Whether a file that is no known scraper's has no price, or only the user's own. `others` are the recipes of the
 * collection and of the rest of the drop: the first file of a collection is taken for a scrape.
 */
export function looksLikeLookup({ recipe, incomingFiles }: FileSet, others: readonly Recipe[]): boolean {
  const [incoming] = incomingFiles;
  // A scraper's files share a name, and tables do not.
  const families = new Set(incomingFiles.map(({ file }) => familyOf(file.name)));
  if (families.size < incomingFiles.length || families.size > MOST_OFFERED) return false;
  if (!incoming || incoming.isRoutine || incoming.shape || incoming.page || others.length === 0) return false;
  const from = recipe.fields.price?.from;
  const hasPrice = from !== undefined && incoming.sample.some((record) => getterFor(from)(record) != null);
  const url = recipe.fields.url?.from;
  const hasUrl = url !== undefined && incoming.sample.some((record) => getterFor(url)(record) != null);
  if (hasPrice)
    return !hasUrl && (namesOwnPrices(String(from)) || namesOwnPrices(familyOf(incoming.file.name)));
  // Where no scraper has prices, another list of pages is one more scraper.
  return !hasUrl || others.some(({ fields }) => fields.price);
}
