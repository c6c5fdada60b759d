import type { DateOrder } from '../recipe/schema.ts';
import { dayOf, isAmbiguous, type Readings, readingsOf, startOfDay, timeOfDay } from './calendar.ts';
import { unwrapMongo } from './mongo.ts';
import { expanded, shifted } from './numeral.ts';
import { isMissing, simplified } from './text.ts';
import { foldCase } from './words.ts';
import { instantOf } from './zone.ts';

export interface TimeOptions {
  /** The zone for a time that states none. UTC by default. */
  zone?: string;
  order?: DateOrder;
}

const MAX_CELL_LENGTH = 120;
const ISO =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T _](\d\d)(?:[:-](\d\d)(?:[:-](\d\d)(?:[.,](\d+))?)?)? ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/;
const COMPACT =
  /^((?:19|20)\d\d)(\d\d)(\d\d)(?:[T _-]?(\d\d):?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?(Z|[+-]\d\d(?::?\d\d)?)?)?$/;
const CLOCK = new RegExp(
  [
    '(?<early>上午|下午|午前|午後|오전|오후)? ?',
    String.raw`(?<!\d)(?<hour>\d\d?)(?:(?::|h|[時时点시] ?|(?<=\d{4},? (?:klo? )?\d\d?)\.)(?<minute>\d\d?)|(?= ?[ap]\.?m))`,
    String.raw`(?:(?:[:.]|[分분] ?)(?<second>\d\d?)(?:[.,](?<fraction>\d+))?)?[分분秒초]?`,
    String.raw`(?: ?(?<late>[ap])\.? ?m\b\.?)?(?: uhr| h\b)?`,
    String.raw`(?: ?(?<stated>(?:gmt|utc)? ?[+-]\d\d?(?::?\d\d)?(?!\d)|z\b|[a-z]{2,4}\b(?= \d{4}$| \(|$)))?`,
  ].join(''),
  'u',
);

/** Epoch milliseconds. Null where the value is empty, and undefined where it is not certainly one instant. */
export function readTime(raw: unknown, options: TimeOptions = {}): number | null | undefined {
  if (typeof raw === 'string') return fromStandard(ISO.exec(raw), options) ?? fromText(raw, options);
  if (isMissing(raw)) return null;
  if (typeof raw === 'number' || typeof raw === 'bigint') return fromText(String(raw), options);
  if (Array.isArray(raw)) return raw.length === 1 ? readTime(raw[0], options) : undefined;
  const date = unwrapMongo(raw);
  if (date instanceof Date) return Number.isNaN(date.getTime()) ? undefined : date.getTime();
  return date === raw ? undefined : readTime(date, options);
}

/** A date as people write it, less the midnight that some programs add. Undefined if it has a time of day. */
export function dateAlone(text: string): string | undefined {
  const date = text.replace(/[T ]0?0:00(?::00(?:\.0+)?)?Z?$/, '');
  return /:|^\d{9}|^\d{5}(?!\d)/.test(date) ? undefined : date;
}

/** The order of day and month in a column, or else a date whose meaning only the user can know. */
export function inferDateOrder(texts: Iterable<string>): { order?: DateOrder; ambiguous?: string } {
  const proven = new Set<DateOrder>();
  let ambiguous: string | undefined;
  for (const text of new Set(texts)) {
    const readings = text.length > MAX_CELL_LENGTH ? undefined : spelledOut(simplified(text))?.readings;
    if (!readings || readings.dmy === readings.mdy) continue;
    if (isAmbiguous(readings)) ambiguous ??= text;
    else proven.add(readings.dmy === undefined ? 'mdy' : 'dmy');
  }
  const [order] = proven;
  if (proven.size === 1) return { order };
  if (ambiguous === undefined) return {};
  // No country writes the month first with dots.
  return !order && /\d\. ?\d\d?\. ?\d/.test(ambiguous) ? { order: 'dmy' } : { ambiguous };
}

function fromText(raw: string, options: TimeOptions): number | null | undefined {
  if (isMissing(raw)) return null;
  const text = simplified(raw);
  if (text.length > MAX_CELL_LENGTH) return undefined;
  const standard = ISO.exec(text) ?? COMPACT.exec(text);
  const instant = fromStandard(standard, options) ?? fromEpoch(text) ?? fromSerial(text, options);
  if (standard || instant !== undefined) return instant;
  const spelled = spelledOut(text);
  const day = spelled && dayOf(spelled.readings, options.order);
  return spelled && day !== undefined
    ? instantOf(day + spelled.time, spelled.stated, options.zone)
    : undefined;
}

function fromStandard(match: RegExpExecArray | null, { zone }: TimeOptions): number | undefined {
  if (!match) return undefined;
  const day = startOfDay([Number(match[1]), Number(match[2]), Number(match[3])]);
  const time = timeOfDay(match[4], match[5], match[6], match[7]);
  return day === undefined || time === undefined ? undefined : instantOf(day + time, match[8], zone);
}

/** Seconds, or their thousandths down to nanoseconds. Between 1980 and 2060, the size tells which. */
function fromEpoch(text: string): number | undefined {
  const count = expanded(text.replace(/^\/Date\((\d+)(?:[+-]\d{4})?\)\/$/, '$1'));
  if (!count || count.startsWith('-')) return undefined;
  return [3, 0, -3, -6]
    .map((places) => Number.parseInt(shifted(count, places), 10))
    .find((time) => time >= Date.UTC(1980, 0) && time < Date.UTC(2060, 0));
}

/** A spreadsheet's count of days, which shows once a cell has lost its date format. */
function fromSerial(text: string, { zone }: TimeOptions): number | undefined {
  if (!/^[3-5]\d{4}(?:[.,]\d+)?$/.test(text)) return undefined;
  const seconds = Math.round(Number(text.replace(',', '.')) * 86_400);
  return instantOf(Date.UTC(1899, 11, 30) + seconds * 1000, undefined, zone);
}

/** A date and time as people write them: the clock is cut out, and what remains must be a date. */
function spelledOut(plain: string): { readings: Readings; time: number; stated?: string } | undefined {
  const text = foldCase(plain).replace(/(?<=[+-]\d\d:?\d\d)(?: [a-z]{3,4}|\[[\w/]+\])$/, '');
  const clock = CLOCK.exec(text);
  const { early, hour, minute, second, fraction, late, stated } = clock?.groups ?? {};
  const readings = readingsOf((clock ? text.replace(clock[0], ' ') : text).replace(/\([^()]*\)/g, ' '));
  const half = late ?? (early && (/[下後후]/.test(early) ? 'p' : 'a'));
  if (half === 'a' && Number(hour) > 12) return undefined;
  const time = timeOfDay(
    half ? String((Number(hour) % 12) + (half === 'p' ? 12 : 0)) : hour,
    minute,
    second,
    fraction,
  );
  if (!readings || time === undefined || Number(hour) > 24) return undefined;
  // RFC 2822 defines CST, which elsewhere may be China's.
  return { readings, time, stated: stated === 'cst' && /^\w{3}, \d/.test(text) ? '-06' : stated?.trim() };
}
