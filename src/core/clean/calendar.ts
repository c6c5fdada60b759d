import type { DateOrder } from '../recipe/schema.ts';
import { vocabulary } from './words.ts';

type CalendarDate = [year: number, month: number, day: number];

const MONTHS = [
  'jan, januar*, janv*, jän*, janeiro, ene, enero, gen, gennaio, sty*, led*, ian*, oca*, tammi*, янв*, січ*',
  'feb, febr*, febbraio, fév*, lut*, únor*, şub*, helmi*, фев*, лют*',
  'mar, march, maret, mars, märz, mrz, maerz, marzo, março, marzec, marca, marts, mart, martie, maart, mrt, břez*, maalis*, мар*, берез*',
  'apr*, avr*, abr*, kwi*, dub*, nis*, huhti*, апр*, квіт*',
  'may, mayo, mayıs, mai, maio, mag, maggio, mei, maj, maja, květ*, touko*, май, мая, трав*',
  'jun*, juin, giu*, cze, czerw*, červen, června, iun*, haz*, kesä*, июн*, черв*',
  'jul*, juil*, lug*, lip*, červenec, července, iul*, tem*, heinä*, июл*, лип*',
  'aug*, août, ago, agosto, agustus, sie*, srp*, ağu*, elo*, авг*, серп*',
  'sep*, set, sett*, setembro, wrz*, září, eyl*, syys*, сен*, верес*',
  'oct*, okt*, ott*, out, outubro, paź*, říj*, eki*, loka*, окт*, жовт*',
  'nov*, lis*, noi*, kas*, marras*, ноя*, листоп*',
  'dec*, dez*, dic*, des, desember, gru*, prosin*, ara*, joulu*, дек*, груд*',
].map(vocabulary);

/** Words that a written date may hold besides its month: weekdays, ordinals and joining words. */
const FILLER = vocabulary(`mon*, tue*, wed*, thu*, fri*, sat*, sun*, st, nd, rd, th, er, of, the, at, on, t,
  mo, di, mi, do, fr, sa, so, dienstag, mittwoch, donnerstag, freitag, samstag, sonntag, den, um, uhr, le, à,
  lun*, mardi, mer*, jeu*, ven*, sam*, dim*, martes, mié*, jue*, vie*, sáb*, dom*, de, del, las, às, alle, ore,
  martedì, gio*, seg*, ter*, qua*, qui*, sex*, feira, maandag, dinsdag, woensdag, donderdag, vrijdag, zaterdag, zondag,
  om, kl, klo, r, o, г, года, р, в, 年, 月, 日, 년, 월, 일`);

/** Milliseconds since the epoch at the start of a UTC day, or undefined if there is no such day. */
export function startOfDay([year, month, day]: CalendarDate): number | undefined {
  if (year < 1000 || month < 1 || month > 12 || day < 1) return undefined;
  const start = Date.UTC(year, month - 1, day);
  return day <= 28 || start < Date.UTC(year, month, 1) ? start : undefined;
}

/**
 * The day that a date stands for when read in each order. Most spellings allow one reading, the same in all.
 * A short year is taken to come first only where the order says so.
 */
export type Readings = Partial<Record<DateOrder, number>>;

const certain = (date: CalendarDate): Readings => ({ dmy: startOfDay(date), mdy: startOfDay(date) });

/** Reads a date with no time of day, from folded text. */
export function readingsOf(text: string): Readings | undefined {
  const numbers = text.match(/\d+/g) ?? [];
  const words = text.replace(/\([^()]*\)|[星周]期?\p{L}|\p{L}(?:曜日|요일)/gu, '').match(/\p{L}+/gu) ?? [];
  const months = words.map((word) => MONTHS.findIndex((names) => names.test(word)) + 1);
  if (words.some((word, index) => !months[index] && !FILLER.test(word))) return undefined;
  // The last, because a weekday such as the Spanish "mar." may come first.
  const month = months.findLast(Boolean);
  if (month) return numbers.length === 2 ? withNamedMonth(month, numbers) : undefined;
  return numbers.length === 3 && !/\d, ?\d|\p{Sc}/u.test(text)
    ? numericReadings(numbers, /[年년]/.test(text))
    : undefined;
}

function withNamedMonth(month: number, [first = '', second = '']: string[]): Readings | undefined {
  const [year, day] = first.length === 4 ? [first, second] : [second, first];
  return day.length > 2 ? undefined : certain([yearOf(year), month, Number(day)]);
}

export function numericReadings(
  [first = '', second = '', third = '']: string[],
  yearFirst = false,
): Readings {
  if (first.length === 4 || yearFirst) return certain([yearOf(first), Number(second), Number(third)]);
  return {
    dmy: startOfDay([yearOf(third), Number(second), Number(first)]),
    mdy: startOfDay([yearOf(third), Number(first), Number(second)]),
    ...(third.length <= 2 && { ymd: startOfDay([yearOf(first), Number(second), Number(third)]) }),
  };
}

/** Two digits are read as POSIX reads them, so that the answer does not depend on today's date. */
function yearOf(digits: string): number {
  const year = Number(digits);
  if (digits.length === 2) return year + (year < 69 ? 2000 : 1900);
  return digits.length === 4 ? year : 0;
}

export function isAmbiguous({ dmy, mdy }: Readings): boolean {
  return dmy !== undefined && mdy !== undefined && dmy !== mdy;
}

/**
 * A date that is impossible in the stated order is refused, since the column's other dates would be silently misread.
 */
export function dayOf(readings: Readings, order: DateOrder | undefined): number | undefined {
  if (order && order in readings) return readings[order];
  return isAmbiguous(readings) ? undefined : (readings.dmy ?? readings.mdy);
}

/** Milliseconds since midnight, or undefined if no clock shows that time. */
export function timeOfDay(hour = '0', minute = '0', second = '0', fraction = ''): number | undefined {
  const time = ((Number(hour) * 60 + Number(minute)) * 60 + Number(second)) * 1000;
  if (Number(minute) > 59 || Number(second) > 60 || time > 86_400_000) return undefined;
  return time + Number(fraction.slice(0, 3).padEnd(3, '0'));
}
