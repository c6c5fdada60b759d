import { jsonOf } from '../clean/json.ts';
import { cleanText } from '../clean/text.ts';
import type { Value } from '../values.ts';
import type { Flaw } from './reading.ts';

/** Every reason for which a recipe can fault a record. */
export const REASONS = {
  noKey: 'no key',
  required: 'required field is empty',
  otherKind: 'another kind of record',
  rounded: 'a spreadsheet rounded this code',
  money: 'not a price',
  tooLarge: 'amount too large',
  tooSmall: 'amount too small to keep',
  severalPrices: 'more than one price',
  currency: 'unknown currency',
  number: 'not a number',
  stock: 'not a stock status',
  boolean: 'not yes or no',
  time: 'not a time',
  future: 'dated after its import',
  url: 'not a URL',
  formula: 'the formula failed',
} as const;

type Reason = (typeof REASONS)[keyof typeof REASONS];

/** What a field's reader gives for a raw value that has something wrong with it. */
export interface Flawed {
  value: Value;
  flaw: Flaw;
}

const MAX_TEXT_LENGTH = 200;

export function flawOf(field: string | null, reason: Reason, raw: unknown): Flaw {
  const text = typeof raw === 'string' ? raw : jsonOf(raw);
  const shown = cleanText(text.slice(0, MAX_TEXT_LENGTH));
  return { field, reason, text: text.length > MAX_TEXT_LENGTH ? `${shown}…` : shown };
}

export function flawed(field: string, reason: Reason, raw: unknown, value: Value = null): Flawed {
  return { value, flaw: flawOf(field, reason, raw) };
}
