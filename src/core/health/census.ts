import { DAY, dayOf } from '../days.ts';
import { SHELF_PRICE } from '../recipe/followed.ts';
import type { Place, Reading } from '../recipe/reading.ts';
import { addPrice, emptySpread, type PriceSpread } from './price-spread.ts';

/** What one part of a file holds of one source and day. */
export interface Census {
  source: string;
  day: number;
  firstTime: number;
  lastTime: number;
  firstLine: number;
  lastLine: number;
  records: number;
  rejected: number;
  /** For each field of the file's recipe, the records that fill it. */
  filled: number[];
  /** Of the shelf price, and of the followed field if that is another. */
  spread: PriceSpread;
  followedSpread?: PriceSpread;
  inStock: number;
}

/** Counts one part of a file. A rejected record that does not say where it belongs goes with its neighbour. */
export class CensusTaker {
  readonly #bySource = new Map<string, Map<number, Census>>();
  readonly #price: number;
  readonly #followed: number;
  readonly #stock: number;
  #last: Census | undefined;
  #unplaced: { place: Partial<Place>; line: number }[] = [];

  /** `fallback` serves where no record in the part can be read. `fields` are those of the recipe. */
  constructor(
    private readonly fallback: Place,
    fields: readonly string[],
    followed = SHELF_PRICE,
  ) {
    this.#price = fields.indexOf(SHELF_PRICE);
    this.#followed = followed === SHELF_PRICE ? -1 : fields.indexOf(followed);
    this.#stock = fields.indexOf('in_stock');
  }

  accept({ source, time, values }: Reading, line: number): void {
    const day = dayOf(time);
    const last = this.#last;
    const census = last?.day === day && last.source === source ? last : this.#censusOf(source, day, line);
    this.#last = census;
    census.records++;
    census.lastLine = line;
    if (time < census.firstTime) census.firstTime = time;
    if (time > census.lastTime) census.lastTime = time;
    if (this.#price !== -1) addPrice(census.spread, values[this.#price]);
    if (census.followedSpread) addPrice(census.followedSpread, values[this.#followed]);
    if (this.#stock !== -1 && values[this.#stock] === true) census.inStock++;
    const { filled } = census;
    for (let field = 0; field < values.length; field++)
      filled[field] = (filled[field] ?? 0) + (values[field] === null ? 0 : 1);
    if (!last) this.#placeRejected(source, day);
  }

  reject(place: Partial<Place>, line: number): void {
    this.#unplaced.push({ place, line });
    if (this.#last) this.#placeRejected(this.#last.source, this.#last.day);
  }

  finish(): Census[] {
    this.#placeRejected(this.fallback.source, dayOf(this.fallback.time));
    return [...this.#bySource.values()].flatMap((byDay) => [...byDay.values()]);
  }

  #placeRejected(source: string, day: number): void {
    for (const { place, line } of this.#unplaced) {
      const census = this.#censusOf(
        place.source ?? source,
        place.time === undefined ? day : dayOf(place.time),
        line,
      );
      census.rejected++;
      census.firstLine = Math.min(census.firstLine, line);
      census.lastLine = Math.max(census.lastLine, line);
    }
    this.#unplaced = [];
  }

  #censusOf(source: string, day: number, line: number): Census {
    const byDay = this.#bySource.get(source) ?? new Map<number, Census>();
    let census = byDay.get(day);
    if (!census) {
      census = {
        source,
        day,
        firstTime: (day + 1) * DAY,
        lastTime: day * DAY,
        firstLine: line,
        lastLine: line,
        records: 0,
        rejected: 0,
        filled: [],
        spread: emptySpread(),
        followedSpread: this.#followed === -1 ? undefined : emptySpread(),
        inStock: 0,
      };
      this.#bySource.set(source, byDay.set(day, census));
    }
    return census;
  }
}
