/** The ways in which people put a date into a name. Patterns are for folded text. */
import { DAY } from '../days.ts';
import { numericReadings, type Readings, startOfDay } from './calendar.ts';
import { isSurelyMonth, monthNamed } from './month-names.ts';

export interface Spelling {
  pattern: RegExp;
  /** The first day of what it names. `year` is for a spelling that has none. */
  read(parts: string[], year: number): Readings | undefined;
  /** How many days it covers. */
  days: number;
}

export const YEAR = String.raw`(?:199|20[0-6])\d`;
const WORD = String.raw`(?<!\p{L})\p{L}{3,12}`;
const ORDINAL = '(?:st|nd|rd|th)?';
const WEEK = String.raw`(?<!\p{L})(?:w|wk|kw|cw|week|woche|semana|semaine)[-_= ]?(\d\d?)(?!\d)`;
const CLOCK_MAY_FOLLOW = String.raw`(?=(?:[0-2]\d(?:[0-5]\d){0,2}(?:\d{3})?)?(?!\d))`;

const spelling = (pattern: string, read: Spelling['read'], days = 1): Spelling => ({
  pattern: new RegExp(String.raw`(?<!\d)${pattern}`, 'gu'),
  read,
  days,
});

const numeric = (parts: string[]) => numericReadings(parts);

function certain(year: number | string, month: number | string | undefined, day: number | string = 1) {
  const fullYear = Number(year) + (Number(year) < 100 ? 2000 : 0);
  const start = startOfDay([fullYear, Number(month ?? 0), Number(day)]);
  return start === undefined ? undefined : { dmy: start, mdy: start };
}

const surely = (word = '') => (isSurelyMonth(word) ? monthNamed(word) : undefined);

/** Dates with a day and a full year, the surest first. `named` reads the parts of one that names its month. */
export const fullDates = (named: Spelling['read']): Spelling[] => [
  spelling(
    String.raw`(${YEAR})(?:[-_./ ]|[年년] ?|/month=)(\d\d?)(?:[-_./ ]|[月월] ?|/day=)(\d\d?)(?!\d)[日일]?`,
    numeric,
  ),
  spelling(String.raw`(${YEAR})(\d\d)(\d\d)${CLOCK_MAY_FOLLOW}`, numeric),
  spelling(String.raw`(\d\d?)[-_./ ](\d\d?)[-_./ ](${YEAR})(?!\d)`, numeric),
  spelling(String.raw`(\d\d?)${ORDINAL}[-_. ]{0,2}(${WORD})[-_., ]{0,2}(${YEAR})(?!\d)`, named),
  spelling(String.raw`(${WORD})[-_. ]?(\d\d?)${ORDINAL}[-_., ]{1,2}(${YEAR})(?!\d)`, named),
  spelling(String.raw`(${YEAR})[-_./ ]?(${WORD})[-_./ ]?(\d\d?)(?!\d)`, named),
  spelling(String.raw`(?<!\p{L})(\d\d)(\d\d)(${YEAR})(?![\d\p{L}])`, numeric),
];

export const FULL_DATES: Spelling[] = [
  // Before the others, or the time in 27-03-2024_10-12 would make its year the start of a date.
  spelling(String.raw`(?<!${YEAR}[-_./])(\d\d)([-_./])(\d\d)\2(${YEAR})(?!\d)`, (parts) =>
    numeric(parts.toSpliced(1, 1)),
  ),
  ...fullDates((parts) => {
    const part = (shape: RegExp) => parts.find((one) => shape.test(one)) ?? '';
    return certain(part(/^\d{4}$/), monthNamed(part(/\p{L}/u)), part(/^\d\d?$/));
  }),
  spelling(String.raw`(\d\d)(\d\d)(${YEAR})${CLOCK_MAY_FOLLOW}`, numeric),
  spelling(String.raw`(\d\d?) de (${WORD}) de (${YEAR})(?!\d)`, ([day, month = '', year = '']) =>
    certain(year, monthNamed(month), day),
  ),
  spelling(String.raw`(2\d{3})-(\d\d)-(\d\d)(?!\d)`, numeric),
  // Folders of year and month hold files that are named by their day.
  spelling(String.raw`(${YEAR})[-_/](\d\d)/(?:day|tag|dia|jour)[-_= ]?(\d\d?)(?!\d)`, numeric),
];

