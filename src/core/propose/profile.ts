import { isMissing } from '../clean/text.ts';
import { readText } from '../recipe/field-reader.ts';
import { getterFor, isObject, variantsOf } from '../recipe/paths.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Field } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { labelOf } from './labels.ts';
import { spreadOf } from './stats.ts';

const RECORDS_PROFILED = 300;
/** A field with fewer values than this in the sample is looked for in every record. */
const ENOUGH_VALUES = 20;

export type Paths = NonNullable<Field['from']>;

/** What one place in the records holds. */
export interface Profile {
  path: string;
  from: Paths;
  /** The words of its path. */
  label: string;
  /** Its values in a sample of records that all profiles share, with null where it is empty. */
  cells: unknown[];
  /** The share of records that fill it. */
  filled: number;
  /** A sample of its values. */
  values: unknown[];
  /** Those of the values that are not objects or lists of them, as a text field reads them. */
  texts: string[];
  /** How many of the texts differ. */
  distinct: number;
}

/** The records as a recipe's paths see them: one for each variant. */
export function recordsOf(samples: readonly Sample[], variants?: string): RawRecord[] {
  const records = ([] as RawRecord[]).concat(...samples.map((sample) => sample.records));
  return variants === undefined ? records : records.flatMap(variantsOf(variants));
}

export function profilesOf(
  leaves: readonly { path: string; from: Paths }[],
  records: readonly RawRecord[],
): Profile[] {
  const spread = spreadOf(records, RECORDS_PROFILED);
  return leaves.map(({ path, from }) => {
    const get = getterFor(from);
    const cells = spread.map((record) => get(record)).map((value) => (isFilled(value) ? value : null));
    const found = cells.filter(isFilled);
    const values =
      found.length < ENOUGH_VALUES ? [...spreadOf(valuesAt(from, records), RECORDS_PROFILED)] : found;
    const texts = values.flatMap(textsOf);
    const filled = found.length / spread.length || 0;
    return { path, from, label: labelOf(path), cells, filled, values, texts, distinct: new Set(texts).size };
  });
}

/** Every value that the records hold at a path. */
export function valuesAt(from: Field['from'], records: readonly RawRecord[]): unknown[] {
  const get = getterFor(from);
  return records.map((record) => get(record)).filter(isFilled);
}

export function alternativesOf(...paths: (Paths | undefined)[]): string[] {
  return [...new Set(paths.flatMap((from) => from ?? []))];
}

/** Alternatives in their shortest spelling. */
export function either(...paths: Field['from'][]): Paths {
  const [first, ...rest] = alternativesOf(...paths);
  return first !== undefined && rest.length === 0 ? first : alternativesOf(...paths);
}

function textsOf(value: unknown): string[] {
  const parts = Array.isArray(value) ? value : [value];
  if (parts.some((part) => isObject(part) || Array.isArray(part))) return [];
  return [readText(parts.every((part) => /^(https?:)?\/\//.test(String(part))) ? parts[0] : value) ?? ''];
}

function isFilled(value: unknown): boolean {
  return isObject(value) ? Object.keys(value).length > 0 : !isMissing(value);
}
