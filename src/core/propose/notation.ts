import { inferDecimal } from '../clean/decimal.ts';
import { inferDateOrder, timeInName } from '../clean/time.ts';
import { getterFor } from '../recipe/paths.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import type { Paths } from './profile.ts';
import { spreadOf } from './stats.ts';

const TEXTS_READ = 300;
const CLOCK = /\d\d?:\d\d(:\d\d)?([.,]\d+)?/;
const YEAR_FIRST = /^\d{4}/;
const NUMERIC_DATE = /(?<!\d)(\d\d?)[-_. ]?(\d\d?)[-_. ]?(20\d\d)(?!\d)/;

/** What one or more columns say of their decimal mark. */
export function decimalIn(fields: readonly Field[], records: readonly RawRecord[]) {
  const texts = fields.flatMap(({ from }) => textsAt(from, records));
  // One odd spelling can settle a column, so every pattern of digits and marks gets a hearing.
  const patterns = oneOfEach(texts, (text) => text.replace(/\d/g, '9'));
  return inferDecimal(
    [...spreadOf(texts, TEXTS_READ), ...spreadOf(patterns, TEXTS_READ)],
    fields[0]?.currency,
  );
}

export function dateOrderIn(from: Paths, records: readonly RawRecord[]) {
  const spelled = textsAt(from, records, (text) => !YEAR_FIRST.test(text));
  return inferDateOrder(oneOfEach(spelled, (text) => text.replace(CLOCK, '')));
}

/** The order of day and month in what gives the records their time: a field, or else their files' names. */
export function timeOrderIn({ time }: Recipe, samples: readonly Sample[], records: readonly RawRecord[]) {
  const inField = time === undefined ? {} : dateOrderIn(time, records);
  if (inField.order || inField.ambiguous) return inField;
  const timeOf = time === undefined ? undefined : getterFor(time);
  const names = samples
    .filter((sample) => sample.records.some((record) => !timeOf?.(record)))
    .map(({ file }) => file.name);
  const dates = names.flatMap((name) => NUMERIC_DATE.exec(name)?.slice(1).join('/') ?? []);
  const { order } = inferDateOrder(dates);
  const ambiguous = names.find((name) => timeInName(name, {}) === undefined);
  return order ? { order } : { ambiguous };
}

/** The distinct strings in a column. Numbers and dates that the file itself typed are never in doubt. */
function textsAt(from: Paths, records: readonly RawRecord[], matters = (_: string) => true): string[] {
  const get = getterFor(from);
  const texts = new Set<string>();
  for (const record of records) {
    const value = get(record);
    const text = Array.isArray(value) ? value.filter((part) => typeof part === 'string').join(' ') : value;
    if (typeof text === 'string' && matters(text)) texts.add(text);
  }
  return [...texts];
}

function oneOfEach(texts: readonly string[], kindOf: (text: string) => string): string[] {
  const kinds = new Map<string, string>();
  for (const text of texts) {
    const kind = kindOf(text);
    if (!kinds.has(kind)) kinds.set(kind, text);
  }
  return [...kinds.values()];
}
