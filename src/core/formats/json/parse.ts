import type { RawRecord } from '../../values.ts';
import type { Found } from '../entry.ts';
import { MAX_NESTING } from '../limits.ts';

export const NOT_JSON = 'Not valid JSON';
const NOT_AN_OBJECT = 'Not a JSON object';
const TOO_DEEP = `Nested over ${MAX_NESTING} levels deep`;

const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?(?:\d[\d.eE+-]*|NaN|Infinity)|,(?=\s*(?:[}\]]|$))/g;

export const isRecord = (value: unknown): value is RawRecord =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function jsonEntry(text: string, line: number): Found {
  const value = parseJson(text);
  if (isRecord(value)) return { line, record: value, text };
  if (value === TOO_DEEP_VALUE) return { line, reason: TOO_DEEP, text };
  return { line, reason: value === undefined ? NOT_JSON : NOT_AN_OBJECT, text };
}

const TOO_DEEP_VALUE = Symbol(TOO_DEEP);

/**
 * Undefined if the text is not JSON. Keeps every digit of a long integer, and accepts a trailing comma and
 * the NaN and Infinity that Python writes.
 */
export function parseJson(text: string): unknown {
  let value = parseStrictly(text);
  if (value !== undefined && fits(value, MAX_NESTING, Number.MAX_SAFE_INTEGER)) return value;
  value = parseStrictly(text.trim().replace(TOKENS, mend));
  return fits(value, MAX_NESTING, Number.POSITIVE_INFINITY) ? value : TOO_DEEP_VALUE;
}

function parseStrictly(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function mend(token: string): string {
  if (token === ',') return '';
  if (/^-?[NI]/.test(token)) return 'null';
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}

/** Walking the value costs much less than searching its text. */
function fits(value: unknown, levels: number, largest: number): boolean {
  if (typeof value === 'number') return Math.abs(value) <= largest;
  if (typeof value !== 'object' || value === null) return true;
  if (levels === 0) return false;
  if (Array.isArray(value)) return value.every((element) => fits(element, levels - 1, largest));
  for (const key in value) if (!fits((value as RawRecord)[key], levels - 1, largest)) return false;
  return true;
}
