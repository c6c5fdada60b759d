/** Days are told apart this far back. An earlier day counts as an average one. */
const DAYS_TOLD_APART = 180;

/** The days after one and up to another, counted from today, which is 0. Yesterday is -1. */
export interface Span {
  after: number;
  upTo: number;
}

// Typed arrays are slow to make, and a plan may be for thousands of sources.
const filled = (length: number, value: number) => new Array<number>(length).fill(value);

const slotOf = (day: number) => Math.max(0, day + DAYS_TOLD_APART);

/** A rate for each day, the oldest first, summed over any span in constant time. */
export class DailyRates {
  readonly #totals = filled(DAYS_TOLD_APART + 1, 0);

  constructor(
    readonly mean: number,
    readonly byDay = filled(DAYS_TOLD_APART, mean),
  ) {
    for (let slot = 0, total = 0; slot < DAYS_TOLD_APART; slot++) {
      total += byDay[slot] ?? 0;
      this.#totals[slot + 1] = total;
    }
  }

  over({ after, upTo }: Span): number {
    return this.#totalUpTo(upTo) - this.#totalUpTo(after);
  }

  #totalUpTo(day: number): number {
    const slot = day + DAYS_TOLD_APART;
    return slot < 0 ? slot * this.mean : (this.#totals[slot] ?? 0);
  }
}

/** Adds an amount to each day of a span, in constant time. */
export class DailyTally {
  readonly #steps = filled(DAYS_TOLD_APART + 1, 0);

  add({ after, upTo }: Span, amount: number): void {
    const [start, end] = [slotOf(after), slotOf(upTo)];
    this.#steps[start] = (this.#steps[start] ?? 0) + amount;
    this.#steps[end] = (this.#steps[end] ?? 0) - amount;
  }

  byDay(): number[] {
    const days = filled(DAYS_TOLD_APART, 0);
    for (let slot = 0, total = 0; slot < DAYS_TOLD_APART; slot++) {
      total += this.#steps[slot] ?? 0;
      days[slot] = Math.max(0, total);
    }
    return days;
  }
}
