import { memoized } from '../clean/memo.ts';
import { hostOf } from '../clean/url.ts';
import { LarderError } from '../errors.ts';
import type { LookupTable } from '../lookups/table.ts';
import { plainText, type RawRecord, type Value } from '../values.ts';
import { identityComputer } from './computed-identity.ts';
import { fieldReader, readText, timeReader } from './field-reader.ts';
import { amountCompleters } from './file-amounts.ts';
import { siteOf, sourceSetFor, timeOfFile } from './file-place.ts';
import { flawOf, REASONS } from './flaws.ts';
import { computedFieldsOf } from './formulas.ts';
import { keyReader } from './key.ts';
import { getterFor, variantsOf } from './paths.ts';
import type { FileContext, Flaw, Reading, Rejection } from './reading.ts';
import type { Recipe } from './schema.ts';

const NO_FLAWS: readonly Flaw[] = [];

interface FileFacts {
  setSource: string | null;
  fallbackSource: string;
  isTimeSet: boolean;
  time: () => number;
  latest: number;
  completers: ReturnType<typeof amountCompleters>;
}

export interface ReadingContext extends FileContext {
  /** The user's own tables. Without them, a field that depends on a lookup is empty. */
  lookups?: readonly LookupTable[];
}

/** Reads records by a recipe: one result for a record, or for each of its variants. Files share its caches. */
export function recordReader(
  recipe: Recipe,
): (file: ReadingContext) => (record: RawRecord) => (Reading | Rejection)[] {
  const readers = new Map<ReadingContext['lookups'], ReturnType<typeof itemReader>>();
  const expand = recipe.variants === undefined ? undefined : variantsOf(recipe.variants);
  return (file) => {
    const readItem = readers.get(file.lookups) ?? itemReader(recipe, file.lookups);
    readers.set(file.lookups, readItem);
    const facts = factsOf(file, recipe);
    if (!expand) return (record) => [readItem(record, facts)];
    return (record) => expand(record).map((variant) => readItem(variant, facts));
  };
}

function itemReader(
  recipe: Recipe,
  lookups: ReadingContext['lookups'],
): (record: RawRecord, file: FileFacts) => Reading | Rejection {
  const scraped = Object.entries(recipe.fields).flatMap(([name, field], index) =>
    field.formula === undefined ? { name, index, field, read: fieldReader(name, field, recipe) } : [],
  );
  const amounts = scraped.flatMap(({ index, field }) => (field.type === 'money' ? index : []));
  const computed = computedFieldsOf(recipe, lookups);
  const computeIdentity = identityComputer(recipe, computed);
  const blank: Value[] = Object.keys(recipe.fields).map(() => null);
  const keyOf = keyReader(recipe);
  const givenKeyOf = recipe.keyFrom === undefined ? undefined : getterFor(recipe.keyFrom);
  const sourceOf = sourceReader(recipe);
  const timeOf = timeReader(recipe);

  return (raw, file) => {
    const values = blank.slice();
    let flaws = NO_FLAWS;
    let lacking: Flaw | undefined;
    for (const { name, index, field, read } of scraped) {
      const result = read(raw);
      if (typeof result !== 'object') values[index] = result;
      else if (result) {
        values[index] = result.value;
        flaws = [...flaws, result.flaw];
      }
      if (field.required && values[index] === null)
        lacking ??= result && typeof result === 'object' ? result.flaw : flawOf(name, REASONS.required, raw);
    }
    const identity = computeIdentity?.(raw, values);
    const record = identity?.record ?? raw;
    lacking ??= identity?.flaw;
    const givenKey = givenKeyOf?.(raw);
    const key = givenKey && typeof givenKey === 'string' ? givenKey : keyOf(values);
    const stated = file.isTimeSet ? null : timeOf(record);
    const named = file.setSource ?? sourceOf(record, values) ?? undefined;
    const isTimeFlawed = typeof stated === 'object' && stated !== null;
    if (lacking || key === null || isTimeFlawed) {
      const flaw =
        key !== null && isTimeFlawed ? { ...stated.flaw, field: null } : flawOf(null, REASONS.noKey, record);
      const time = typeof stated === 'number' && stated <= file.latest ? stated : undefined;
      return { rejected: lacking ?? flaw, place: { source: named, time } };
    }
    const time = Number(stated ?? file.time());
    if (time > file.latest) {
      const text = `${key}: ${plainText(time, 'time')}`;
      return { rejected: flawOf(null, REASONS.future, text), place: { source: named } };
    }
    const source = named ?? file.fallbackSource;
    for (const index of amounts) file.completers[index]?.(values, source, flaws);
    for (const { name, index, isUnknown, compute } of computed) {
      const result = compute(values);
      const failed = typeof result === 'object' ? result : null;
      values[index] = typeof result === 'object' ? (result?.value ?? null) : result;
      if (values[index] === null && !isUnknown && recipe.fields[name]?.required)
        return {
          rejected: failed?.flaw ?? flawOf(name, REASONS.required, raw),
          place: { source: named, time },
        };
      if (failed) flaws = [...flaws, failed.flaw];
      file.completers[index]?.(values, source, flaws);
    }
    return { source, key, time, values, flaws };
  };
}

function sourceReader({
  source,
  fields,
  key,
}: Recipe): (record: RawRecord, values: Value[]) => string | null {
  const urlField = fields.url ? 'url' : key.find((name) => fields[name]?.type === 'url');
  const urlIndex = Object.keys(fields).indexOf(urlField ?? '');
  const hostIn = hostFinder();
  const host = (_: RawRecord, values: Value[]) => {
    const url = urlIndex < 0 ? null : values[urlIndex];
    return typeof url === 'string' ? hostIn(url) : null;
  };
  if (!source || !('from' in source)) return host;
  const get = getterFor(source.from);
  const siteIn = memoized(siteOf);
  return (record, values) => {
    const raw = get(record);
    return (typeof raw === 'string' ? siteIn(raw) : readText(raw)) ?? host(record, values);
  };
}

/** A file's addresses are nearly all on one site, so the last origin is tried first. */
function hostFinder(): (url: string) => string | null {
  const hostOfOrigin = memoized(hostOf);
  let origin = '';
  let host: string | null = null;
  return (url) => {
    const next = url.slice(0, url.indexOf('/', 'https://'.length) + 1) || url;
    if (next !== origin) host = hostOfOrigin(next);
    origin = next;
    return host;
  };
}

function factsOf(file: FileContext, recipe: Recipe): FileFacts {
  const time = timeOfFile(file, recipe);
  return {
    setSource: sourceSetFor(file, recipe),
    fallbackSource: file.fallbackSource,
    isTimeSet: file.time !== undefined,
    time: () => {
      if (time !== undefined) return time;
      throw new LarderError(
        `The date of "${file.name}" could have the day or the month first. ` +
          `Set the recipe's dateOrder to "dmy" or "mdy".`,
      );
    },
    latest: file.latest ?? Infinity,
    completers: amountCompleters(recipe, file),
  };
}
