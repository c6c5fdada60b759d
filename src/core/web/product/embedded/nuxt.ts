/** Nuxt writes each value of its state once, and refers to it from the records. */
import type { Literal } from './literals.ts';

const MAX_DEPTH = 60;
const PARAMETERS = /^\s*window\.__NUXT__ ?= ?\(function ?\(([^)]*)\)/;
const ARGUMENT = /"((?:[^"\\]|\\.)*)"?|[^,"]+/g;

/** Nuxt 3's state is a JSON list, in which a record's values are places in the list. */
export function nuxtDataIn(json: string): Literal | undefined {
  let values: unknown;
  try {
    values = JSON.parse(json);
  } catch {
    return undefined;
  }
  if (!Array.isArray(values)) return undefined;
  const list: unknown[] = values;
  // A record is given only where it is first referred to, since references may form a loop.
  const seen = new Set<unknown>();
  const at = (place: unknown, depth: number): Literal | undefined => {
    const value = typeof place === 'number' ? list[place] : undefined;
    if (value === undefined || value === null || seen.has(value) || depth > MAX_DEPTH) return undefined;
    if (typeof value !== 'object') return String(value);
    seen.add(value);
    if (!Array.isArray(value))
      return new Map(Object.entries(value).map(([key, one]) => [key, at(one, depth + 1) ?? '']));
    // A wrapper, such as ["Reactive", 1]
    if (typeof value[0] === 'string') return at(value[1], depth + 1);
    return value.map((one) => at(one, depth + 1) ?? '');
  };
  return at(0, 0);
}

/** Nuxt 2's state is a function that is called at once. These are its arguments, by their parameters' names. */
export function nuxtArgumentsIn(code: string): Map<string, string> | undefined {
  const names = PARAMETERS.exec(code)?.[1]?.split(',');
  if (!names) return undefined;
  const call = code.slice(code.lastIndexOf('}(') + 2, code.lastIndexOf('))'));
  const values = [...call.matchAll(ARGUMENT)].map(
    ([whole, text]) => text ?? whole.replace(/^null$|^void 0$/, ''),
  );
  return values.length === names.length
    ? new Map(names.map((name, at) => [name, values[at] ?? '']))
    : undefined;
}
