/** Days are told apart this far back. An earlier day counts as an average one. */
const DAYS_TOLD_APART = 180;

/** The days after one and up to another, counted from today, which is 0. Yesterday is -1. */
export interface Span {
  after: number;
  upTo: number;
}

const slotOf = (day: number) => Math.max(0, day + DAYS_TOLD_APART);

/** A rate for each day, the oldest first, summed over any span in constant time. */
export class DailyRates {
  readonly #totals = new Float64Array(DAYS_TOLD_APART + 1);

  constructor(
    readonly mean: number,
    readonly byDay = new Float64Array(DAYS_TOLD_APART).fill(mean),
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
  readonly #steps = new Float64Array(DAYS_TOLD_APART + 1);

  add({ after, upTo }: Span, amount: number): void {
    const [start, end] = [slotOf(after), slotOf(upTo)];
    this.#steps[start] = (this.#steps[start] ?? 0) + amount;
    this.#steps[end] = (this.#steps[end] ?? 0) - amount;
  }

  byDay(): Float64Array<ArrayBuffer> {
    const days = new Float64Array(DAYS_TOLD_APART);
    for (let slot = 0, total = 0; slot < DAYS_TOLD_APART; slot++) {
      total += this.#steps[slot] ?? 0;
      days[slot] = Math.max(0, total);
    }
    return days;
  }
}
