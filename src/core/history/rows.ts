/** What the fold makes of an item's claims: its current state, and a row for each change. */
import type { Value } from '../values.ts';
import type { Stamp } from './claim.ts';

/** Why a price is suspect. */
export type Doubt = 'marked' | 'not-positive' | 'out-of-bounds' | 'spike' | 'conflict' | 'unhealthy';

export interface ItemState {
  /** A value per column of the collection. */
  values: readonly Value[];
  firstSeen: number;
  lastSeen: number;
  daysListed: number;
  /** The number of its history rows. */
  changes: number;
  lastChange: { time: number; columns: number[] } | null;
  /** Whether the current price is suspect. */
  suspect: boolean;
  /** The move that led to the current price. */
  changePct: number | null;
  /** Further sightings of the same values would alter none of its history rows. */
  isSettled: boolean;
}

/** A sighting that differs from the one before. Its file and line are those of the record to show for it. */
export interface HistoryRow extends Stamp, Judgement {
  values: readonly Value[];
  validTo: number | null;
  /** Null unless the shelf price is judged beside the followed field. It is replaced, and never changed in place. */
  shelf: Judgement | null;
}

/** The evidence for a row's amount in one money field, and the verdict on it. */
export interface Judgement {
  /** How many sightings on healthy days stated its price. Counting stops at the most that any rule needs. */
  held: number;
  /** At least one of those sightings had no conflicting record. */
  confirmed: boolean;
  /**
   * The latest other price that was stated at the same time as this one. `contests` counts how often, as `held` does.
   */
  rival: string | null;
  contests: number;
  outOfBounds: boolean;
  /** The user's verdict on whether the price is suspect. */
  mark: boolean | null;

  doubt: Doubt | null;
  /** Its price differs from that of the last row that had a price. */
  isNewPrice: boolean;
  /** Set on a move: the believed price before this one, which is believed too and in the same currency. */
  oldPrice: string | null;
  changePct: number | null;
}

export interface Sighting {
  time: number;
  /** The history row in force. */
  row: HistoryRow;
}

export const UNJUDGED: Judgement = {
  held: 0,
  confirmed: false,
  rival: null,
  contests: 0,
  outOfBounds: false,
  mark: null,
  doubt: null,
  isNewPrice: false,
  oldPrice: null,
  changePct: null,
};

export function blankState(width: number): ItemState {
  return {
    values: new Array<Value>(width).fill(null),
    firstSeen: 0,
    lastSeen: 0,
    daysListed: 0,
    changes: 0,
    lastChange: null,
    suspect: false,
    changePct: null,
    isSettled: true,
  };
}

/** The times of claims that are in order, each once. */
export function timesOf(claims: readonly Stamp[]): number[] {
  const times: number[] = [];
  for (const { time } of claims) if (time !== times.at(-1)) times.push(time);
  return times;
}

/** Pairs each time with its row. Both are in order, and the rows reach back to the first time. */
export function sightingsOf(times: readonly number[], rows: readonly HistoryRow[]): Sighting[] {
  let at = 0;
  return times.flatMap((time) => {
    while ((rows[at + 1]?.time ?? Infinity) <= time) at++;
    const row = rows[at];
    return row ? { time, row } : [];
  });
}

/** The price of a row, unless it is missing or suspect. */
export function believedPriceOf({ values, doubt }: HistoryRow, priceColumn: number): string | null {
  const price = values[priceColumn];
  return doubt === null && typeof price === 'string' ? price : null;
}

export function changedColumns(before: readonly Value[], after: readonly Value[]): number[] {
  return after.flatMap((value, column) => (value === before[column] ? [] : [column]));
}
