/** When a rival's price of a product got below the user's own. */
import { dayOf } from '../days.ts';
import { type Judged, judgeOffers, type Obstacle, type OfferFacts } from '../offers/cheapest.ts';
import type { Rates } from '../rates/rates.ts';
import type { Column } from '../recipe/columns.ts';
import { followedIndex, unitIn } from '../recipe/followed.ts';
import { type BatchSighting, believedPrices } from './triggers.ts';

/** One of the product's items, with its sightings in order. */
export interface Competitor {
  source: string;
  sightings: readonly BatchSighting[];
  /** The days on which it stopped being live. */
  lossDays: readonly number[];
  /** For a sighting on this day. */
  daysToStale(day: number): number;
}

/** A sighting, and the index of its item. */
export interface Seen {
  item: number;
  at: BatchSighting;
}

export interface Undercut {
  time: number;
  own: Seen;
  rival: Seen;
  /** The sighting that made it known: of those that it rests on, the last to be imported. */
  cause: Seen;
}

interface Market {
  ownSource: string;
  columns: readonly Column[];
  rates: Rates;
  currency: string | null;
}

interface State extends OfferFacts, Seen {
  /** The sighting that made its present price known, so that seeing it again raises nothing twice. */
  since: BatchSighting;
}

/** These end an undercut. Any other reason to set an offer aside leaves open what the shop asks. */
const NOT_ON_SALE: Obstacle[] = ['gone', 'sold out'];

/** Each time that a rival's cheapest offer went from not being below the user's cheapest to being below it. */
export function undercutsOf(items: readonly Competitor[], market: Market): Undercut[] {
  const { ownSource, rates, currency } = market;
  const states = new Map<number, State>();
  const found = new Set<Undercut>();
  /** For each rival that is below: the two prices, and the shop that had yet to be scraped on the day of the crossing. */
  const below = new Map<string, { undercut: Undercut; prices: string; awaited?: string | undefined }>();

  for (const { time, updates } of stepsOf(items, market)) {
    const day = dayOf(time);
    for (const state of updates) states.set(state.item, state);
    for (const state of states.values())
      if (items[state.item]?.lossDays.some((lost) => lost > state.day && lost <= day)) state.isLive = false;
    const shops = bestOfEach(judgeOffers([...states.values()], rates, currency).judged);
    const own = shops.get(ownSource);
    const seenAt = (source: string) => updates.filter((state) => state.source === source);
    const ownUpdates = seenAt(ownSource);

    for (const [source, rival] of shops) {
      if (source === ownSource) continue;
      const last = below.get(source);
      if (rival.obstacle && NOT_ON_SALE.includes(rival.obstacle)) below.delete(source);
      if (!own?.amount || own.obstacle || !rival.amount || rival.obstacle) continue;
      const seenNow = [...ownUpdates, ...seenAt(source)];
      const prices = `${own.facts.price} ${rival.facts.price}`;
      const wasAwaited =
        last?.awaited !== undefined && seenNow.some((state) => state.source === last.awaited);

      if (rival.amount.units >= own.amount.units) {
        // Unchanged prices could cross back and forth through their exchange rate alone.
        if (!last || last.prices === prices) continue;
        // Both shops had cut their price that day, and the rival was only scraped first.
        if (wasAwaited && dayOf(last.undercut.time) === day) found.delete(last.undercut);
        below.delete(source);
      } else if (last) below.set(source, { ...last, prices, awaited: wasAwaited ? undefined : last.awaited });
      else {
        const sides = [own.facts, rival.facts];
        const firstToShowIt = (seenNow.length > 0 ? seenNow : updates).reduce((a, b) =>
          b.at.batch < a.at.batch ? b : a,
        );
        const cause = sides
          .map(({ item, since }): Seen => ({ item, at: since }))
          .reduce((a, b) => (b.at.batch > a.at.batch ? b : a), firstToShowIt);
        const undercut = { time, own: own.facts, rival: rival.facts, cause };
        found.add(undercut);
        below.set(source, { undercut, prices, awaited: sides.find((side) => side.day < day)?.source });
      }
    }
  }
  return [...found];
}

/** The items that were seen at each time, as offers. Files that came late, and days of broken prices, are stepped over. */
function stepsOf(items: readonly Competitor[], { columns }: Market) {
  const [priceColumn, stockColumn] = [
    followedIndex(columns),
    columns.findIndex(({ name }) => name === 'in_stock'),
  ];
  const steps = new Map<number, State[]>();
  for (const [item, { source, sightings, daysToStale }] of items.entries()) {
    const causes = new Map(
      believedPrices(sightings, { columns, priceColumn }).map(({ at, cause }) => [at, cause]),
    );
    let last: State | undefined;
    for (const at of sightings) {
      if (at.isBackFill || at.hasDoubtfulPrice) continue;
      const price = at.values[priceColumn] ?? null;
      const isSuspect = at.doubt !== null;
      const inStock = at.hasDoubtfulStock ? (last?.inStock ?? null) : (at.values[stockColumn] ?? null);
      const isSame = last?.price === price && last.inStock === inStock && last.isSuspect === isSuspect;
      const since = last && isSame ? last.since : (causes.get(at) ?? at);
      const unit = unitIn(at.values, columns);
      const day = dayOf(at.time);
      last = {
        item,
        at,
        since,
        source,
        isLive: true,
        day,
        daysToStale: daysToStale(day),
        price,
        unit,
        isSuspect,
        inStock,
      };
      if (!steps.get(at.time)?.push(last)) steps.set(at.time, [last]);
    }
  }
  return [...steps].sort(([a], [b]) => a - b).map(([time, updates]) => ({ time, updates }));
}

/** Each shop's cheapest offer. Failing that, one that may still be on sale. */
function bestOfEach(judged: readonly Judged<State>[]): Map<string, Judged<State>> {
  const rankOf = ({ obstacle }: Judged<State>) => (!obstacle ? 0 : NOT_ON_SALE.includes(obstacle) ? 2 : 1);
  const best = new Map<string, Judged<State>>();
  for (const offer of judged) {
    const other = best.get(offer.facts.source);
    const order =
      other &&
      (rankOf(offer) - rankOf(other) || Number((offer.amount?.units ?? 0n) - (other.amount?.units ?? 0n)));
    if (order === undefined || order < 0) best.set(offer.facts.source, offer);
  }
  return best;
}
