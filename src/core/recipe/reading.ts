import type { Import } from '../journal/entries.ts';
import type { Value } from '../values.ts';

/** The source of records that name none, in a collection that has none yet. */
export const DEFAULT_SOURCE = 'default';

/** What a recipe needs to know about the file that a record came in. The journal says what each setting means. */
export interface FileContext
  extends Pick<
    Import,
    'name' | 'modified' | 'fallbackSource' | 'date' | 'latest' | 'shifts' | 'source' | 'time' | 'correction'
  > {
  /** Called with the currency that each price states, or '', and returns the currency that the amount is to have. */
  currencyFor?(source: string, stated: string): string | undefined;
}

/** Something in a record that could not be used. */
export interface Flaw {
  /** The recipe's field, or null where the whole record is at fault. */
  field: string | null;
  /** One of a few fixed phrases, so that problems group by cause. */
  reason: string;
  /** The offending text, shortened. */
  text: string;
}

/** The scrape that a record belongs to. */
export interface Place {
  source: string;
  time: number;
}

/** One item as one record shows it. */
export interface Reading extends Place {
  key: string;
  /** In the order of the recipe's fields. */
  values: Value[];
  flaws: readonly Flaw[];
}

/** A record, or one of its variants, that cannot be a sighting. */
export interface Rejection {
  rejected: Flaw;
  /** As far as the record itself tells. */
  place: Partial<Place>;
}
