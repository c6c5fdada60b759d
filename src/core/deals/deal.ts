import type { Money } from '../values.ts';
import type { Amount, Offer, UnreadReason } from './offer.ts';
import { readDeal } from './read-deal.ts';

/** A stated amount that leaves under a fifth of the shelf price is more likely about something else. */
const MOST_TIMES_CHEAPER = 5n;

/** What a deal comes to at one shelf price. */
export type Outcome =
  | { status: 'lower'; offer: Offer; price: Money }
  | { status: 'no lower'; offer: Offer }
  | { status: 'in the price' }
  | { status: 'unread'; reason: UnreadReason };

/**
 * What one piece costs to someone who takes the deal, members' prices included. With no deal, or one that cannot be
 * worked out or costs more, it is `price` itself.
 */
export function effectivePrice(price: Money, promotion: string, regular?: Money | null): Money {
  const outcome = outcomeOf(price, promotion, regular);
  return outcome?.status === 'lower' ? outcome.price : price;
}

/** Null if there is no deal. Of several offers, the cheapest counts. */
export function outcomeOf(price: Money, promotion: string, regular?: Money | null): Outcome | null {
  const deal = promotion === '' ? null : readDeal(promotion);
  if (!deal) return null;
  if ('unread' in deal) return { status: 'unread', reason: deal.unread };
  const { offers, was } = deal;
  if (was && !isIn(price.currency, was)) return { status: 'unread', reason: 'currency' };
  let best = IN_THE_PRICE;
  for (const [index, offer] of offers.entries()) {
    const outcome = hasBeenApplied(offer, price, regular) ? IN_THE_PRICE : outcomeOfOffer(price, offer, was);
    if (index === 0 || isBetter(outcome, best)) best = outcome;
  }
  return best;
}

const IN_THE_PRICE: Outcome = { status: 'in the price' };

/** Whether the shelf price is already that far below the regular one. Shops round a percentage. */
function hasBeenApplied(offer: Offer, price: Money, regular: Money | null | undefined): boolean {
  if (
    !regular ||
    regular.units <= price.units ||
    offer.quantity > 1 ||
    offer.kind === 'price' ||
    offer.needsCard
  )
    return false;
  return unitsForOne(regular.units, offer) >= price.units - regular.units / 100n;
}

const isIn = (currency: string | null, { currencies }: Amount) =>
  currency === null || currencies === null || currencies.includes(currency);

/** In "3 for 2; save 34%", the second restates the first, rounded. So it has to be clearly cheaper to count. */
const rankOf = ({ offer, price }: Extract<Outcome, { status: 'lower' }>) =>
  price.units * (offer.quantity > 1 ? 100n : 102n);

const isBetter = (one: Outcome, other: Outcome) =>
  one.status === 'lower' && (other.status !== 'lower' || rankOf(one) < rankOf(other));

function outcomeOfOffer(price: Money, offer: Offer, was: Amount | undefined): Outcome {
  if (offer.kind !== 'share' && !isIn(price.currency, offer.amount))
    return { status: 'unread', reason: 'currency' };
  // A reduction is from the former price, so any other shelf price has had it already.
  const isReduction = offer.quantity === 1 && offer.kind !== 'price';
  if (was && isReduction && was.units !== price.units) return IN_THE_PRICE;
  if (price.units <= 0n) return { status: 'no lower', offer };
  const units = unitsForOne(price.units, offer);
  if (units === price.units && offer.quantity === 1 && !offer.needsCard) return IN_THE_PRICE;
  if (units >= price.units) return { status: 'no lower', offer };
  const isConfirmed = offer.kind === 'share' || was?.units === price.units;
  const isTooLow = units <= 0n || (!isConfirmed && units * MOST_TIMES_CHEAPER < price.units);
  const isEach =
    offer.kind === 'price' && offer.mayBeForOne && offer.quantity > 1 && offer.amount.units <= price.units;
  if (isTooLow || isEach) return { status: 'unread', reason: 'implausible' };
  return { status: 'lower', offer, price: { units, currency: price.currency } };
}

function unitsForOne(shelf: bigint, offer: Offer): bigint {
  const [quantity, pieces] = [BigInt(offer.quantity), BigInt(offer.pieces)];
  if (offer.kind === 'saving') return halfUp(shelf * quantity - offer.amount.units, quantity);
  if (offer.kind === 'price') return halfUp(shelf * (quantity - pieces) + offer.amount.units, quantity);
  const { numerator, denominator } = offer.off;
  return halfUp(shelf * (quantity * denominator - pieces * numerator), quantity * denominator);
}

const halfUp = (dividend: bigint, divisor: bigint) => (2n * dividend + divisor) / (2n * divisor);
