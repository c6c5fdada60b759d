import pLimit from 'p-limit';
import { dayOf } from '../days.ts';

/** The dearest page on any provider's price list. Requests go side by side only while each could cost this much. */
const DEAREST_PAGE = 75;

/** What a number of like requests cost on one day. */
export interface Charges {
  day: number;
  provider: string;
  listPrice: number | null;
  /** The provider did not say. */
  isAssumed: boolean | number | null;
  count: number;
  total: number;
  most: number;
}

/** A kind of request: to a provider, with the options that have this price. */
export interface Rate {
  provider: string;
  listPrice: number;
}

export interface Reservation {
  credits: number;
  /** `billed` is null if the provider did not say. `isAnswered` is whether it said anything at all. */
  settle(billed: number | null, isAnswered: boolean): void;
}

const keyOf = ({ provider, listPrice }: Rate | Charges) => `${provider} ${listPrice}`;

/** Keeps one fetcher within its daily cap, by what its provider bills and not by the price list alone. */
export class Spending {
  readonly #charges = new Map<string, Charges>();
  /** The most that each rate has been billed. */
  readonly #dearest = new Map<string, number>();
  /** The rates that have been answered since this was made. A provider may have changed its prices before that. */
  readonly #confirmed = new Set<string>();
  readonly #inFlight = new Map<Promise<void>, Rate>();
  readonly #turns = pLimit(1);

  constructor(
    earlier: readonly Charges[],
    private readonly now: () => number,
  ) {
    for (const charges of earlier) this.#add(charges);
  }

  expected(rate: Rate | Charges): number {
    return Math.max(rate.listPrice ?? 0, this.#dearest.get(keyOf(rate)) ?? 0);
  }

  /** A request whose bill is not known counts as the dearest of its kind, even if that came later. */
  get today(): number {
    const day = dayOf(this.now());
    return [...this.#charges.values()]
      .filter((charges) => charges.day === day)
      .reduce(
        (sum, one) => sum + (one.isAssumed ? Math.max(one.total, one.count * this.expected(one)) : one.total),
        0,
      );
  }

  /** Waits until a request may be sent. Undefined if it would pass the cap. */
  reserve(rate: Rate, cap: number): Promise<Reservation | undefined> {
    return this.#turns(async () => {
      while (this.#inFlight.size > 0 && !this.#mayOverlap(rate, cap))
        await Promise.race(this.#inFlight.keys());
      return this.today + this.expected(rate) > cap ? undefined : this.#reservation(rate);
    });
  }

  #mayOverlap(rate: Rate, cap: number): boolean {
    const rates = [rate, ...this.#inFlight.values()];
    const worst = Math.max(DEAREST_PAGE, ...this.#dearest.values());
    return rates.every((one) => this.#confirmed.has(keyOf(one))) && this.today + rates.length * worst <= cap;
  }

  #reservation(rate: Rate): Reservation {
    const credits = this.expected(rate);
    let end = () => {};
    const ended = new Promise<void>((resolve) => {
      end = resolve;
    });
    this.#inFlight.set(ended, rate);
    return {
      credits,
      settle: (billed, isAnswered) => {
        const total = billed ?? credits;
        this.#add({
          ...rate,
          day: dayOf(this.now()),
          isAssumed: billed === null,
          count: 1,
          total,
          most: total,
        });
        if (isAnswered && total > 0) this.#confirmed.add(keyOf(rate));
        this.#inFlight.delete(ended);
        end();
      },
    };
  }

  #add(charges: Charges): void {
    const { day, isAssumed, most } = charges;
    const key = `${day} ${Boolean(isAssumed)} ${keyOf(charges)}`;
    const { count = 0, total = 0 } = this.#charges.get(key) ?? {};
    this.#charges.set(key, { ...charges, count: count + charges.count, total: total + charges.total });
    if (!isAssumed) this.#dearest.set(keyOf(charges), Math.max(most, this.expected(charges)));
  }
}
