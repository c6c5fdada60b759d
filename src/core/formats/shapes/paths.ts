import { isObject } from '../../recipe/paths.ts';
import type { RawRecord } from '../../values.ts';
import type { Path } from './shape.ts';

const MAX_FIELDS = 100;

export function valueAt(record: RawRecord, path: Path): unknown {
  return path.reduce<unknown>(
    (holder, key) => (isObject(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined),
    record,
  );
}

/** A copy with `value` at the path. */
export function withValue(record: RawRecord, [key = '', ...rest]: Path, value: unknown): RawRecord {
  const inner = record[key];
  return { ...record, [key]: rest.length > 0 ? withValue(isObject(inner) ? inner : {}, rest, value) : value };
}

/** A copy with nothing at the path. */
export function without(record: RawRecord, [key = '', ...rest]: Path): RawRecord {
  const { [key]: inner, ...others } = record;
  if (rest.length === 0) return others;
  if (!isObject(inner)) return record;
  const kept = without(inner, rest);
  return Object.keys(kept).length > 0 ? { ...record, [key]: kept } : others;
}

/** The distinct paths to what the records hold, down to `depth` keys. A list or a map of data is not entered. */
export function pathsIn(records: readonly RawRecord[], depth: number): Path[] {
  return keysIn(records).flatMap((key) => {
    const inner = depth > 1 ? records.map((record) => record[key]).filter(isObject) : [];
    const below = pathsIn(inner, depth - 1);
    const isMap = below.length > MAX_FIELDS || below.some(([first = '']) => /^\d/.test(first));
    return below.length > 0 && !isMap ? below.map((path) => [key, ...path]) : [[key]];
  });
}

export function keysIn(records: readonly RawRecord[]): string[] {
  const keys = new Set<string>();
  for (const record of records) for (const key in record) keys.add(key);
  return [...keys];
}
