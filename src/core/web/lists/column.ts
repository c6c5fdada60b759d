import { isRecord } from '../../formats/json/parse.ts';
import { labelOf, says, wordsBeyond } from '../../propose/labels.ts';
import type { RawRecord } from '../../values.ts';
import { addressOf, isImage } from './addresses.ts';

/** A record's texts, by dotted path. */
export function cellsOf(record: RawRecord, prefix = ''): [path: string, text: string][] {
  return Object.entries(record).flatMap(([name, value]): [string, string][] => {
    if (isRecord(value)) return cellsOf(value, `${prefix}${name}.`);
    return typeof value === 'string' && value.trim() ? [[prefix + name, value.trim()]] : [];
  });
}

/** The path of the column that holds the records' own pages: the most addresses, and then the plainest name. */
export function urlColumnOf(records: readonly RawRecord[]): string | undefined {
  const pages = new Map<string, Set<string>>();
  for (const [path, text] of records.flatMap((record) => cellsOf(record))) {
    if (addressOf(text) && !isImage(text)) pages.set(path, (pages.get(path) ?? new Set()).add(text));
  }
  const ranked = [...pages]
    .map(([path, { size }]) => ({ path, label: labelOf(path), size }))
    .filter(({ label }) => !says(label, 'image'))
    .map(({ path, label, size }) => ({ path, merit: size * weightOf(label) }));
  return ranked.sort((a, b) => b.merit - a.merit)[0]?.path;
}

/** `url` and `product_link` count for more than `seller_url`, and that for more than `notes`. */
function weightOf(label: string): number {
  if (!says(label, 'url')) return 1;
  return wordsBeyond(label, 'url', 'product').length === 0 ? 4 : 2;
}
