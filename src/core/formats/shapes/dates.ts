/** Recognises dates in headers and cells. The recipe reads them, so that its date order and zone apply. */
import { memoized } from '../../clean/memo.ts';
import { readTime } from '../../clean/time.ts';

export interface DateLabel {
  /** As written, or the first day of a month, quarter or year. */
  date: string;
  /** The text beside the date, such as the `price` of `price_2024-01-01`. */
  beside: string;
  /** `2024` may be a code, `Jan 24` a day or a month, and `24.01.` is a day of no year. */
  doubt?: 'year' | 'short-year' | 'no-year';
}

type Period = Omit<DateLabel, 'beside'>;

const MAX_LABEL_LENGTH = 60;
const YEAR = String.raw`(?<year>19[5-9]\d|20[0-6]\d)`;
const NUMBERED_MONTHS = [
  `${YEAR}(?:[-/._]|M|[年년] ?)(?<month>\\d\\d?)[月월]?`,
  `(?<month>\\d\\d?)[-/._]${YEAR}`,
].map(whole);
const NAMED_MONTHS = [
  `(?<month>\\p{L}{3,12})\\.?(?: de |[-/ _,]{0,2})${YEAR}`,
  `${YEAR}[-/ _]?(?<month>\\p{L}{3,12})`,
].map(whole);
const QUARTERS = [`Q(?<quarter>[1-4])[-/ _]?${YEAR}`, `${YEAR}[-/ _]?Q(?<quarter>[1-4])`].map(whole);
const ONLY_YEAR = whole(YEAR);
const MONTH_AND_NUMBER = /^(\p{L}{3,12})\.?[-/ _]?['’]?(\d\d?)$/u;
const DAY_AND_MONTH = /^\d\d?\.?[-/ ]?\p{L}{3,12}\.?$|^\d\d?\.\d\d?\.$|^\d\d\/\d\d$/u;
/** A round count of seconds or milliseconds, as pandas writes a date. A barcode seldom ends so. */
const ROUND_EPOCH = /^1\d{7}00(?:000)?$/;
const SEPARATORS = /[\s_:@()[\]-]+|(?<=\p{L})[./]|(?<=^X)(?=\d)|(?<=^\p{L}{4,})(?=\d)/gu;

function whole(pattern: string): RegExp {
  return new RegExp(`^${pattern}$`, 'iu');
}

/** The instant in either order of day and month, which is close enough to tell a file's shape. */
export function roughTime(raw: unknown): number | undefined {
  const date = readable(raw);
  // A spreadsheet's count of days looks like any other number.
  if (/^[3-5]\d{4}(?:[.,]\d+)?$/.test(String(date))) return undefined;
  return readTime(date, { order: 'dmy' }) ?? readTime(date, { order: 'mdy' }) ?? undefined;
}

export const isDate = (raw: unknown) => roughTime(raw) !== undefined;

/** A month or a quarter becomes its first day, which a recipe can read. Anything else stays as it is. */
export function readable(raw: unknown): unknown {
  if (typeof raw !== 'string' || raw.length > 20 || /^\d+\.\d+$/.test(raw)) return raw;
  return monthOf(raw.trim()) ?? raw;
}

export const dateLabelOf = memoized((label): DateLabel | null => {
  if (label.length > MAX_LABEL_LENGTH || !/\d/.test(label)) return null;
  const splits = splitsOf(label.trim()).flatMap(([date, beside]) => {
    const period = /\d/.test(beside) ? undefined : periodOf(date);
    return period ? [{ ...period, beside: beside.replace(/^[\s_:@./-]+|[\s_:@./([-]+$/g, '') }] : [];
  });
  return splits.sort((a, b) => a.beside.length - b.beside.length)[0] ?? null;
});

/** Each way to take a label for a date with text before or after it. */
function splitsOf(label: string): [date: string, beside: string][] {
  const splits: [string, string][] = [[label, '']];
  for (const { index, 0: separator } of label.matchAll(SEPARATORS)) {
    const [before, after] = [label.slice(0, index), label.slice(index + separator.length)];
    splits.push([after.replace(/[)\]]$/, ''), before], [before, after]);
  }
  return splits;
}

function periodOf(text: string): Period | undefined {
  if (ONLY_YEAR.test(text)) return { date: `${text}-01-01`, doubt: 'year' };
  const month = monthOf(text);
  if (month) return { date: month };
  const [, name, number = ''] = MONTH_AND_NUMBER.exec(text) ?? [];
  const short = name && firstDayOf(name, `20${number.padStart(2, '0')}`);
  if (short) return { date: short, doubt: 'short-year' };
  if (DAY_AND_MONTH.test(text) && isDate(`${text} 2024`)) return { date: text, doubt: 'no-year' };
  const couldBeCode = /^\d+$/.test(text) && text.length !== 8 && !ROUND_EPOCH.test(text);
  return !couldBeCode && /^[\p{L}\d]/u.test(text) && isDate(text) ? { date: text } : undefined;
}

const monthOf = memoized((text): string | null => {
  const groupsOf = (patterns: RegExp[]) =>
    patterns.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
  const named = groupsOf(NAMED_MONTHS);
  if (named) return firstDayOf(named.month ?? '', named.year ?? '');
  const {
    year,
    quarter,
    month = 3 * Number(quarter) - 2,
  } = groupsOf([...NUMBERED_MONTHS, ...QUARTERS]) ?? {};
  return Number(month) >= 1 && Number(month) <= 12 ? `${year}-${String(month).padStart(2, '0')}-01` : null;
});

function firstDayOf(monthName: string, year: string): string | null {
  const time = readTime(`1 ${monthName} ${year}`);
  return typeof time === 'number' ? new Date(time).toISOString().slice(0, 10) : null;
}
