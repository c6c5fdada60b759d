/** Turns the user's choice of a price into a locator. */
import type { Candidate } from './candidates.ts';
import { isMadeUp, namesIt, weightOf } from './features.ts';
import { bestFits, fitOf, locate, looksOf, neighboursOf, signatureOf } from './locate.ts';
import type { PriceLocator } from './rule.ts';

const MAX_UNLIKE = 30;
const MAX_PASSED_OVER = 40;
const MAX_EXAMPLE_LENGTH = 40;

/** `candidates` are all that the locator would choose among on this page. */
export function locatorFor(
  picked: Candidate,
  candidates: readonly Candidate[],
  settings: Partial<PriceLocator>,
): PriceLocator {
  const { source, around, roles, text } = picked;
  // Its place after the heading is all that some prices have, and a banner can take it from them.
  const isNamed = namesIt(picked.near);
  const near = picked.near.filter((one) => one !== 'first' || !isNamed);
  const others = candidates.filter(({ amount }) => Number(amount) !== Number(picked.amount));
  const plain: PriceLocator = {
    source,
    near,
    around,
    roles,
    unlike: [],
    floor: 0,
    pages: [],
    passedOver: [...new Set(others.map(signatureOf))].slice(0, MAX_PASSED_OVER),
    example: text.slice(0, MAX_EXAMPLE_LENGTH),
    ...settings,
  };

  const neighbours = neighboursOf(picked, candidates);
  const hasEnding = picked.near.some((one) => one.startsWith('after:'));
  const differsInWords = (other: Candidate) =>
    other.near.some(
      (one) =>
        !picked.near.includes(one) && (one.startsWith('label:') || (hasEnding && one.startsWith('after:'))),
    );
  // Where the product is not on sale, its price may be where the old price is now.
  const isOldPrice = (other: Candidate) =>
    Number(other.amount) > Number(picked.amount) &&
    (other.roles.some((role) => ['struck', 'former', 'regular'].includes(role)) ||
      (neighbours.includes(other) && !differsInWords(other)));
  const rivals = others.filter(
    (other) => !isOldPrice(other) && (fitOf(other, plain) > 0 || neighbours.includes(other)),
  );
  const own = new Set([...picked.near, ...around, 'first']);
  const giveaway = ({ near, around }: Candidate) =>
    [...near, ...around]
      .filter((one) => !own.has(one) && !isMadeUp(one) && !/^<\w+$/.test(one))
      .sort((a, b) => weightOf(b) - weightOf(a))
      .slice(0, 1);
  // A made-up name may be all that strikes the old price through.
  const struck = neighbours.filter(
    (other) => isOldPrice(other) && other.near.some((one) => isMadeUp(one) && !own.has(one)),
  );
  const unlike = new Set([...struck.map(looksOf), ...rivals.flatMap(giveaway)]);
  const wary = { ...plain, unlike: [...unlike].slice(0, MAX_UNLIKE) };
  const tied = bestFits(candidates, wary);
  const floor = rivals.reduce(
    (most, one) => (tied.includes(one) ? most : Math.max(most, fitOf(one, wary))),
    0,
  );
  const locator = { ...wary, floor };
  if (Number(locate(candidates, locator)?.amount) === Number(picked.amount)) return locator;
  return { ...locator, place: { index: tied.indexOf(picked), of: tied.length } };
}
