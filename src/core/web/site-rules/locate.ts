/** Finds the amount that a locator points at, or none. */
import { checksum } from '../../checksum.ts';
import { lineageOf } from '../product/elements.ts';
import { gapBetween } from '../product/page-text.ts';
import { BLOCK } from '../visible-text.ts';
import { type Candidate, isPlain } from './candidates.ts';
import { isMadeUp, namesIt, weightOf } from './features.ts';
import { type Role, SIDE_ROLES } from './roles.ts';
import type { PriceLocator } from './rule.ts';

/** The share of a locator's features, by weight, that an amount must have. */
const LEAST_SHARE = { text: 0.4, number: 0.7, attribute: 0.6, script: 1, markup: 0 };
const LEAST_SHARE_AROUND = 0.4;
/** Fits that are closer than this are a tie. */
const MARGIN = 0.04;
/** In characters, and in levels of the tree: how far a sale's price is from the one that it replaces. */
const MAX_GAP = 50;
const MAX_LEVELS = 4;

const has = ({ roles }: Candidate, ...wanted: Role[]) => wanted.some((role) => roles.includes(role));
const isLike = (a: Candidate, b: Candidate) => Number(a.amount) === Number(b.amount);

export const signatureOf = ({ source, near }: Candidate) =>
  checksum(0, `${source} ${near.filter((one) => !isMadeUp(one) && one !== 'first')}`);

/** All of an amount's made-up names, as one feature. */
export const looksOf = ({ near }: Candidate) => `=${checksum(0, near.filter(isMadeUp).join())}`;

function shareOf(wanted: readonly string[], features: ReadonlySet<string>, weigh = weightOf): number {
  const total = wanted.reduce((sum, one) => sum + weigh(one), 0);
  return total === 0 ? 1 : wanted.reduce((sum, one) => sum + (features.has(one) ? weigh(one) : 0), 0) / total;
}

/** Whether it is an amount of the kind that was picked, wherever it is. */
function isOfKind(candidate: Candidate, { roles, unlike, near, around, isForCards }: PriceLocator): boolean {
  const isNew = (role: Role) => has(candidate, role) && !roles.includes(role);
  // The product's own block passes for a card as soon as it has a link and a picture.
  const block = candidate.block.filter((one) => !isMadeUp(one));
  const isOwnBlock = () =>
    block.length > 0
      ? block.some((one) => near.includes(one) || around.includes(one))
      : roles.includes('linked');
  const isElsewhere = isNew('other') || isNew('frame') || (has(candidate, 'linked') && !isOwnBlock());
  if (SIDE_ROLES.some(isNew) || (isElsewhere && !isForCards)) return false;
  if (!namesIt(near) && candidate.span && wordsBefore(candidate) > 2 && namesIt(candidate.near)) return false;
  const label = candidate.near.find((one) => one.startsWith('label:')) ?? '';
  const isUnlike = (one: string) =>
    candidate.near.includes(one) ||
    candidate.around.includes(one) ||
    (one.startsWith('label:') && label.endsWith(` ${one.slice('label:'.length)}`) && !near.includes(label)) ||
    (one.startsWith('=') && one === looksOf(candidate));
  return !unlike.some(isUnlike);
}

/** From 0 to 1. Names that a build tool made up count only a little, since the next build may change them. */
export function fitOf(candidate: Candidate, locator: PriceLocator): number {
  const [key] = locator.near;
  if (!isOfKind(candidate, locator) || (key?.startsWith('key:') && candidate.near[0] !== key)) return 0;
  const features = new Set([...candidate.near, ...candidate.around]);
  const [near, around] = [shareOf(locator.near, features), shareOf(locator.around, features)];
  if (near < LEAST_SHARE[locator.source] || around < LEAST_SHARE_AROUND) return 0;
  return 0.7 * near + 0.2 * around + 0.1 * shareOf(locator.near, features, (one) => Number(isMadeUp(one)));
}

