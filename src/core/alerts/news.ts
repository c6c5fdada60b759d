import { dayOf } from '../days.ts';
import type { Calendar } from '../health/calendar.ts';

/** If a source's first files span more days than this, they count as past history and raise no alerts. */
const SHORT_HISTORY = 7;
/** At most this many days of one batch can raise alerts. */
const NEWS_DAYS = 31;
const MOST_OF_A_DAY = 0.8;

interface Coverage {
  /** The latest healthy day that earlier batches had brought. */
  horizon: number;
  newsFrom: number;
  /** The earliest day that this batch or an earlier one brought. */
  firstDay: number;
  lastDay: number;
}

/**
 * Which of a source's days were new when imported, and so may raise alerts. Batches are numbered in order of import.
 */
export class News {
  /** No day before this one can raise an alert. */
  readonly start: number = Infinity;
  readonly #batches = new Map<number, Coverage>();
  readonly #broughtBy = new Map<number, number>();

  constructor(
    calendar: Calendar,
    batchOf: (file: number, part: number) => number,
    importedAtOf: (file: number) => number,
  ) {
    const daysIn = new Map<number, Set<number>>();
    const importTimes = new Map<number, number>();
    const toCome = new Map(calendar.days.map(({ day, listed }) => [day, MOST_OF_A_DAY * listed]));
    const inOrder = calendar.censuses
      .map((one) => ({ ...one, batch: batchOf(one.file, one.part) }))
      .sort((a, b) => a.batch - b.batch);
    for (const { file, batch, day, records } of inOrder) {
      // A day that is imported a page at a time belongs to the first batch after which most of it was known.
      if (!this.#broughtBy.has(day) || (toCome.get(day) ?? 0) > 0) this.#broughtBy.set(day, batch);
      toCome.set(day, (toCome.get(day) ?? 0) - records);
      importTimes.set(batch, importedAtOf(file));
      daysIn.set(batch, (daysIn.get(batch) ?? new Set<number>()).add(day));
    }
    let [horizon, firstDay] = [-Infinity, Infinity];
    for (const [batch, set] of daysIn) {
      const days = [...set].sort((a, b) => a - b);
      firstDay = Math.min(firstDay, days[0] ?? firstDay);
      const lastDay = days.at(-1) ?? firstDay;
      const isHistory = this.#batches.size === 0 && lastDay - firstDay > SHORT_HISTORY;
      const newsFrom = isHistory ? Infinity : Math.max(horizon, days.at(-NEWS_DAYS) ?? horizon);
      this.start = Math.min(this.start, newsFrom);
      this.#batches.set(batch, { horizon, newsFrom, firstDay, lastDay });
      // A date far ahead must not turn all later scrapes into back-fill.
      const tomorrow = dayOf(importTimes.get(batch) ?? Infinity) + 1;
      horizon = Math.max(
        horizon,
        days.findLast((day) => day <= tomorrow && calendar.isHealthy(day)) ?? horizon,
      );
    }
  }

  batchThatBrought(day: number): number {
    return this.#broughtBy.get(day) ?? 0;
  }

  isBackFill(batch: number, day: number): boolean {
    return day < (this.#batches.get(batch)?.horizon ?? day);
  }

  isLastDayOf(batch: number, day: number): boolean {
    return day === this.#batches.get(batch)?.lastDay && !this.isBackFill(batch, day);
  }

  /** Not back-fill, and not a long history that came in at once. */
  isNews(batch: number, day: number): boolean {
    return day >= (this.#batches.get(batch)?.newsFrom ?? Infinity);
  }

  hadEarlierDay(batch: number, day: number): boolean {
    return day > (this.#batches.get(batch)?.firstDay ?? day);
  }
}
