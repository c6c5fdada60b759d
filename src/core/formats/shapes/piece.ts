import type { RawRecord } from '../../values.ts';

/** A part of a record that should have given a price. */
export class Unusable {
  readonly reason: string;
  readonly text: string;

  constructor(reason: string, part: unknown) {
    this.reason = reason;
    this.text = (JSON.stringify(part) ?? '').slice(0, 200);
  }
}

/** One of the things that a record is split into. */
export type Piece = RawRecord | Unusable;
