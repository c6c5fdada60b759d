import { inferDecimal } from '../clean/decimal.ts';
import { inferDateOrder } from '../clean/time.ts';
import { getterFor } from '../recipe/paths.ts';
import type { OpenSpelling, Sample } from '../recipe/proposal.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { recordsOf } from './profile.ts';
import { spreadOf } from './stats.ts';

const TEXTS_READ = 300;
const CLOCK = /\d\d?:\d\d(:\d\d)?([.,]\d+)?/;
const YEAR_FIRST = /^\d{4}/;

/** What one or more columns say of their decimal mark. */
export function decimalIn(fields: readonly Field[], records: readonly RawRecord[]) {
  const texts = fields.flatMap(({ from }) => textsAt(from, records));
  // One odd spelling can settle a column, so one example of every pattern of digits and marks is tested.
  const patterns = oneOfEach(texts, (text) => text.replace(/\d/g, '9'));
  return inferDecimal([...spreadOf(texts, TEXTS_READ), ...spreadOf(patterns, TEXTS_READ)], fields[0]);
}

export function dateOrderIn(from: Field['from'], records: readonly RawRecord[]) {
  const spelled = textsAt(from, records, (text) => !YEAR_FIRST.test(text));
  return inferDateOrder(oneOfEach(spelled, (text) => text.replace(CLOCK, '')));
}

/** The order of day and month in the field that gives the records their time. */
export function timeOrderIn({ time }: Recipe, records: readonly RawRecord[]) {
  return time === undefined ? {} : dateOrderIn(time, records);
}

/** The settings that the recipe lacks, and without which its samples can be read both ways. */
export function openSpellings(recipe: Recipe, samples: readonly Sample[]): OpenSpelling[] {
  const records = recordsOf(samples, recipe.variants);
  const open: OpenSpelling[] = [];
  const note = (
    field: string | null,
    setting: OpenSpelling['setting'],
    { ambiguous }: { ambiguous?: string },
  ) => {
    if (ambiguous !== undefined) open.push({ field, setting, example: ambiguous });
  };
  if (!recipe.dateOrder) note(null, 'dateOrder', timeOrderIn(recipe, records));
  for (const [name, field] of Object.entries(recipe.fields)) {
    if ((field.type === 'money' || field.type === 'number') && !field.decimal) {
      note(name, 'decimal', decimalIn([field], records));
    } else if (field.type === 'time' && !field.dateOrder && !recipe.dateOrder) {
      note(name, 'dateOrder', dateOrderIn(field.from, records));
    }
  }
  return open;
}

/** The distinct strings in a column. Numbers and dates that the file itself typed are never in doubt. */
function textsAt(
  from: Field['from'],
  records: readonly RawRecord[],
  matters = (_: string) => true,
): string[] {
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
