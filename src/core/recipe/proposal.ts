import type { RawRecord } from '../values.ts';
import type { FileContext } from './reading.ts';

/** Records from the start of one file. */
export interface Sample {
  file: FileContext;
  records: RawRecord[];
}

/** Something the data cannot settle, and that would misread values if guessed wrong. */
export interface OpenSpelling {
  /** The recipe's field, or null for its time. */
  field: string | null;
  setting: 'decimal' | 'dateOrder';
  /** A value that can be read both ways. */
  example: string;
}

/** Something the user should know before accepting a recipe. */
export interface Caution {
  kind: 'shared-key' | 'implausible-prices' | 'changed-shape' | 'other-shop';
  message: string;
  examples: string[];
}

export interface Review {
  questions: OpenSpelling[];
  cautions: Caution[];
}
