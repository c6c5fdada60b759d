import { dayOf } from '../days.ts';
import type { Stamp } from '../history/claim.ts';
import { countUpTo } from '../sorted.ts';
import type { Census } from './census.ts';
import { type DayFacts, type Fault, judgeDays, type SourceDay } from './judge.ts';

const ABSENCES_TO_DELIST = 2;
const CAP_WINDOW = 8;
const SNAPSHOTS_TO_SHOW_A_CAP = 3;
const LEAST_CAP = 10;
/** A scraper may drop a few repeats from its fixed number of rows. */
const CAP_JITTER = 0.01;
const NEAR_THE_END = 0.25;

export type Status = 'live' | 'delisted' | 'out of view';

/** The census of one part of a file, with what its import and recipe add. */
export interface FileCensus extends Census {
  file: number;
  part: number;
  fileName: string;
  fields: string[];
  partial: boolean;
}

export interface Step {
  day: number;
  gap: number;
  items: number;
}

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
  /** The days that absence counts on: healthy ones with a snapshot. */
  readonly #counted: number[];
  readonly #snapshots = new Map<number, FileCensus[]>();
  readonly #capped = new Map<number, boolean>();

  constructor(
    readonly censuses: readonly FileCensus[],
    steps: readonly Step[],
    acceptedDays: ReadonlySet<number> = new Set(),
  ) {
    this.days = judgeDays(factsOf(censuses, steps), acceptedDays);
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
    // Each newcomer pushes one row past the end.
    const { arrived = 0, listed = 1 } = this.#byDay.get(this.#counted[firstAbsence] ?? day) ?? {};
    const fellOff = listing && this.#positionOf(listing) > 1 - Math.max(NEAR_THE_END, arrived / listed);
    return { day, status: fellOff ? 'out of view' : 'delisted' };
  }

  /** Whether the latest snapshots up to this one ended at a count that most of them reach, and hardly any pass. */
  #isCappedAt(index: number): boolean {
    let isCapped = this.#capped.get(index);
    if (isCapped === undefined) {
      const lengths = this.#counted
        .slice(Math.max(0, index + 1 - CAP_WINDOW), index + 1)
        .map((day) => this.#snapshotLength(day));
      const absences = lengths.slice(-ABSENCES_TO_DELIST);
      const cap = Math.max(LEAST_CAP, ...absences);
      const atCap = lengths.filter((length) => length === cap).length;
      isCapped =
        absences.every((length) => length >= cap * (1 - CAP_JITTER)) &&
        atCap >= Math.max(SNAPSHOTS_TO_SHOW_A_CAP, lengths.length / 2) &&
        lengths.filter((length) => length > cap).length <=
          Number(lengths.at(-ABSENCES_TO_DELIST - 1) === cap);
      this.#capped.set(index, isCapped);
    }
    return isCapped;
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

function factsOf(censuses: readonly FileCensus[], steps: readonly Step[]): DayFacts[] {
  const days = new Map<number, DayFacts>();
  for (const { day, partial, records, rejected, fields, filled, firstTime, lastTime } of censuses) {
    const facts = days.get(day) ?? {
      day,
      partial,
      firstTime,
      lastTime,
      records: 0,
      rejected: 0,
      fields: new Map(),
      steps: new Map(),
    };
    days.set(day, facts);
    facts.partial &&= partial;
    facts.firstTime = Math.min(facts.firstTime, firstTime);
    facts.lastTime = Math.max(facts.lastTime, lastTime);
    facts.records += records;
    facts.rejected += rejected;
    for (const [index, name] of records > 0 ? fields.entries() : []) {
      const sum = facts.fields.get(name) ?? { records: 0, filled: 0 };
      facts.fields.set(name, { records: sum.records + records, filled: sum.filled + (filled[index] ?? 0) });
    }
  }
  for (const { day, gap, items } of steps) days.get(day)?.steps.set(gap, items);
  return [...days.values()].sort((a, b) => a.day - b.day);
}
