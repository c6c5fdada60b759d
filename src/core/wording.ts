import { DAY } from './days.ts';
import { spreadOf } from './propose/stats.ts';
import { plainText } from './values.ts';

const EXAMPLES = 3;
const LIST = new Intl.ListFormat('en-GB');
const DAYS = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

export const spellDay = (time: number) => DAYS.format(time);

export const spellTime = (time: number) =>
  time % DAY === 0 ? spellDay(time) : `${spellDay(time)}, ${new Date(time).toISOString().slice(11, 16)} UTC`;

export const spellPrice = (price: string | null) =>
  price === null ? 'no price' : plainText(price, 'money').replace(/\.\d\b/, '$&0');

export const shortened = (text: string, length = 60) =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** For the middle of a sentence. Anything but these first words may be a name. */
export const uncapitalised = (text: string) =>
  text.replace(
    /^(?:The|They|An?|Another|As|All|When|Tell|Day|Month|Year|Decimal|Its?|Scraped|Nothing|Prices) /,
    (word) => word.toLowerCase(),
  );

export function listed(names: readonly string[]): string {
  return LIST.format(names.map((name) => `"${name}"`));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en-GB')} ${count === 1 ? one : many}`;
}

export function examplesOf<T>(cases: readonly T[], describe: (item: T) => string): string[] {
  return [...new Set(spreadOf(cases, 10 * EXAMPLES).map(describe))].slice(0, EXAMPLES);
}
