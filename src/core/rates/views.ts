/** What the store tells the screens about rates. */
import type { TypedRate } from '../journal/entries.ts';

/** Both days are included. */
export interface DaySpan {
  firstDay: number;
  lastDay: number;
}

export interface AddedRates extends DaySpan {
  name: string;
  currencies: number;
  /** False if the same bytes were there already. */
  isNew: boolean;
}

export interface RatesView {
  coverage: (DaySpan & { currency: string; latest: number })[];
  /** The latest first. One with no `span` is damaged, and is left out of the rates. */
  files: { name: string; sha256: string; span: DaySpan | null }[];
  typed: TypedRate[];
}
