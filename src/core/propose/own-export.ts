import { canonicalUrl } from '../clean/canonical-url.ts';
import { exportedTableOf } from '../own-tables.ts';
import type { Column } from '../recipe/columns.ts';
import { RESERVED_COLUMNS } from '../recipe/field-types.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { nameFields } from './names.ts';
import { isNoise, type Place, placesIn } from './places.ts';

const TEXT_FIELDS = [
  'key',
  'item_id',
  'content_hash',
  'raw_file',
  'status',
  'name',
  'sku',
  'gtin',
  'category',
];

/** The recipe that reads one of Larder's own exports back into the same items, with the same fields. */
export function ownExportRecipe(
  records: readonly RawRecord[],
  options: { name: string; columns: Column[] },
): Recipe | undefined {
  const columns = Object.keys(records[0] ?? {});
  const table = exportedTableOf(columns);
  if (!table) return undefined;
  const isCurrency = (path: string) => path.endsWith('_currency') && columns.includes(path.slice(0, -9));
  const isBookkeeping = ({ path }: Place) => path !== 'key' && RESERVED_COLUMNS.includes(path);
  const wishes = placesIn(records)
    .filter(({ path }) => !['source', table.time].includes(path) && !isCurrency(path))
    .sort((a, b) => Number(isBookkeeping(a)) - Number(isBookkeeping(b)))
    .map((place) => {
      const field = fieldOf(place, columns);
      // The lake's folders add the month.
      const isQuiet = isBookkeeping(place) || place.path === 'month' || isNoise({ ...place, field });
      const isMeant = TEXT_FIELDS.includes(place.path) && !isBookkeeping(place);
      return { name: place.label, field: isQuiet && !isMeant ? { ...field, track: false } : field };
    });
  const fields = nameFields(wishes, options.columns);
  return {
    name: options.name,
    key: Object.keys(fields).filter((name) => fields[name]?.from === 'key'),
    ...(columns.includes('source') && { source: { from: 'source' } }),
    time: table.time,
    // Only `daily` lists every item that a scrape saw.
    ...(table.partial && { partial: true }),
    fields,
  };
}

function fieldOf({ path, from, field: { type }, texts }: Place, columns: readonly string[]): Field {
  const currencyFrom = `${path}_currency`;
  if (columns.includes(currencyFrom)) return { from, type: 'money', decimal: '.', currencyFrom };
  if (TEXT_FIELDS.includes(path)) return { from, type: 'text' };
  if (path === 'in_stock') return { from, type: 'stock' };
  if (path === 'url') {
    return { from, type: 'url', ...(texts.every((url) => canonicalUrl(url) === url) && { canonical: true }) };
  }
  if (type === 'money' && !texts.every((text) => /^-?\d+(\.\d+)?$/.test(text))) return { from, type: 'text' };
  return type === 'money' || type === 'number' ? { from, type: 'number', decimal: '.' } : { from, type };
}
