import { dayOf, isAmbiguous, numericReadings, type Readings, readingsOf, timeOfDay } from './calendar.ts';
import { simplified } from './text.ts';
import type { TimeOptions } from './time.ts';
import { fold } from './words.ts';
import { instantOf } from './zone.ts';

const YEAR = String.raw`(?:199|20[0-6])\d`;
const NAMED_MONTH = String.raw`(?<!\p{L})\p{L}{3,10}`;
const numeric = (parts: string[]) => numericReadings(parts);
const named = (parts: string[]) => readingsOf(parts.join(' '));

/** Ways to put a date in a name, the surest first. */
const SPELLINGS: [RegExp, (parts: string[]) => Readings | undefined][] = (
  [
    [
      String.raw`(${YEAR})(?:[-_./ ]|[年년] ?|/month=)(\d\d?)(?:[-_./ ]|[月월] ?|/day=)(\d\d?)(?!\d)[日일]?`,
      numeric,
    ],
    [String.raw`(${YEAR})(\d\d)(\d\d)(?=(?:[0-2]\d(?:[0-5]\d){0,2}(?:\d{3})?)?(?!\d))`, numeric],
    [String.raw`(\d\d?)[-_./ ](\d\d?)[-_./ ](${YEAR})(?!\d)`, numeric],
    [String.raw`(\d\d?)(?:st|nd|rd|th)?[-_. ]{0,2}(${NAMED_MONTH})[-_., ]{0,2}(${YEAR})(?!\d)`, named],
    [String.raw`(${NAMED_MONTH})[-_. ]?(\d\d?)(?:st|nd|rd|th)?[-_., ]{1,2}(${YEAR})(?!\d)`, named],
    [String.raw`(${YEAR})[-_./ ]?(${NAMED_MONTH})[-_./ ]?(\d\d?)(?!\d)`, named],
    [String.raw`(?<!\p{L})(\d\d)(\d\d)(${YEAR})(?![\d\p{L}])`, numeric],
  ] as const
).map(([pattern, read]) => [new RegExp(String.raw`(?<!\d)${pattern}`, 'gu'), read]);

/** What may follow a date, unless it is a second date. */
const CLOCK =
  /^(?:[ _]at[ _]|[t_ /.-]{0,3})(?!20\d\d[-_.]?[01]\d[-_.]?[0-3]\d)(\d\d?(?=[:.]\d\d)|\d\d)[-_:.h]?(\d\d)(?:[-_:.m]?(\d\d)(?:[.,-]?(\d{3,9}))?)?(?!\d)(?: ?([ap])m\b)?(z(?![a-z])|utc|\+\d\d[-_:]?\d\d)?/;
const HOUR_ALONE = /^(?:t|\/hour=|[_ -](?=\d\dh))(\d\d)(?!\d)/;
/** Seconds or milliseconds, from 2014 to 2033. */
const EPOCH = /(?<![\da-z])(?<!(?:\bid|_id|sku|item|product|order)[-_=]?)(1[4-9]\d{8})(\d{3})?(?![\da-z])/;
/** Hashes and UUIDs, whose digits spell a date now and then. */
const IDS =
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?<![\da-z])(?=\d*[a-f]+\d+[a-f])[\da-f]{12,}|(?<![a-z])(?:id|sku)[-_=]?\d+(?![-\d])/g;

/**
 * The time in a file's name or, failing that, in the folders above it.
 * Null where there is none, and undefined where its day and month could be either way round.
 */
export function timeInName(fileName: string, options: TimeOptions = {}): number | null | undefined {
  const segments = fold(simplified(fileName)).replace(IDS, '#').split(/[/\\]/);
  for (let count = 1; count <= segments.length; count++) {
    const time = timeIn(segments.slice(-count).join('/'), options);
    if (time !== null) return time;
  }
  return null;
}

function timeIn(name: string, { zone, order }: TimeOptions): number | null | undefined {
  for (const [pattern, read] of SPELLINGS) {
    for (const match of name.matchAll(pattern)) {
      const readings = read(match.slice(1));
      if (!readings) continue;
      const day = dayOf(readings, isAmbiguous(readings) ? order : undefined);
      if (day !== undefined) return withClock(day, name.slice(match.index + match[0].length), zone);
      if (isAmbiguous(readings)) return undefined;
    }
  }
  const [, seconds, milliseconds = 0] = EPOCH.exec(name) ?? [];
  return seconds ? Number(seconds) * 1000 + Number(milliseconds) : null;
}

function withClock(day: number, rest: string, zone: string | undefined): number | undefined {
  const [, hour, minute, second, fraction, half, stated] = CLOCK.exec(rest) ?? HOUR_ALONE.exec(rest) ?? [];
  const hours = half ? String((Number(hour) % 12) + (half === 'p' ? 12 : 0)) : hour;
  const time = timeOfDay(hours, minute, second, fraction);
  return time === undefined
    ? instantOf(day, undefined, zone)
    : instantOf(day + time, stated?.replace(/[-_]/, ':'), zone);
}
