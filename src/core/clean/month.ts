import { simplified } from './text.ts';
import { readTime } from './time.ts';

const YEAR = /^((?:19|20)\d\d)(?:\.0)? ?[年년]?$/;
const SMALL_NUMBER = /^m?(\d\d?)(?:\.0?)? ?[月월日일]?$/i;
const YEAR_FIRST = /^((?:19|20)\d\d)(?:[-/._ 年년] ?|m|(?=\d\d$))(\d\d? ?[月월]?|\p{L}+\.?)$/iu;
const YEAR_LAST = /^(\d\d?|\p{L}+)(?: de | del |[-/._ ,]{1,2})((?:19|20)\d\d)$/u;
/** As a spreadsheet shows a month: `Aug-23`. */
const SHORT_YEAR_LAST = /^(\p{L}{3,})(?:-| ')(\d\d)$/u;

/** A year, a month as a number or a name, and a day, as an ISO date. Undefined if one is something else. */
export function dateOfParts(year: string, month: string, day = '1'): string | undefined {
  const parts = [YEAR.exec(year)?.[1], monthOf(month), SMALL_NUMBER.exec(day)?.[1]];
  if (parts.includes(undefined)) return undefined;
  const date = parts.map((part) => String(part).padStart(2, '0')).join('-');
  return typeof readTime(date) === 'number' ? date : undefined;
}

/** The first day of a month such as `2023-08`, `08/2023` or `Aug 2023`, as an ISO date. */
export function firstOfMonth(cell: string): string | undefined {
  const text = simplified(cell);
  const [, year, month] = YEAR_FIRST.exec(text) ?? [];
  if (year && month) return dateOfParts(year, month);
  const [, first, last] = YEAR_LAST.exec(text) ?? SHORT_YEAR_LAST.exec(text) ?? [];
  return first && last ? dateOfParts(last.padStart(4, '20'), first) : undefined;
}

function monthOf(text: string): number | undefined {
  const number = SMALL_NUMBER.exec(text)?.[1];
  if (number !== undefined) return Number(number);
  const time = /^\p{L}+\.?$/u.test(text) ? readTime(`1 ${text} 2000`) : undefined;
  return typeof time === 'number' ? new Date(time).getUTCMonth() + 1 : undefined;
}
