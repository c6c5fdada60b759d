import { readBoolean } from '../clean/boolean.ts';
import { canonicalUrl, isOffPlatforms } from '../clean/canonical-url.ts';
import { jsonOf } from '../clean/json.ts';
import { memoized } from '../clean/memo.ts';
import { unwrapMongo } from '../clean/mongo.ts';
import { dateOfParts, firstOfMonth } from '../clean/month.ts';
import { readNumber } from '../clean/number.ts';
import { isRoundedBarcode, isRoundedCode } from '../clean/rounded-code.ts';
import { readStock } from '../clean/stock.ts';
import { cleanText, isCleanAscii, isMissing } from '../clean/text.ts';
import { dateAlone, readTime } from '../clean/time.ts';
import { cleanUrl, isCleanUrl } from '../clean/url.ts';
import type { RawRecord, Value } from '../values.ts';
import { type Flawed, flawed, REASONS } from './flaws.ts';
import { moneyReader } from './money-reader.ts';
import { otherKindTest } from './other-kind.ts';
import { getterFor } from './paths.ts';
import type { Field, Recipe } from './schema.ts';

type FieldReader = (record: RawRecord) => Value | Flawed;

type Context = Partial<Pick<Recipe, 'zone' | 'dateOrder' | 'key' | 'fields'>>;

export function fieldReader(name: string, field: Field, recipe: Context): FieldReader {
  const read = valueReader(name, field, recipe);
  if (!field.required || field.unless === undefined) return read;
  const isOther = otherKindTest(field.unless, recipe.fields?.price);
  return (record) => (isOther(record) ? flawed(name, REASONS.otherKind, record) : read(record));
}

function valueReader(name: string, field: Field, recipe: Context): FieldReader {
  const { type, from, decimal, invert, dateOrder = recipe.dateOrder } = field;
  const isKeyPart = recipe.key?.includes(name) === true;
  if (type === 'money') return moneyReader(name, field, isKeyPart);
  if (type === 'text') return textReader(name, field, isKeyPart);
  if (type === 'json')
    return reading(from, (raw) => (raw === undefined || raw === null || raw === '' ? null : jsonOf(raw)));
  const timeOptions = { zone: recipe.zone, order: dateOrder };
  const read = {
    url: field.canonical ? canonicalUrlOf : urlOf,
    number: (raw: unknown) => readNumber(raw, decimal),
    stock: readStock,
    boolean: readBoolean,
    time: (raw: unknown) => readTime(raw, timeOptions),
  }[type];
  const clean = (raw: unknown) => {
    const value = read(raw);
    if (value === undefined) return flawed(name, REASONS[type], raw);
    return invert && typeof value === 'boolean' ? !value : value;
  };
  if (type !== 'url') return reading(from, clean);
  return reading(from, clean, field.canonical ? (url) => isCleanUrl(url) && isOffPlatforms(url) : isCleanUrl);
}

function textReader(name: string, { from, required }: Field, isKeyPart: boolean): FieldReader {
  const isRounded = name === 'gtin' ? isRoundedBarcode : isRoundedCode;
  // Items are matched by these two. A key keeps what it had, so that stored items stay the same.
  const dropsRounded = (name === 'gtin' || name === 'sku') && !isKeyPart && !required;
  const clean = (raw: unknown) => {
    const text = readText(raw);
    if (text === null) return null;
    if (typeof raw !== 'string' || !isRounded(text)) return text;
    return flawed(name, REASONS.rounded, raw, dropsRounded ? null : text);
  };
  return reading(from, clean, (text) => isCleanAscii(text) && !isRounded(text));
}

/** Reads when a record was scraped, or null where it does not say. */
export function timeReader(recipe: Recipe): FieldReader {
  const { time, timeOfDay, timeMonth, timeDay, zone, dateOrder: order } = recipe;
  if (time === undefined) return () => null;
  const clean = (raw: unknown) => {
    const instant = readTime(raw, { zone, order });
    if (instant !== undefined) return instant;
    return readTime(firstOfMonth(readText(raw) ?? ''), { zone }) ?? flawed('', REASONS.time, raw);
  };
  if (timeOfDay === undefined && timeMonth === undefined) return reading(time, clean);
  const getDate = timeMonth === undefined ? getterFor(time) : partsJoiner(time, timeMonth, timeDay);
  const getClock = timeOfDay === undefined ? undefined : getterFor(timeOfDay);
  const read = reading('joined', clean);
  return (record) => {
    const [raw, clock] = [getDate(record), getClock?.(record)];
    const date = isMissing(clock) ? undefined : dateAlone(readText(raw) ?? '');
    return read({ joined: date ? `${date} ${readText(clock)}` : raw });
  };
}

/** Parts that make no date come out as they are, for the problem to show. */
function partsJoiner(year: Field['from'], month: string, day?: string): (record: RawRecord) => string | null {
  const getters = [year, month, ...(day === undefined ? [] : [day])].map(getterFor);
  const join = memoized((cells) => {
    const [year = '', month = '', day] = cells.split(' | ');
    return (
      dateOfParts(year, month, day || undefined) ?? `year ${year}, month ${month}${day ? `, day ${day}` : ''}`
    );
  });
  return (record) => {
    const cells = getters.map((get) => readText(get(record)));
    return cells.every(isMissing) ? null : join(cells.join(' | '));
  };
}

/** `isClean` lets text through that needs no work, which is quicker than looking it up. */
function reading(
  from: Field['from'],
  clean: (raw: unknown) => Value | Flawed,
  isClean?: (text: string) => boolean,
): FieldReader {
  const get = getterFor(from);
  const cleanString = memoized(clean);
  // A snapshot's time or a shop's name repeats from one record to the next, and comparing is cheaper than hashing.
  let lastRaw: unknown;
  let last = clean(lastRaw);
  return (record) => {
    const raw = get(record);
    if (typeof raw !== 'string') return clean(raw);
    if (isClean?.(raw)) return raw;
    if (raw !== lastRaw) last = cleanString(raw);
    lastRaw = raw;
    return last;
  };
}

export function readText(raw: unknown): string | null {
  if (typeof raw === 'string') return cleanText(raw) || null;
  if (raw === null || raw === undefined || Number.isNaN(raw)) return null;
  if (typeof raw !== 'object') return String(raw);
  if (raw instanceof Date) return raw.toJSON();
  if (!Array.isArray(raw)) return Object.keys(raw).length > 0 ? jsonOf(raw) : null;
  const parts = raw.map((part) => readText(unwrapMongo(part)));
  return parts.filter((part) => part !== null).join(', ') || null;
}

/** Takes the first URL of a list, such as a product's images. */
function urlOf(raw: unknown): string | null | undefined {
  if (isMissing(raw)) return null;
  if (Array.isArray(raw)) return urlOf(raw.find((part) => !isMissing(part)));
  return typeof raw === 'string' ? cleanUrl(raw) : undefined;
}

function canonicalUrlOf(raw: unknown): string | null | undefined {
  const url = urlOf(raw);
  return url && canonicalUrl(url);
}
