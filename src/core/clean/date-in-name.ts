import { DAY } from '../days.ts';
import type { DateOrder } from '../recipe/schema.ts';
import { type Readings, readingsOf, timeOfDay } from './calendar.ts';
import {
  FULL_DATES,
  fullDates,
  PERIODS,
  POSSIBLE_DATES,
  SHORT_DATES,
  type Spelling,
  YEAR,
  YEARLESS_DAYS,
} from './date-spellings.ts';
import { simplified } from './text.ts';
import { foldCase } from './words.ts';

/** What may follow a date, unless it is a second date. */
const CLOCK =
  /^(?:[ _]at[ _]|[t_ /.-]{0,3})(?!20\d\d[-_.]?[01]\d[-_.]?[0-3]\d)(\d\d?(?=[:.]\d\d)|\d\d)[-_:.h]?(\d\d)(?:[-_:.m]?(\d\d)(?:[.,-]?(\d{3,9}))?)?(?!\d)(?: ?([ap])m\b)?(z(?![a-z])|utc|\+\d\d[-_:]?\d\d)?/;
const HOUR_ALONE = /^(?:t|\/hour=|[_ -](?=\d\dh))(\d\d)(?!\d)/;
/** Seconds or milliseconds, from 2014 to 2033. */
const EPOCH = /(?<![\da-z])(?<!(?:\bid|_id|sku|item|product|order)[-_=]?)(1[4-9]\d{8})(\d{3})?(?![\da-z])/;
/** Hashes and UUIDs, whose digits spell a date now and then. */
const IDS =
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?<![\da-z])(?=\d*[a-f]+\d+[a-f])[\da-f]{12,}|(?<![a-z])(?:id|sku)[-_=]?\d+(?![-\d])/g;
const COUNTERS = /(?<![a-z])(?:page|part|chunk|batch|top|seite|pagina)[-_= ]?\d{1,5}(?![-_.]?\d)|\(\d+\)/g;
const LONE_YEAR = new RegExp(String.raw`(?<!\d)${YEAR}(?!\d)`);
const RECENT = 12 * 366 * DAY;
const FORMAT_1_DATES = fullDates((parts) =>
  parts.every(({ length }) => length <= 10) ? readingsOf(parts.join(' ')) : undefined,
);

export interface WrittenDate {
  /** As the name has it, in lower case. */
  written: string;
  /** Its first day in each order of day, month and year that can be right. */
  readings: Readings;
  /** Such as `14:30:00+02:00`, or empty. */
  clock: string;
  /** How many days it covers: more than one for a week or a month. */
  days: number;
  /** It lacks a year, or may be no date at all. */
  isGuess: boolean;
}

/** The date in a file's name or, failing that, in the folders above it. `latest` is the last time that it can mean. */
export function dateInName(path: string, latest: number): WrittenDate | undefined {
  const names = endingsOf(path);
  const wordy = names.map((name) => name.replace(COUNTERS, '#'));
  const isPast = (day: number) => day <= latest;
  const isRecent = (day: number) => isPast(day) && day > latest - RECENT;
  const year = Number(LONE_YEAR.exec(wordy.at(-1) ?? '')?.[0]);
  const thisYear = new Date(latest).getUTCFullYear();
  const guess = (name: string) =>
    (year ? [year] : [thisYear, thisYear - 1])
      .map((one) => findIn(name, POSSIBLE_DATES, isPast, one))
      .find(Boolean);

  const sure =
    first(names, (name, index) => {
      const full = findIn(name, FULL_DATES, isPast) ?? findIn(name, FULL_DATES) ?? epochIn(name);
      return full ?? findIn(wordy[index] ?? '', SHORT_DATES, isRecent);
    }) ??
    (year ? findIn(wordy[0]?.replace(LONE_YEAR, '#') ?? '', YEARLESS_DAYS, isPast, year) : undefined) ??
    first(wordy, (name) => findIn(name, PERIODS, isRecent));
  const possible = sure ? undefined : first(wordy, guess);
  return sure ?? (possible && { ...possible, isGuess: true });
}

/** The date that format 1 found in a name. Its imports stored none, so they are still dated by this. */
export function format1DateIn(path: string): string | undefined {
  const date = first(endingsOf(path), (name) => findIn(name, FORMAT_1_DATES) ?? epochIn(name));
  return date && spellDate(date);
}

/** A date as text for `readTime`: the day in one order, or else as it is written, for a recipe to settle. */
export function spellDate(
  date: WrittenDate,
  order = ordersOf(date).length === 1 ? ordersOf(date)[0] : undefined,
): string {
  const day = order && date.readings[order];
  const digits = date.written.match(/\d+/g) ?? [];
  const [, ...runTogether] = /^(\d\d)(\d\d)(\d+)$/.exec(digits[0] ?? '') ?? [];
  const text =
    day === undefined
      ? (digits.length === 3 ? digits : runTogether).join('/')
      : new Date(day).toISOString().slice(0, 10);
  return `${text} ${date.clock}`.trim();
}

/** An order for each day that the date can mean. */
export function ordersOf({ readings }: WrittenDate): DateOrder[] {
  const orders = (['dmy', 'mdy', 'ymd'] as const).filter((order) => readings[order] !== undefined);
  return orders.filter((order) => orders.find((other) => readings[other] === readings[order]) === order);
}

/** The name, the name with its folder, and so on up. */
function endingsOf(path: string): string[] {
  const segments = foldCase(simplified(path)).replace(IDS, '#').split(/[/\\]/);
  return segments.map((_, index) => segments.slice(-index - 1).join('/'));
}

function first<Found>(names: string[], find: (name: string, index: number) => Found | undefined) {
  for (const [index, name] of names.entries()) {
    const found = find(name, index);
    if (found) return found;
  }
  return undefined;
}

function findIn(
  name: string,
  spellings: readonly Spelling[],
  canBe = (_day: number) => true,
  year = 0,
): WrittenDate | undefined {
  for (const { pattern, read, days } of spellings) {
    for (const match of name.matchAll(pattern)) {
      const possible = Object.entries(read(match.slice(1), year) ?? {}).filter(
        ([, day]) => day !== undefined && canBe(day),
      );
      if (possible.length === 0) continue;
      const clock = days === 1 ? clockAt(name.slice(match.index + match[0].length)) : '';
      return { written: match[0], readings: Object.fromEntries(possible), clock, days, isGuess: false };
    }
  }
  return undefined;
}

function epochIn(name: string): WrittenDate | undefined {
  const [written, seconds, milliseconds = 0] = EPOCH.exec(name) ?? [];
  if (!written) return undefined;
  const time = Number(seconds) * 1000 + Number(milliseconds);
  const day = time - (time % DAY);
  const clock = new Date(time).toISOString().slice(11);
  return { written, readings: { dmy: day, mdy: day }, clock, days: 1, isGuess: false };
}

function clockAt(rest: string): string {
  const [, hour, minute = '00', second = '00', fraction, half, zone = ''] =
    CLOCK.exec(rest) ?? HOUR_ALONE.exec(rest) ?? [];
  const hours = half ? String((Number(hour) % 12) + (half === 'p' ? 12 : 0)) : hour;
  if (hours === undefined || timeOfDay(hours, minute, second) === undefined) return '';
  const offset = zone.startsWith('+') ? zone.replace(/[-_]/, ':') : zone && 'Z';
  return `${hours.padStart(2, '0')}:${minute}:${second}${fraction ? `.${fraction}` : ''}${offset}`;
}
