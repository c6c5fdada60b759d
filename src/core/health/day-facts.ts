/** Adds up what was counted of a source's files and items, day by day. */
import type { Census } from './census.ts';
import type { DayFacts } from './judge.ts';

/** The census of one part of a file, with what its import and recipe add. */
export interface FileCensus extends Census {
  file: number;
  part: number;
  fileName: string;
  fields: string[];
  partial: boolean;
  /** It is a saved page, or holds those of watched links. */
  isOfChosenPages: boolean;
}

/** How many items were seen on a day after a gap, as `forEachStep` gives it. */
export interface Step {
  day: number;
  gap: number;
  items: number;
}

export type DayCounts = Pick<DayFacts, 'day' | 'stockFlips' | 'duplicates'>;

/** In order of day. */
export function factsOf(
  censuses: readonly FileCensus[],
  steps: readonly Step[],
  counts: readonly DayCounts[],
): DayFacts[] {
  const byDay = new Map<number, FileCensus[]>();
  for (const census of censuses) if (!byDay.get(census.day)?.push(census)) byDay.set(census.day, [census]);
  const days = new Map([...byDay].map(([day, ofDay]) => [day, sumOf(day, ofDay)]));
  for (const { day, gap, items } of steps) days.get(day)?.steps.set(gap, items);
  for (const counted of counts) Object.assign(days.get(counted.day) ?? {}, counted);
  return [...days.values()].sort((a, b) => a.day - b.day);
}

function sumOf(day: number, censuses: readonly FileCensus[]): DayFacts {
  const total = (count: 'records' | 'rejected' | 'inStock') =>
    censuses.reduce((sum, census) => sum + census[count], 0);
  const fields: DayFacts['fields'] = new Map();
  const scrapes = censuses.filter(({ isOfChosenPages }) => !isOfChosenPages);
  for (const { records, filled, fields: names } of scrapes.length > 0 ? scrapes : censuses) {
    for (const [index, name] of records > 0 ? names.entries() : []) {
      const sum = fields.get(name) ?? { records: 0, filled: 0 };
      fields.set(name, { records: sum.records + records, filled: sum.filled + (filled[index] ?? 0) });
    }
  }
  return {
    day,
    partial: censuses.every(({ partial }) => partial),
    hasOnlyChosenPages: scrapes.length === 0,
    firstTime: censuses.reduce((first, { firstTime }) => Math.min(first, firstTime), Infinity),
    lastTime: censuses.reduce((last, { lastTime }) => Math.max(last, lastTime), -Infinity),
    records: total('records'),
    rejected: total('rejected'),
    inStock: total('inStock'),
    spreads: censuses.map(({ spread }) => spread),
    followedSpreads: censuses.flatMap(({ followedSpread }) => followedSpread ?? []),
    fields,
    steps: new Map(),
    stockFlips: 0,
    duplicates: 0,
  };
}
