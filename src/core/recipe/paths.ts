import { memoized } from '../clean/memo.ts';
import { unwrapMongo } from '../clean/mongo.ts';
import { isMissing } from '../clean/text.ts';
import type { RawRecord } from '../values.ts';

type Getter = (record: RawRecord) => unknown;

/** One way to take a step along a path: a key, and the rest of the path after it. */
interface Step {
  key: string;
  looseKey: string;
  index: number | undefined;
  rest: Step[] | undefined;
}

export const FLATTENED = /^(.+?)[./[](\d{1,5})\]?[./](.+)$/;

const loose = (key: string) => key.trim().toLowerCase();

/** Reads a dotted path, or the first of several that a record fills. A computed field has none. */
export function getterFor(from: string | string[] = []): Getter {
  if (typeof from === 'string') {
    const steps = stepsOf(from);
    return (record) => {
      // Text and numbers are never inherited, so the usual case needs no walk.
      const value = record[from];
      return typeof value === 'string' || typeof value === 'number' ? value : valueAt(record, steps);
    };
  }
  const getters = from.map(getterFor);
  return (record) => {
    // A placeholder such as "N/A" is used only if there is no real value. It is kept then, since "None" can be a name.
    let placeholder: unknown;
    for (const get of getters) {
      const value = get(record);
      if (!isMissing(value)) return value;
      if (isFilled(value)) placeholder ??= value;
    }
    return placeholder;
  };
}

/** A record for each element of the list at `path`, with the element in the list's place. */
export function variantsOf(path: string): (record: RawRecord) => RawRecord[] {
  const steps = stepsOf(path);
  const unflatten = unflattener(path);
  return (record) => {
    const list = valueAt(record, steps);
    if (!Array.isArray(list) || list.length === 0) return unflatten(record);
    return list.map((element) => replaced(record, steps, element) as RawRecord);
  };
}

export function isObject(value: unknown): value is RawRecord {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** {@link variantsOf} for a list that a CSV file spreads over columns such as `variants/1/price`. */
function unflattener(path: string): (record: RawRecord) => RawRecord[] {
  const placeOf = memoized((key) => {
    const [, list = '', index = '', member = ''] = FLATTENED.exec(key) ?? [];
    return loose(list.replaceAll('/', '.')) === loose(path) ? { index, member } : null;
  });
  return (record) => {
    const own: [string, unknown][] = [];
    const elements = new Map<string, [string, unknown][]>();
    for (const [key, value] of Object.entries(record)) {
      const place = placeOf(key);
      if (!place) own.push([key, value]);
      else if (!elements.get(place.index)?.push([place.member, value]))
        elements.set(place.index, [[place.member, value]]);
    }
    if (elements.size === 0) return [record];
    const filled = [...elements.values()].filter((members) => members.some(([, value]) => isFilled(value)));
    return (filled.length > 0 ? filled : [[]]).map((members) =>
      Object.fromEntries([...own, [path, Object.fromEntries(members)]]),
    );
  };
}

/** A key may itself hold dots, so each dot is a place where the first key might end. Longer keys come first. */
function stepsOf(path: string): Step[] {
  const segments = path.split('.');
  const from: Step[][] = [];
  for (let start = segments.length - 1; start >= 0; start--) {
    const steps: Step[] = [];
    for (let end = segments.length; end > start; end--) {
      const key = segments.slice(start, end).join('.');
      steps.push({
        key,
        looseKey: loose(key),
        index: /^\d+$/.test(key) ? Number(key) : undefined,
        rest: from[end],
      });
    }
    from[start] = steps;
  }
  return from[0] ?? [];
}

function valueAt(holder: unknown, steps: Step[] | undefined): unknown {
  if (typeof holder !== 'object' || holder === null) return steps ? undefined : holder;
  if (!steps) return unwrapMongo(holder);
  if (Array.isArray(holder)) return valueInList(holder, steps);
  const record = holder as RawRecord;
  for (const { key, rest } of steps) {
    const value = Object.hasOwn(record, key) ? valueAt(record[key], rest) : undefined;
    if (value !== undefined) return value;
  }
  for (const step of steps) {
    const key = keyLike(record, step);
    const value = key === undefined || key === step.key ? undefined : valueAt(record[key], step.rest);
    if (value !== undefined) return value;
  }
  return undefined;
}

function valueInList(list: readonly unknown[], steps: Step[]): unknown {
  const step = steps.at(-1);
  if (step?.index !== undefined) return valueAt(list[step.index], step.rest);
  for (const element of list) {
    const value = valueAt(element, steps);
    if (isFilled(value)) return value;
  }
  return undefined;
}

function keyLike(record: RawRecord, { key, looseKey }: Step): string | undefined {
  if (Object.hasOwn(record, key)) return key;
  return Object.keys(record).find((other) => other.length >= looseKey.length && loose(other) === looseKey);
}

/** A copy of `holder` in which the path leads to `element`. */
function replaced(holder: unknown, steps: Step[] | undefined, element: unknown): unknown {
  if (!steps) return element;
  if (Array.isArray(holder)) {
    const { index, rest } = steps.at(-1) ?? {};
    if (index !== undefined) return holder.with(index, replaced(holder[index], rest, element));
    const first = holder.findIndex((other) => isFilled(valueAt(other, steps)));
    return holder.with(first, replaced(holder[first], steps, element));
  }
  const record = holder as RawRecord;
  for (const step of steps) {
    const key = keyLike(record, step);
    if (key === undefined || valueAt(record[key], step.rest) === undefined) continue;
    return { ...record, [key]: replaced(record[key], step.rest, element) };
  }
  return holder;
}

function isFilled(value: unknown): boolean {
  if (typeof value === 'string') return value.trim() !== '';
  return Array.isArray(value) ? value.length > 0 : value !== null && value !== undefined;
}
