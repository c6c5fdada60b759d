import { DAY, dayOf } from '../days.ts';
import { foldCase } from './words.ts';

const LANGUAGES = 'en de fr es nl it pt pl cs sk sv da nb fi ro hu tr id ru uk'.split(' ');
/** Abbreviations that are words of their own, and months only beside a day. */
const OTHER_WORDS = /^(?:set|out|gen|mag|ago|des|lis|led|pro|ara|tem|kas|sie|lip|gru|haz|noi)$/;
const RESPELLINGS: [string, number][] = [
  ['maerz', 3],
  ['mrz', 3],
];

let months: Map<string, number> | undefined;

/** The month, from 1, of which a folded word is the exact name or abbreviation. "Listings" is no Polish November. */
export function monthNamed(word: string): number | undefined {
  months ??= new Map([...RESPELLINGS, ...LANGUAGES.toReversed().flatMap(namesIn)]);
  return months.get(word);
}

export const isSurelyMonth = (word: string) => !OTHER_WORDS.test(word) && monthNamed(word) !== undefined;

let weekdays: Set<string>[] | undefined;

/** Whether a folded word is the full name of a time's day of the week, or of any, or a part of one such as `feira`. */
export function isWeekday(word: string, time?: number): boolean {
  if (!weekdays) {
    const formats = LANGUAGES.map(
      (language) => new Intl.DateTimeFormat(language, { weekday: 'long', timeZone: 'UTC' }),
    );
    weekdays = Array.from(
      { length: 7 },
      (_, day) => new Set(formats.flatMap((format) => foldCase(format.format(day * DAY)).split('-'))),
    );
  }
  return weekdays.some((names, day) => names.has(word) && (time === undefined || dayOf(time) % 7 === day));
}

function namesIn(language: string): [string, number][] {
  // Beside a day, a name may take another case.
  const styles = [{ month: 'long' }, { month: 'short' }, { month: 'long', day: 'numeric' }] as const;
  return styles.flatMap((style) => {
    const format = new Intl.DateTimeFormat(language, { ...style, timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, index): [string, number] => {
      const name = format.formatToParts(Date.UTC(2000, index)).find(({ type }) => type === 'month');
      return [foldCase(name?.value ?? '').replace('.', ''), index + 1];
    });
  });
}
