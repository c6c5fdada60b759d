/** Brings a list that is spread over columns, or that each variant has, to where a path reaches it. */

import { isMissing } from '../../clean/text.ts';
import { FLATTENED, isObject } from '../../recipe/paths.ts';
import type { RawRecord } from '../../values.ts';

export const flattenedListOf = (key: string) => FLATTENED.exec(key)?.[1];

/** The record with the columns of the list `name` gathered into that list. */
export function unflattened(record: RawRecord, name: string): RawRecord {
  const own: [string, unknown][] = [];
  const elements = new Map<string, [string, unknown][]>();
  for (const [key, value] of Object.entries(record)) {
    const [, list, index = '', member = ''] = (key.startsWith(name) && FLATTENED.exec(key)) || [];
    if (list !== name) own.push([key, value]);
    else if (!isMissing(value)) elements.set(index, [...(elements.get(index) ?? []), [member, value]]);
  }
  return Object.fromEntries([
    ...own,
    [name, [...elements.values()].map((members) => Object.fromEntries(members))],
  ]);
}

/** A record for each variant, with that variant in the place of the list `name`. */
export function perVariant(record: RawRecord, name: string): RawRecord[] {
  const variants = record[name];
  return Array.isArray(variants) && variants.some(isObject)
    ? variants.map((variant) => ({ ...record, [name]: variant }))
    : [record];
}