/** Any number can pass for a short year, so these count only where they give a recent day. */
export const SHORT_DATES: Spelling[] = [
  spelling(String.raw`(?<!(?<!\p{L})v|\d\.)(\d\d?)[-_./ ](\d\d?)[-_./ ](\d\d)(?!\d)`, numeric),
  spelling(
    String.raw`(\d\d?)${ORDINAL}[-_. ]{0,2}(${WORD})[-_., ]{0,2}(\d\d)(?!\d)`,
    ([day, month = '', year = '']) => certain(year, monthNamed(month), day),
  ),
  spelling(String.raw`(${WORD})[-_. ]?(\d\d?)${ORDINAL}[-_., ]{1,2}(\d\d)(?!\d)`, ([month, day, year = '']) =>
    certain(year, surely(month), day),
  ),
  spelling(String.raw`(\d\d)(\d\d)(\d\d)(?!\d)`, numeric),
];

export const PERIODS: Spelling[] = [
  spelling(`(${YEAR})[-_./ ]?${WEEK}`, ([year, week]) => weekOf(Number(year), Number(week)), 7),
  spelling(String.raw`${WEEK}[-_. ](${YEAR})(?!\d)`, ([week, year]) => weekOf(Number(year), Number(week)), 7),
  ...[
    String.raw`(${YEAR})(?:[-_./ ]|[-_]?m)?(\d\d)(?!\d)`,
    String.raw`(${YEAR})(?:[年년] ?|/month=)(\d\d?)(?!\d)`,
  ].map((pattern) => spelling(pattern, ([year = '', month]) => certain(year, month), 31)),
  spelling(String.raw`(\d\d)[-_./ ]?(${YEAR})(?!\d)`, ([month, year = '']) => certain(year, month), 31),
  spelling(
    String.raw`(${WORD})[-_., ]{0,2}(${YEAR})(?!\d)`,
    ([month, year = '']) => certain(year, surely(month)),
    31,
  ),
  spelling(
    String.raw`(${YEAR})[-_./ ]?(?:\d\d[-_ ])?(${WORD})(?!\p{L})`,
    ([year = '', month]) => certain(year, surely(month)),
    31,
  ),
  spelling(
    `(${YEAR})[-_./ ]?q([1-4])(?!\\d)`,
    ([year = '', quarter]) => certain(year, 3 * Number(quarter) - 2),
    92,
  ),
  spelling(
    String.raw`(?<!\p{L})q([1-4])[-_. ]?(${YEAR})(?!\d)`,
    ([quarter, year = '']) => certain(year, 3 * Number(quarter) - 2),
    92,
  ),
];

/** Days with no year. */
export const YEARLESS_DAYS: Spelling[] = [
  spelling(String.raw`(\d\d?)${ORDINAL}[-_. ]{0,2}(${WORD})(?!\p{L})`, ([day, month], year) =>
    certain(year, surely(month), day),
  ),
  spelling(String.raw`(${WORD})[-_. ]?(\d\d?)(?!\d)`, ([month, day], year) =>
    certain(year, surely(month), day),
  ),
  spelling(String.raw`(?<!\d\.)(\d\d)[-_.](\d\d)(?!\d)`, (parts, year) => numeric([...parts, String(year)])),
];

/** What may be a date, or may as well be a counter, a model or a vintage. */
export const POSSIBLE_DATES: Spelling[] = [
  ...YEARLESS_DAYS,
  spelling(String.raw`(${YEAR})[-_. ](\d)(?!\d)`, ([year = '', month]) => certain(year, month), 31),
  spelling(WEEK, ([week], year) => weekOf(year, Number(week)), 7),
  spelling(String.raw`(${WORD})(?!\p{L})`, ([month], year) => certain(year, surely(month)), 31),
  spelling(String.raw`(20[1-6]\d)(?![\d\p{L}])`, ([year = '']) => certain(year, 1), 366),
  spelling(String.raw`(\d\d)(\d\d)(?![\d\p{L}])`, (parts, year) => numeric([...parts, String(year)])),
];

/** The Monday of an ISO week. The first week is the one with 4 January in it. */
function weekOf(year: number, week: number): Readings | undefined {
  const fourth = new Date(Date.UTC(year, 0, 4));
  const monday = fourth.getTime() + (7 * (week - 1) - ((fourth.getUTCDay() + 6) % 7)) * DAY;
  return week >= 1 && week <= 53 ? { dmy: monday, mdy: monday } : undefined;
}
