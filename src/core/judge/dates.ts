/** Decides the date of each file, for its records that have none. */
import { dateInName, format1DateIn, ordersOf, spellDate, type WrittenDate } from '../clean/date-in-name.ts';
import { inferDecimal } from '../clean/decimal.ts';
import { monthNamed } from '../clean/month-names.ts';
import { DAY, dayOf, isoDay } from '../days.ts';
import type { Import, Part } from '../journal/entries.ts';
import { shareOf } from '../propose/stats.ts';
import { describeSpelling, ORDER_LABELS } from '../recipe/answer.ts';
import { withComputedIdentity } from '../recipe/computed-identity.ts';
import { getterFor } from '../recipe/paths.ts';
import type { DateOrder, Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { counted, spellDay, spellTime, uncapitalised } from '../wording.ts';
import type { Asker } from './asker.ts';
import type { Candidate, Group } from './candidate.ts';
import { ACCEPT } from './question.ts';

/** Leaves room for any time zone, a wrong clock, and a price list that starts on Monday. */
export const latestFor = (now: number) => now + 7 * DAY;

const YEAR = 366 * DAY;
/** Dates whose reading depends on the order. */
const ORDERED = /^\d\d?\D\d|^\d{4}(?:\d\d|20\d\d)?$/;
const DEADLINE = /\b(?:until|till|through|expir\w+|bis|hasta|jusqu\w*|fino|até|tot)\b.*/gi;

type Named = Pick<Candidate, 'name' | 'title'>;
type FileDate = WrittenDate & { from: 'name' | 'title' };

/** A day is better than a month, and a name better than a title. */
export function writtenDateOf({ name, title }: Named, now: number): FileDate | undefined {
  const inName = dateInName(name, latestFor(now));
  if (inName?.days === 1 && !inName.isGuess) return likeliest({ ...inName, from: 'name' });
  const inTitle = title ? dateInName(title.replace(DEADLINE, ''), latestFor(now)) : undefined;
  const isBetter = inTitle && !inTitle.isGuess && (!inName || inName.isGuess || inTitle.days < inName.days);
  return isBetter ? likeliest({ ...inTitle, from: 'title' }) : inName && { ...inName, from: 'name' };
}

export const isDatedByName = (name: string, now: number) =>
  writtenDateOf({ name, title: '' }, now)?.isGuess === false;

/** Good enough to tell a drop's scrapes apart until the check has decided. */
export function provisionalDateOf(file: Named, now: number): Part['date'] {
  const date = writtenDateOf(file, now);
  return date && !date.isGuess ? stored(date, ordersOf(date)[0]) : null;
}

/** The share of the records that fill the recipe's time. */
export function timedShare(recipe: Recipe, records: readonly RawRecord[]): number {
  if (recipe.time === undefined || records.length === 0) return 0;
  const [timeOf, withComputed] = [getterFor(recipe.time), withComputedIdentity(recipe)];
  return shareOf(records, (record) => (timeOf(withComputed(record)) ?? '') !== '');
}

export const haveTimes = (recipe: Recipe, records: readonly RawRecord[]) => timedShare(recipe, records) > 0;

/** True if the file has no date, or an answer set its date aside. */
export function isDatedByModification({ name, date, time, modified }: Import): boolean {
  if (time !== undefined) return Date.parse(time) === modified;
  return date === undefined ? format1DateIn(name) === undefined : date === null;
}

/** `earlier` are the recipe's files in the collection. */
export function decideDates(group: Group, earlier: readonly Import[], asker: Asker, now: number): void {
  const dates = new Map(
    group.files.map((file) => [file, writtenDateOf({ ...file, name: file.datedName ?? file.name }, now)]),
  );
  const sameNameImports = new Map(earlier.map((one) => [one.name, one]));
  let proven: { order?: DateOrder } | undefined;
  const provenOrder = () => {
    proven ??= {
      order: orderProvenBy([
        ...earlier.map(({ name }) => writtenDateOf({ name, title: '' }, now)),
        ...dates.values(),
      ]),
    };
    return proven.order;
  };

  checkStatedOrder(group, dates, earlier, asker);
  for (const [file, date] of dates) {
    if (file.relation === 'repeat' || file.relation === 'grown') continue;
    const isUnused = file.settings.time !== undefined || haveTimes(group.recipe, file.records);
    // A file that is written again and again keeps its name: that of its month, or one that only looks like a date.
    const sameNamed = date?.from === 'name' && sameNameImports.get(file.name);
    const isRewritten =
      sameNamed &&
      (isDatedByModification(sameNamed) || (date.days > 1 && isSavedDuring(date, file.modified)));
    const isNeedless = date?.isGuess && (isUnused || isSavedDuring(date, file.modified));
    const isUnwanted = !isUnused && asker.answering.options?.dateFrom === 'modified';
    if (!date || isRewritten || isNeedless || isUnwanted) {
      file.settings.date = null;
      continue;
    }
    const orders = ordersOf(date);
    const stated = orders.find((order) => order === group.recipe.dateOrder);
    const evidence = () => [provenOrder(), orderOfSaving(date, file.modified), orderOfSpelling(date, file)];
    const isPossible = (order?: DateOrder) => order && date.readings[order] !== undefined;
    const evident = orders.length === 1 ? orders[0] : stated ? undefined : evidence().find(isPossible);
    file.settings.date = stored(date, evident ?? (isUnused ? undefined : (stated ?? orders[0])));
    const month = monthAndYearIn(date, now);
    const meaning = date.isGuess ? askMeaning(date, month, file, asker) : 'name';
    if (meaning === 'month' && month) file.settings.date = { text: isoDay(dayOf(month)), from: date.from };
    else if (meaning !== 'name') file.settings.date = null;
    else if (!evident && !isUnused) askOrder(group, file, date, stated, asker);
  }
}

/** `13.05.2024` shows that earlier names, which were taken month first for want of proof, were misread. */
function checkStatedOrder(
  group: Group,
  dates: ReadonlyMap<Candidate, FileDate | undefined>,
  earlier: readonly Import[],
  asker: Asker,
): void {
  const stated = group.recipe.dateOrder;
  const relyOnIt = earlier.filter(({ date, time }) => time === undefined && date?.text.includes('/'));
  if (!stated || relyOnIt.length === 0) return;
  for (const [file, date] of dates) {
    const [order, other] = date && !date.isGuess && ORDERED.test(date.written) ? ordersOf(date) : [];
    const isUsed = file.relation === 'new' && !haveTimes(group.recipe, file.records);
    if (!order || other || !isUsed || date?.readings[stated] !== undefined) continue;
    const [needed, usual] = [order, stated].map((one) => uncapitalised(ORDER_LABELS[one]));
    const reply = asker.ask([file], {
      kind: 'dateOrder',
      about: 'disproved',
      text: `"${date?.written}" in ${file.name} can only be ${needed}, but earlier names were read ${usual}. Which are they?`,
      examples: [],
      answers: [order, stated].map((one) => ({
        id: one,
        label: ORDER_LABELS[one],
        effect:
          one === stated
            ? 'They keep their dates'
            : `${counted(relyOnIt.length, 'earlier file gets', 'earlier files get')} another date`,
        option: { dateOrder: one },
      })),
      isAskedEachTime: true,
    });
    if (reply?.answer === order) group.recipe = { ...group.recipe, dateOrder: order };
  }
}

/** A date that only the recipe's order settles is stored as it is written, so that a change of the order mends it. */
function askOrder(
  group: Group,
  file: Candidate,
  date: FileDate,
  stated: DateOrder | undefined,
  asker: Asker,
): void {
  const offered = ordersOf(date);
  const reply =
    stated ??
    asker.ask([file], {
      kind: 'dateOrder',
      about: 'names',
      text: `Which day is "${date.written}" in the ${date.from} of ${file.name}?`,
      refusal: describeSpelling({ field: null, setting: 'dateOrder', example: date.written }),
      examples: [],
      answers: offered.map((order) => ({
        id: order,
        label: ORDER_LABELS[order],
        effect: `Scraped on ${spellDay(date.readings[order] ?? 0)}`,
        option: { dateOrder: order },
      })),
    })?.answer;
  const order = offered.find((one) => one === reply);
  if (!order) return;
  if (!date.isGuess && !group.recipe.dateOrder) group.recipe = { ...group.recipe, dateOrder: order };
  file.settings.date = stored(date, !date.isGuess && group.recipe.dateOrder === order ? undefined : order);
}

/** The start of the month, if the date can also be a month and a recent year, as `Sept26` can. */
function monthAndYearIn({ written }: FileDate, now: number): number | undefined {
  const [, word = '', year] = /^(\p{L}+)[-_. ]?(\d\d)$/u.exec(written) ?? [];
  const start = Date.UTC(2000 + Number(year), (monthNamed(word) ?? Number.NaN) - 1);
  return start <= latestFor(now) && start > now - 5 * YEAR ? start : undefined;
}

function askMeaning(date: FileDate, month: number | undefined, file: Candidate, asker: Asker) {
  const days = ordersOf(date).map((order) => spellDay(date.readings[order] ?? 0));
  const reply = asker.ask([file], {
    kind: 'date',
    text: `The records of ${file.name} have no time, and "${date.written}" in its name may be a date. When was it scraped?`,
    examples: [],
    answers: [
      {
        id: 'name',
        label: 'As its name says',
        effect: `Scraped on ${days.join(' or ')}`,
        option: { dateFrom: 'name' },
      },
      ...(month === undefined
        ? []
        : [
            {
              id: 'month',
              label: 'In the month and year of its name',
              effect: `Scraped on ${spellDay(month)}`,
              option: { dateFrom: 'month' as const },
            },
          ]),
      {
        id: ACCEPT,
        label: 'When the file was last saved',
        effect: `Scraped on ${spellTime(file.modified)}`,
        option: { dateFrom: 'modified' },
      },
    ],
  });
  return reply?.answer;
}

const stored = (date: FileDate, order: DateOrder | undefined) => ({
  text: spellDate(date, order),
  from: date.from,
});

/** If the short year could be at either end, drops the much older reading. With dots, the year is seldom first. */
function likeliest(date: FileDate): FileDate {
  const { ymd, ...yearLast } = date.readings;
  const other = yearLast.dmy ?? yearLast.mdy;
  if (ymd === undefined || other === undefined) return date;
  if (other - ymd > (date.written.includes('.') ? 0 : 4 * YEAR)) return { ...date, readings: yearLast };
  return ymd - other > 4 * YEAR ? { ...date, readings: { ymd } } : date;
}

/** The one order in which all of a scraper's dates can be read. A short year is at the end that changes least. */
function orderProvenBy(dates: readonly (FileDate | undefined)[]): DateOrder | undefined {
  const numeric = dates.flatMap((date) => (date?.days === 1 && ORDERED.test(date.written) ? [date] : []));
  const spanIn = (order: DateOrder) => {
    const days = numeric.map(({ readings }) => readings[order] ?? Number.NaN);
    return days.reduce((a, b) => Math.max(a, b)) - days.reduce((a, b) => Math.min(a, b));
  };
  const possible = (['dmy', 'mdy', 'ymd'] as const).filter(
    (order) => numeric.length > 0 && spanIn(order) >= 0,
  );
  const brief = possible.filter((order) => spanIn(order) < YEAR - DAY);
  const isYearInDoubt = possible.includes('ymd') && brief.length > 0;
  const [only, other] = isYearInDoubt
    ? possible.filter((order) => (order === 'ymd') === brief.includes('ymd') || brief.includes(order))
    : possible;
  return other ? undefined : only;
}

function orderOfSaving(date: WrittenDate, modified: number): DateOrder | undefined {
  return ordersOf(date).find((order) => {
    const daysLater = (modified - (date.readings[order] ?? 0)) / DAY;
    return daysLater > -0.5 && daysLater < date.days + 0.5;
  });
}

/** Whether a file was last saved on the day, or in the month, that its name gives. */
export const isSavedDuring = (date: WrittenDate, modified: number) =>
  orderOfSaving(date, modified) !== undefined;

/** `03.04.24` above amounts such as `1,19` is how the countries of the decimal comma shorten a date. */
function orderOfSpelling({ written }: FileDate, { records }: Candidate): DateOrder | undefined {
  if (!/^\d\d?\.\d\d?\.\d\d$/.test(written)) return undefined;
  const amounts = records
    .flatMap(Object.values)
    .filter((cell) => typeof cell === 'string' && /^\D{0,4}\d[\d.,\s]*\D{0,4}$/.test(cell));
  return inferDecimal(amounts).decimal === ',' ? 'dmy' : undefined;
}
