/** The ways to write a list of dated prices: objects, pairs, two lists side by side, or a map. */
import { jsonrepair } from 'jsonrepair';
import { isObject } from '../../recipe/paths.ts';
import type { RawRecord } from '../../values.ts';
import { dateLabelOf, isDate } from './dates.ts';

const LIST_AS_TEXT = /^\s*(?:\[\s*[[{(]|\{\s*['"]\d)/;

/** The key under which an element of a map has its date. */
const MAP_KEY = '0';

export const mayBeList = (value: unknown) =>
  typeof value === 'string' ? LIST_AS_TEXT.test(value) : typeof value === 'object' && value !== null;

/** Each element as an object, in which a pair has the keys `0` and `1`. Undefined if the value is no list. */
export function elementsOf(raw: unknown): RawRecord[] | undefined {
  const value = typeof raw === 'string' ? parsed(raw) : raw;
  if (Array.isArray(value))
    return value.map((element) => (typeof element === 'object' ? { ...element } : { 1: element }));
  if (!isObject(value)) return undefined;
  const members = Object.entries(value);
  if (members.slice(0, 3).some(([key]) => isDate(key) || dateLabelOf(key)?.beside === '')) {
    return members.map(([key, member]) => ({
      ...(isObject(member) ? member : { 1: member }),
      [MAP_KEY]: key,
    }));
  }
  // In XML, a list of one element looks like that element alone.
  return members.length === 0 ? [] : (zipped(members) ?? [value]);
}

function zipped(members: [string, unknown][]): RawRecord[] | undefined {
  if (
    members.length < 2 ||
    !members.every((member): member is [string, unknown[]] => Array.isArray(member[1]))
  )
    return undefined;
  const length = members.reduce((longest, [, list]) => Math.max(longest, list.length), 0);
  return Array.from({ length }, (_, at) => Object.fromEntries(members.map(([key, list]) => [key, list[at]])));
}

/** A CSV cell or a database column holds a list as JSON, or as Python prints it. */
function parsed(text: string): unknown {
  if (/^\s*(?:\[\s*\]|\{\s*\})\s*$/.test(text)) return [];
  if (!LIST_AS_TEXT.test(text)) return undefined;
  try {
    return JSON.parse(
      jsonrepair(/^\s*\[\s*\(/.test(text) ? text.replaceAll('(', '[').replaceAll(')', ']') : text),
    );
  } catch {
    return undefined;
  }
}
