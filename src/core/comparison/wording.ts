/** The sentences for the rows of `queries.ts`. They are plain text with scraped names in it, for the caller to escape. */
import { OBSTACLES } from '../offers/cheapest.ts';
import type { Row } from '../sql/results.ts';
import type { Pair } from './queries.ts';

/** How two shops compare, as seen from `shop`. */
export interface PairVerdict extends Pair {
  shared: number;
  cheaper: number;
  dearer: number;
  /** In percent of the higher price. Negative where `shop` is the dearer. */
  medianSaving: number;
}

export const verdictOf = (row: Row): PairVerdict => ({
  shop: String(row.shop),
  rival: String(row.rival),
  shared: Number(row.shared),
  cheaper: Number(row.cheaper),
  dearer: Number(row.dearer),
  medianSaving: Number(row.median_saving_pct),
});

/** The same verdict, as seen from the rival. */
export const reversed = ({
  shop,
  rival,
  shared,
  cheaper,
  dearer,
  medianSaving,
}: PairVerdict): PairVerdict => ({
  shop: rival,
  rival: shop,
  shared,
  cheaper: dearer,
  dearer: cheaper,
  medianSaving: 0 - medianSaving,
});

const NUMBERS = new Intl.NumberFormat();
const PERCENTS = new Intl.NumberFormat(undefined, {
  style: 'percent',
  maximumFractionDigits: 1,
  maximumSignificantDigits: 1,
  roundingPriority: 'morePrecision',
});
const LIST = new Intl.ListFormat('en-GB');

const count = (number: number) => NUMBERS.format(number);
/** Without its sign. */
export const spellSaving = (percent: number) => PERCENTS.format(Math.abs(percent) / 100);

const winnerFirst = (verdict: PairVerdict) =>
  verdict.dearer > verdict.cheaper ? reversed(verdict) : verdict;

/** The shop that is cheaper on more products, with which `describeVerdict` starts. */
export const winnerOf = (verdict: PairVerdict) =>
  verdict.cheaper === verdict.dearer ? undefined : winnerFirst(verdict).shop;

/** "A beats B: cheaper on 290 of 442 shared products, by 4.1% at the median." */
export function describeVerdict(verdict: PairVerdict): string {
  const { shop, rival, shared, cheaper, dearer, medianSaving } = winnerFirst(verdict);
  const products = `${count(shared)} shared ${shared === 1 ? 'product' : 'products'}`;
  if (cheaper === 0)
    return `${shop} and ${rival} ask the same for ${shared === 1 ? 'their' : 'all'} ${products}.`;
  if (cheaper === dearer)
    return `${shop} and ${rival} are level: each is cheaper on ${count(cheaper)} of ${products}.`;
  const wins = `cheaper on ${count(cheaper)} of ${products}`;
  return medianSaving === 0
    ? `${shop} is ${wins}, and ${rival} on ${dearer === 0 ? 'none' : count(dearer)}. They are level at the median.`
    : `${shop} beats ${rival}: ${wins}, by ${spellSaving(medianSaving)} at the median.`;
}

/** What `describeVerdict` leaves unsaid: "B is cheaper on 140, and 12 cost the same." It may be empty. */
export function describeRest(verdict: PairVerdict): string {
  const { rival, shared, cheaper, dearer, medianSaving } = winnerFirst(verdict);
  const ties = shared - cheaper - dearer;
  const parts = [
    dearer > 0 && dearer < cheaper && medianSaving !== 0 && `${rival} is cheaper on ${count(dearer)}`,
    ties > 0 && ties < shared && `${count(ties)} ${ties === 1 ? 'costs' : 'cost'} the same`,
  ].filter(Boolean);
  return parts.length > 0 ? `${parts.join(', and ')}.` : '';
}

export const NO_VERDICT = 'No two shops have prices to compare for a product that they share.';

/** From the rows of `setAside`: "15 offers are set aside: stale (12) and sold out (3)." Empty if there are none. */
export function describeSetAside(rows: readonly Row[], place?: string): string {
  const counts = OBSTACLES.map((obstacle) => ({
    obstacle,
    offers: rows.reduce((sum, row) => sum + (row.obstacle === obstacle ? Number(row.offers) : 0), 0),
  })).filter(({ offers }) => offers > 0);
  const total = counts.reduce((sum, { offers }) => sum + offers, 0);
  if (total === 0) return '';
  const reasons = counts.map(({ obstacle, offers }) => `${obstacle} (${count(offers)})`);
  return `${count(total)} ${total === 1 ? 'offer is' : 'offers are'} set aside${place === undefined ? '' : ` at ${place}`}: ${LIST.format(reasons)}.`;
}

export const MEDIAN_NOTE =
  'The median is over all shared products, of the difference as a share of the higher price.';
