/** The one place where claims become an item's state and history. */
import { dayOf } from '../days.ts';
import type { Value } from '../values.ts';
import {
  afterCorrections,
  type Claim,
  contradicts,
  type FoldRules,
  overlay,
  type PartialValues,
  type PriceRules,
  type Rules,
} from './claim.ts';
import { BRIEF_SIGHTINGS } from './doubts.ts';
import { judgePrices } from './judge-prices.ts';
import { changedColumns, type HistoryRow, type ItemState, type Judgement, UNJUDGED } from './rows.ts';
import { CONTESTS_OF_TWO_PRODUCTS } from './shared-keys.ts';

const NO_CLAIMS: readonly Claim[] = [];

/** All that was said of an item at one time. */
export interface MergedClaims {
  /** In order of precedence: the last claim wins. */
  claims: readonly Claim[];
  losers: readonly Claim[];
  /** The values before, or null at an item's first sighting. */
  previous: readonly Value[] | null;
  changed: boolean;
}

/** Whether claims only repeat what is known, so that they can be folded with none of the item's rows. */
export function onlyRepeat(state: ItemState, claims: readonly Claim[], rules: Rules): boolean {
  return (
    state.isSettled &&
    state.changes > 0 &&
    claims.every(
      (claim) =>
        !contradicts(claim.values, state.values) &&
        (rules.markOf(claim) ?? rules.shelf?.markOf(claim)) === undefined,
    )
  );
}

/**
 * Applies claims that are sorted, and all later than what `state` has seen. `rows` is the item's history, or the end of
 * it that `judgePrices` describes. Both are changed in place.
 */
export function fold(
  state: ItemState,
  rows: HistoryRow[],
  claims: readonly Claim[],
  rules: FoldRules,
  onSighting: (merged: MergedClaims) => void,
): void {
  for (let start = 0, first = claims[0]; first; first = claims[start]) {
    const together = [first];
    for (let next = claims[++start]; next?.time === first.time; next = claims[++start]) together.push(next);
    onSighting(addSighting(state, rows, first.time, together, rules));
  }
  const last = rows.at(-1);
  if (!last) return;
  const isWhole = rows.length === state.changes;
  if (rules.shelf) judgeShelfPrices(rows, { ...rules, ...rules.shelf, restsOnShelf: false }, isWhole);
  state.changePct = judgePrices(rows, rules, isWhole);
  state.suspect = last.doubt !== null;
  state.isSettled =
    isSettled(last, last.values[rules.priceColumn]) &&
    isSettled(last.shelf ?? UNJUDGED, last.values[rules.shelf?.priceColumn ?? -1]);
}

const isSettled = ({ confirmed, held }: Judgement, price: Value | undefined) =>
  typeof price !== 'string' || (confirmed && held > BRIEF_SIGHTINGS);

/** Judges copies of the rows in which the shelf price stands in for the followed field. */
function judgeShelfPrices(rows: readonly HistoryRow[], rules: FoldRules, isWhole: boolean): void {
  const copies = rows.map((row) => ({ ...row, ...row.shelf }));
  judgePrices(copies, rules, isWhole);
  copies.forEach(({ doubt, isNewPrice, oldPrice, changePct }, index) => {
    const row = rows[index];
    if (row?.shelf) row.shelf = { ...row.shelf, doubt, isNewPrice, oldPrice, changePct };
  });
}

function addSighting(
  state: ItemState,
  rows: HistoryRow[],
  time: number,
  claims: readonly Claim[],
  rules: FoldRules,
): MergedClaims {
  const previous = state.changes === 0 ? null : state.values;
  let values = state.values;
  for (const claim of claims) values = overlay(values, claim.values);
  const computed = rules.recompute?.(claims, previous, values);
  if (computed) values = overlay(values, computed);
  const changed = previous === null || (values !== previous && contradicts(values, previous));
  const counted = claims.length > 1 ? afterCorrections(claims, rules) : claims;
  const losers = claims.length > 1 ? counted.filter((claim) => contradicts(claim.values, values)) : NO_CLAIMS;
  const merged = { claims, losers, previous, changed };

  if (previous === null) state.firstSeen = time;
  else if (changed) state.lastChange = { time, columns: changedColumns(previous, values) };
  if (previous === null || dayOf(time) !== dayOf(state.lastSeen)) state.daysListed++;
  state.lastSeen = time;
  state.values = values;
  if (changed) {
    state.changes++;
    const before = rows.at(-1);
    if (before) before.validTo = time;
    rows.push(newRow(shownClaimOf(merged, rules), values));
  }
  const row = rows.at(-1);
  const stated = computed
    ? counted.map((claim) => (losers.includes(claim) ? claim : withValues(claim, computed)))
    : counted;
  if (row) countPrice(row, row.values, stated, rules, rules.brokenDays);
  if (row && rules.shelf) {
    row.shelf = { ...(row.shelf ?? UNJUDGED) };
    countPrice(row.shelf, row.values, stated, rules.shelf, rules.brokenDays);
  }
  return merged;
}

const withValues = (claim: Claim, more: PartialValues): Claim => ({
  ...claim,
  values: Object.assign([...claim.values], more),
});

const newRow = ({ time, file, line }: Claim, values: readonly Value[]): HistoryRow => ({
  time,
  file,
  line,
  values,
  validTo: null,
  shelf: null,
  ...UNJUDGED,
});

/** Adds the claims of one time to the evidence for a row's price. */
function countPrice(
  row: Judgement,
  values: readonly Value[],
  claims: readonly Claim[],
  rules: PriceRules,
  brokenDays: FoldRules['brokenDays'],
): void {
  const price = values[rules.priceColumn];
  if (typeof price !== 'string') return;
  let winner: Claim | undefined;
  let rival: Value | undefined;
  for (const claim of claims) {
    const stated = claim.values[rules.priceColumn];
    if (stated === price) {
      winner = claim;
      row.mark = rules.markOf(claim) ?? row.mark;
    } else if (stated !== undefined) rival = stated;
  }
  if (!winner) return;
  if (row.held === 0) row.outOfBounds = !rules.isWithinBounds(winner.file, price);
  if (brokenDays.has(dayOf(winner.time))) return;
  if (row.held <= BRIEF_SIGHTINGS) row.held++;
  if (rival === undefined) row.confirmed = true;
  else if (typeof rival === 'string') {
    row.contests = rival === row.rival ? Math.min(row.contests + 1, CONTESTS_OF_TWO_PRODUCTS) : 1;
    row.rival = rival;
  }
}

/**
 * The claim to show for a sighting. Among several of one time, prefers one that changed a value, then one with a price.
 */
function shownClaimOf(
  { claims, losers, previous }: MergedClaims,
  { priceColumn: followed, shelf, isCorrection }: Rules,
): Claim {
  const last = claims.at(-1);
  if (last && (claims.length === 1 || isCorrection(last.file))) return last;
  const priceColumn = shelf && followed === -1 ? shelf.priceColumn : followed;
  const lost = new Set(losers);
  const bringsNews = (claim: Claim) => !previous || contradicts(claim.values, previous);
  const weight = (claim: Claim) =>
    2 * Number(bringsNews(claim)) + Number(claim.values[priceColumn] !== undefined);
  return claims
    .filter((claim) => !lost.has(claim))
    .reduce((best, claim) => (weight(claim) >= weight(best) ? claim : best));
}
