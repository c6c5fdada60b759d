import { dayOf } from '../days.ts';
import type { Stamp } from '../history/claim.ts';
import { countUpTo } from '../sorted.ts';
import type { Census } from './census.ts';
import { type DayCounts, type FileCensus, factsOf, type Step } from './day-facts.ts';
import type { Fault } from './faults.ts';
import { type DayDecisions, judgeDays, type SourceDay } from './judge.ts';
import { isCapped } from './row-cap.ts';

export const ABSENCES_TO_DELIST = 2;
export const CAP_WINDOW = 8;
export const NEAR_THE_END = 0.25;

export type Status = 'live' | 'delisted' | 'out of view';

/** The day on which an item stopped being live. */
export interface Loss {
  day: number;
  status: Exclude<Status, 'live'>;
}

const inNameOrder = new Intl.Collator('en', { numeric: true }).compare;

/** The days on which one source was scraped, and what an item's absence from them means. */
export class Calendar {
  readonly days: SourceDay[];
  readonly #byDay: Map<number, SourceDay>;
  readonly #scraped: number[];
  /** The days on which an absence counts: healthy days with a snapshot. */
  readonly #counted: number[];
  readonly #snapshots = new Map<number, FileCensus[]>();
  readonly #capped = new Map<number, boolean>();

  constructor(
    readonly censuses: readonly FileCensus[],
    steps: readonly Step[],
    counts: readonly DayCounts[],
    decisions: DayDecisions,
  ) {
    this.days = judgeDays(factsOf(censuses, steps, counts), decisions);
    this.#byDay = new Map(this.days.map((one) => [one.day, one]));
    this.#scraped = [...this.#byDay.keys()];
    this.#counted = this.days.filter(({ healthy, partial }) => healthy && !partial).map(({ day }) => day);
    for (const census of censuses.toSorted(
      (a, b) => inNameOrder(a.fileName, b.fileName) || a.part - b.part,
    )) {
      const ofDay = this.#snapshots.get(census.day) ?? [];
      if (!census.partial) ofDay.push(census);
      this.#snapshots.set(census.day, ofDay);
    }
  }

  /** Whether a day has a fault of some kind that the user has not accepted. */
  hasFault(day: number, isMeant: (fault: Fault) => boolean): boolean {
    const found = this.#byDay.get(day);
    return found !== undefined && !found.healthy && found.faults.some(isMeant);
  }

  isHealthy(day: number): boolean {
    return this.#byDay.get(day)?.healthy ?? false;
  }

  /** Whether an item that was seen on this many days since its first can have been absent long enough to go. */
  mayHaveLost(firstSeen: number, daysSeen: number): boolean {
    return this.#scraped.length - countUpTo(this.#scraped, firstSeen - 1) - daysSeen >= ABSENCES_TO_DELIST;
  }

  /**
   * What becomes of an item that is seen on one day and not again before `nextSeen`.
   * `lastListing` gives its last record in a snapshot, and is called only where snapshots are cut off.
   */
  lossAfter(seen: number, nextSeen: number, lastListing: () => Stamp | undefined): Loss | undefined {
    const firstAbsence = countUpTo(this.#counted, seen);
    const lastAbsence = firstAbsence + ABSENCES_TO_DELIST - 1;
    const day = this.#counted[lastAbsence];
    if (day === undefined || day >= nextSeen) return undefined;
    const listing = this.#isCappedAt(lastAbsence) && lastListing();
    // Each new item pushes one row past the scraper's row limit.
    const { arrived = 0, listed = 1 } = this.#byDay.get(this.#counted[firstAbsence] ?? day) ?? {};
    const fellOff = listing && this.#positionOf(listing) > 1 - Math.max(NEAR_THE_END, arrived / listed);
    return { day, status: fellOff ? 'out of view' : 'delisted' };
  }

  #isCappedAt(index: number): boolean {
    let found = this.#capped.get(index);
    if (found === undefined) {
      const days = this.#counted.slice(Math.max(0, index + 1 - CAP_WINDOW), index + 1);
      found = isCapped(
        days.map((day) => this.#snapshotLength(day)),
        ABSENCES_TO_DELIST,
      );
      this.#capped.set(index, found);
    }
    return found;
  }

  /** In rows. A day may hold several passes over the same list. */
  #snapshotLength(day: number): number {
    const rows = rowsIn(this.#snapshots.get(day) ?? []);
    return rows / Math.max(1, Math.round(rows / (this.#byDay.get(day)?.listed || rows)));
  }

  /** How far down its snapshot a record is, up to 1. Files of one day are taken as pages, in order of name. */
  #positionOf({ time, file, line }: Stamp): number {
    const day = dayOf(time);
    const pages = this.#snapshots.get(day) ?? [];
    const index = pages.findIndex(
      (one) => one.file === file && line >= one.firstLine && line <= one.lastLine,
    );
    const page = pages[index];
    if (!page) return 0;
    const withinPage = (line - page.firstLine + 1) / (page.lastLine - page.firstLine + 1);
    const passes = (rowsIn(pages.slice(0, index)) + withinPage * rowsIn([page])) / this.#snapshotLength(day);
    return passes - Math.ceil(passes - 1e-9) + 1;
  }
}

const rowsIn = (censuses: readonly Census[]) =>
  censuses.reduce((sum, { records, rejected }) => sum + records + rejected, 0);
