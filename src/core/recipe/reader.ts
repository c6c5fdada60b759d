import { memoized } from '../clean/memo.ts';
import { hostOf } from '../clean/url.ts';
import { LarderError } from '../errors.ts';
import { plainText, type RawRecord, type Value } from '../values.ts';
import { fieldReader, readText, timeReader } from './field-reader.ts';
import { amountCompleter } from './file-amounts.ts';
import { siteOf, sourceSetFor, timeOfFile } from './file-place.ts';
import { flawOf, REASONS } from './flaws.ts';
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
  completeAmounts: ReturnType<typeof amountCompleter>;
}

/** Reads records by a recipe: one result for a record, or for each of its variants. Files share its caches. */
export function recordReader(
  recipe: Recipe,
): (file: FileContext) => (record: RawRecord) => (Reading | Rejection)[] {
  const readItem = itemReader(recipe);
  const expand = recipe.variants === undefined ? undefined : variantsOf(recipe.variants);
  return (file) => {
    const facts = factsOf(file, recipe);
    if (!expand) return (record) => [readItem(record, facts)];
    return (record) => expand(record).map((variant) => readItem(variant, facts));
  };
}

function itemReader(recipe: Recipe): (record: RawRecord, file: FileFacts) => Reading | Rejection {
  const fields = Object.entries(recipe.fields).map(([name, field], index) => ({
    name,
    index,
    required: field.required,
    read: fieldReader(name, field, recipe),
  }));
  const blank: Value[] = fields.map(() => null);
  const keyOf = keyReader(recipe);
  const sourceOf = sourceReader(recipe);
  const timeOf = timeReader(recipe);

  return (record, file) => {
    const values = blank.slice();
    let flaws = NO_FLAWS;
    let lacking: Flaw | undefined;
    for (const { name, index, required, read } of fields) {
      const result = read(record);
      if (typeof result !== 'object') values[index] = result;
      else if (result) {
        values[index] = result.value;
        flaws = [...flaws, result.flaw];
      }
      if (required && values[index] === null)
        lacking ??=
          result && typeof result === 'object' ? result.flaw : flawOf(name, REASONS.required, record);
    }
    const key = keyOf(values);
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
    file.completeAmounts(values, source, flaws);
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
    completeAmounts: amountCompleter(recipe, file),
  };
}