/** The amounts next to one that could take its place, or whose place it could have taken. */
export function neighboursOf(candidate: Candidate, all: readonly Candidate[]): Candidate[] {
  const { span, element } = candidate;
  if (!span || !element) return [];
  const lineage = new Set(lineageOf(element, MAX_LEVELS));
  const at = all.indexOf(candidate);
  return all
    .slice(Math.max(at - 3, 0), at + 4)
    .filter((other) => other.source === candidate.source && !isLike(other, candidate))
    .filter((other) => other.span && gapBetween(span, other.span) <= MAX_GAP)
    .filter((other) => other.element && lineageOf(other.element, MAX_LEVELS).some((one) => lineage.has(one)));
}

const isLower = (a: Candidate, b: Candidate) => Number(a.amount) < Number(b.amount);

const wordsBefore = ({ before }: Candidate) => before.match(/\p{L}+/gu)?.length ?? 0;

/** As a banner above a price does not. */
const standTogether = (a: Candidate, b: Candidate) =>
  a.box === b.box ||
  (a.box?.parent === b.box?.parent && [a, b].every(({ box }) => !BLOCK.test(box?.name ?? '')));

/** A sale may leave the old price where the price was, and put the new one beside it. */
function afterSale(
  match: Candidate,
  all: readonly Candidate[],
  locator: PriceLocator,
): Candidate | undefined {
  const isNew = (one: Candidate, role: Role) => has(one, role) && !locator.roles.includes(role);
  if (locator.roles.includes('struck')) return match;
  const isOld = isNew(match, 'struck') || isNew(match, 'former');
  const lower = neighboursOf(match, all).filter(
    (other) => isLower(other, match) && !has(other, 'struck', 'former') && isOfKind(other, locator),
  );

  const beside = lower.filter((other) => standTogether(match, other) && wordsBefore(other) <= 2);
  // A style sheet that Larder does not read may strike it through, so a new and lower amount puts it in doubt.
  if (!isOld && beside.length === 0)
    return lower.some((other) => wordsBefore(other) <= 1) ? undefined : match;
  const rivals = isOld ? lower : beside;
  const named = rivals.filter((other) => has(other, 'sale'));
  const [first, ...rest] = named.length === 0 && (isOld || has(match, 'regular')) ? rivals : named;
  return first && rest.every((other) => isLike(other, first)) ? first : undefined;
}

/** The amounts that fit best, in the page's order. */
export function bestFits(candidates: readonly Candidate[], locator: PriceLocator): Candidate[] {
  const fits = candidates.map((candidate) => fitOf(candidate, locator));
  const best = fits.reduce((most, fit) => Math.max(most, fit), 0);
  return best > locator.floor ? candidates.filter((_, at) => (fits[at] ?? 0) > best - MARGIN) : [];
}

export function locate(candidates: readonly Candidate[], locator: PriceLocator): Candidate | undefined {
  const best = bestFits(candidates, locator);
  const { place } = locator;
  if (place && best.length === place.of) {
    const placed = best[place.index];
    return placed && (!has(placed, 'struck') || locator.roles.includes('struck')) ? placed : undefined;
  }
  if (place) return undefined;
  const [first, ...rest] = best.map((match) => afterSale(match, candidates, locator));
  return first && rest.every((other) => other && isLike(other, first)) ? first : undefined;
}

/** Where the page shows an amount only as an old price, the places that do. */
export function shownAsOld(amount: string, shown: readonly Candidate[]): Candidate[] {
  const same = shown.filter((one) => Number(one.amount) === Number(amount));
  if (same.some(isPlain)) return [];
  return same.filter((one) => has(one, 'struck', 'former') && !has(one, 'other', 'frame'));
}

/** The one lower price beside an old one. */
export function salePriceOf(old: readonly Candidate[], shown: readonly Candidate[]): Candidate | undefined {
  const [first, ...rest] = old.flatMap((one) =>
    neighboursOf(one, shown).filter((other) => isLower(other, one) && isPlain(other)),
  );
  return first && rest.every((other) => isLike(other, first)) ? first : undefined;
}

/** The struck-through or former price beside one. */
export const formerPriceOf = (price: Candidate, all: readonly Candidate[]) =>
  neighboursOf(price, all).find(
    (other) => isLower(price, other) && has(other, 'struck', 'former', 'regular'),
  );
