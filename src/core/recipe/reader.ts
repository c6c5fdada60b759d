import { memoized } from '../clean/memo.ts';
import { cleanText } from '../clean/text.ts';
import { timeInName } from '../clean/time.ts';
import { hostOf } from '../clean/url.ts';
import { LarderError } from '../errors.ts';
import type { RawRecord, Value } from '../values.ts';
import { fieldReader, textOf, timeReader } from './field-reader.ts';
import { flawOf, REASONS } from './flaws.ts';
import { keyReader } from './key.ts';
import { getterFor, variantsOf } from './paths.ts';
import type { FileContext, Flaw, Place, Reading, Rejection } from './reading.ts';
import type { Recipe } from './schema.ts';

const NO_FLAWS: readonly Flaw[] = [];

/** What a file says about those of its records that do not say it themselves. */
interface FileFacts {
  namedSource: string | null;
  fallbackSource: string;
  time: () => number;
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
    const stated = timeOf(record);
    const source = file.namedSource ?? sourceOf(record, values) ?? undefined;
    const isTimeFlawed = typeof stated === 'object' && stated !== null;
    if (lacking || key === null || isTimeFlawed) {
      const flaw =
        key !== null && isTimeFlawed ? { ...stated.flaw, field: null } : flawOf(null, REASONS.noKey, record);
      return {
        rejected: lacking ?? flaw,
        place: { source, time: typeof stated === 'number' ? stated : undefined },
      };
    }
    return { source: source ?? file.fallbackSource, key, time: Number(stated ?? file.time()), values, flaws };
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
    return (typeof raw === 'string' ? siteIn(raw) : textOf(raw)) ?? host(record, values);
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

/** A site given as an address is its host, so that it matches the source of records that only have a URL. */
function siteOf(text: string): string | null {
  const name = cleanText(text);
  return hostOf(/^www\.\S+$/i.test(name) ? `//${name}` : name) ?? (name || null);
}

/** Where the records of a file belong if none of them can be read. */
export function placeOf(file: FileContext, recipe: Recipe): Place {
  return {
    source: sourceNamedBy(recipe, file.name) ?? file.fallbackSource,
    time: timeInName(file.name, { zone: recipe.zone, order: recipe.dateOrder }) ?? file.modified,
  };
}

function factsOf(file: FileContext, recipe: Recipe): FileFacts {
  const named = timeInName(file.name, { zone: recipe.zone, order: recipe.dateOrder });
  return {
    namedSource: sourceNamedBy(recipe, file.name),
    fallbackSource: file.fallbackSource,
    time: () => {
      if (named !== undefined) return named ?? file.modified;
      throw new LarderError(
        `The date in the name of "${file.name}" could have the day or the month first. ` +
          `Set the recipe's dateOrder to "dmy" or "mdy".`,
      );
    },
  };
}

/** A pattern names the source by its first group, or by all that it matches. */
function sourceNamedBy({ source }: Recipe, fileName: string): string | null {
  if (!source || 'from' in source) return null;
  if ('constant' in source) return source.constant;
  const match = new RegExp(source.fileName).exec(fileName);
  return match && siteOf(match[1] ?? match[0]);
}
