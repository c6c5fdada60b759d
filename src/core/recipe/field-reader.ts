import { readBoolean } from '../clean/boolean.ts';
import { jsonOf } from '../clean/json.ts';
import { memoized } from '../clean/memo.ts';
import { unwrapMongo } from '../clean/mongo.ts';
import { readNumber } from '../clean/number.ts';
import { readStock } from '../clean/stock.ts';
import { cleanText, isCleanAscii, isMissing } from '../clean/text.ts';
import { dateAlone, readTime } from '../clean/time.ts';
import { cleanUrl, isCleanUrl } from '../clean/url.ts';
import type { RawRecord, Value } from '../values.ts';
import { type Flawed, flawed, REASONS } from './flaws.ts';
import { moneyReader } from './money-reader.ts';
import { getterFor } from './paths.ts';
import type { Field, Recipe } from './schema.ts';

type FieldReader = (record: RawRecord) => Value | Flawed;

export function fieldReader(
  name: string,
  field: Field,
  recipe: Pick<Recipe, 'zone' | 'dateOrder'>,
): FieldReader {
  const { type, from, decimal, invert, dateOrder = recipe.dateOrder } = field;
  if (type === 'money') return moneyReader(name, field);
  if (type === 'text') return reading(from, textOf, isCleanAscii);
  if (type === 'json')
    return reading(from, (raw) => (raw === undefined || raw === null || raw === '' ? null : jsonOf(raw)));
  const timeOptions = { zone: recipe.zone, order: dateOrder };
  const read = {
    url: urlOf,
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
  return reading(from, clean, type === 'url' ? isCleanUrl : undefined);
}

/** Reads when a record was scraped, or null where it does not say. */
export function timeReader(recipe: Recipe): FieldReader {
  const { time, timeOfDay } = recipe;
  if (time === undefined) return () => null;
  const read = fieldReader('', { from: time, type: 'time' }, recipe);
  if (timeOfDay === undefined) return read;
  const [getDate, getClock] = [getterFor(time), getterFor(timeOfDay)];
  const readJoined = fieldReader('', { from: 'joined', type: 'time' }, recipe);
  return (record) => {
    const [date, clock] = [dateAlone(textOf(getDate(record)) ?? ''), getClock(record)];
    return date && !isMissing(clock) ? readJoined({ joined: `${date} ${textOf(clock)}` }) : read(record);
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

export function textOf(raw: unknown): string | null {
  if (typeof raw === 'string') return cleanText(raw) || null;
  if (raw === null || raw === undefined || Number.isNaN(raw)) return null;
  if (typeof raw !== 'object') return String(raw);
  if (raw instanceof Date) return raw.toJSON();
  if (!Array.isArray(raw)) return Object.keys(raw).length > 0 ? jsonOf(raw) : null;
  const parts = raw.map((part) => textOf(unwrapMongo(part)));
  return parts.filter((part) => part !== null).join(', ') || null;
}

/** Of a list, such as a product's images, the first. */
function urlOf(raw: unknown): string | null | undefined {
  if (isMissing(raw)) return null;
  if (Array.isArray(raw)) return urlOf(raw.find((part) => !isMissing(part)));
  return typeof raw === 'string' ? cleanUrl(raw) : undefined;
}
