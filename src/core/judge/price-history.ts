/** What a file's records would do to the prices that are known. */

import { DAY, MINUTE } from '../days.ts';
import { SAVED_AT } from '../formats/html/record-keys.ts';
import { pathOf } from '../name-words.ts';
import { ratioOf } from '../propose/amounts.ts';
import { spreadOf } from '../propose/stats.ts';
import { moneyOf } from '../values.ts';
import type { Candidate, Offer } from './candidate.ts';
import type { KnownFile, KnownFiles } from './known-files.ts';

const EARLIER_PRICES = 60;

/** What one file says of an item at one time. */
export interface Seen extends Pick<Offer, 'time' | 'price' | 'inStock'> {
  fileId: string;
}

/** An item's sightings in the collection, in order of time. */
export type StoredSightings = (source: string, key: string) => Seen[];

export interface Pair {
  offer: Offer;
  seen: Seen;
  /** The offer's price over the known one. Absent where they cannot be compared. */
  ratio?: number;
  differs: boolean;
  /** The item has had this price before. */
  returns?: boolean;
}

export interface Comparison {
  /** How many items were looked for. */
  items: number;
  /** Each item that is known, with its nearest sighting at another time. */
  known: Pair[];
  /** Each item that another file has at the same time. */
  simultaneous: Pair[];
}

/** The collection's prices, with those of the drop's files that have passed. */
export class PriceHistory {
  readonly #items = new Map<string, Seen[]>();
  readonly #times = new Map<string, number[]>();

  constructor(
    private stored: StoredSightings | undefined,
    private readonly storedTimes: (source: string) => number[],
    private readonly files: KnownFiles,
  ) {}

  get hasStored(): boolean {
    return this.stored !== undefined;
  }

  forgetStored(): void {
    this.stored = undefined;
  }

  add(fileId: string, offers: readonly Offer[]): void {
    if (offers[0]) this.#timesOf(offers[0].source).push(offers[0].time);
    for (const offer of offers) {
      const sightings = this.#of(offer);
      sightings.splice(sightings.findLastIndex(({ time }) => time <= offer.time) + 1, 0, {
        ...offer,
        fileId,
      });
    }
  }

  reprice(fileId: string, change: (price: string | null) => string | null): void {
    for (const sightings of this.#items.values())
      for (const seen of sightings) if (seen.fileId === fileId) seen.price = change(seen.price);
  }

  /** A look-up in the store costs far more than one in the drop, so only a sample of the offers may be used. */
  affordable(offers: readonly Offer[], count: number): readonly Offer[] {
    return this.stored ? spreadOf(offers, count) : offers;
  }

  compare(file: Candidate, offers: readonly Offer[]): Comparison {
    const [items, known, simultaneous] = [
      new Set<Seen[]>(),
      new Map<Seen[], Pair>(),
      new Map<Seen[], Pair>(),
    ];
    for (const offer of offers) {
      const sightings = this.#of(offer);
      items.add(sightings);
      const at = sightings.findLastIndex(({ time }) => time < offer.time - MINUTE) + 1;
      const near = sightings.slice(at, at + EARLIER_PRICES);
      const together = near.filter((seen) => this.#landTogether(file, offer, seen));
      const [other] = together;
      if (other) {
        // A file may itself hold two prices for an item, and a copy of it then agrees with one of them.
        const differs = together.every((seen) => disagree(offer, seen));
        if (!simultaneous.get(sightings)?.differs)
          simultaneous.set(sightings, {
            offer,
            seen: other,
            differs,
            ratio: priceRatio(offer.price, other.price),
          });
        continue;
      }
      const past = [...sightings.slice(Math.max(0, at - EARLIER_PRICES), at), ...near];
      const pair = pairOf(offer, past);
      if (pair && !known.has(sightings)) known.set(sightings, pair);
    }
    return { items: items.size, known: [...known.values()], simultaneous: [...simultaneous.values()] };
  }

  /** Whether a source has a scrape within half a day of a time. */
  hasScrapeNear(source: string, time: number): boolean {
    return this.#timesOf(source).findLastIndex((other) => Math.abs(other - time) < DAY / 2) >= 0;
  }

  fileOf({ seen }: Pair): KnownFile | undefined {
    return this.files.all.get(seen.fileId);
  }

  /** Files that were copied or unzipped together have modification times that are moments apart. */
  #landTogether(file: Candidate, offer: Offer, seen: Seen): boolean {
    if (seen.time === offer.time) return true;
    // A page that notes when it was saved is not dated by its modification time, even where the two agree.
    if (file.records[0]?.[SAVED_AT] !== undefined) return false;
    if (offer.time !== file.modified || Math.abs(seen.time - offer.time) > MINUTE) return false;
    const other = this.files.all.get(seen.fileId);
    return other?.modified === seen.time && pathOf(other) !== pathOf(file);
  }

  #timesOf(source: string): number[] {
    const times = this.#times.get(source) ?? this.storedTimes(source);
    this.#times.set(source, times);
    return times;
  }

  #of({ source, key }: Offer): Seen[] {
    const id = `${source}\n${key}`;
    const sightings = this.#items.get(id) ?? this.stored?.(source, key) ?? [];
    this.#items.set(id, sightings);
    return sightings;
  }
}

function pairOf(offer: Offer, sightings: readonly Seen[]): Pair | undefined {
  const priced = sightings.filter(({ price }) => price !== null);
  const before = priced.findLast(({ time }) => time <= offer.time);
  const after = priced.find(({ time }) => time > offer.time);
  const seen = before ?? after ?? sightings.at(-1);
  if (!seen) return undefined;
  const ratio = priceRatio(offer.price, seen.price);
  const agrees = (other?: Seen) => other !== undefined && !pricesDiffer(offer.price, other.price);
  const differs = !agrees(seen) && !agrees(after);
  return {
    offer,
    seen,
    ratio: differs ? ratio : ratio && 1,
    differs,
    returns: differs && priced.some(agrees),
  };
}

const disagree = (offer: Offer, seen: Seen) =>
  pricesDiffer(offer.price, seen.price) ||
  (offer.inStock !== null && seen.inStock !== null && offer.inStock !== seen.inStock);

const pricesDiffer = (a: string | null, b: string | null) =>
  a !== null && b !== null && a !== b && priceRatio(a, b) !== 1;

const priceRatio = (price: string | null, known: string | null) => ratioOf(moneyOf(price), moneyOf(known));
