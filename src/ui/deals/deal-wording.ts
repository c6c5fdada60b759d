import type { Outcome } from '../../core/deals/deal.ts';
import type { Amount, Fraction, Offer, UnreadReason } from '../../core/deals/offer.ts';
import { money } from '../../core/values.ts';
import { formatMoney } from '../../display/format.ts';

const shares = new Intl.NumberFormat(undefined, { style: 'percent', maximumFractionDigits: 1 });

export const WHY_UNREAD: Record<UnreadReason, string> = {
  combo: 'it needs other products too',
  condition: 'it has a further condition',
  reward: 'it gives a reward, not a lower price',
  vague: 'it gives no exact amount',
  measure: 'it is by weight or volume',
  wording: 'its wording is not known',
  currency: 'it is in another currency',
  implausible: 'it does not fit the shelf price',
};

/** Such as "when you buy 3, with the shop’s card". Empty if the offer needs nothing. */
export const needsOf = ({ quantity, needsCard }: Offer) =>
  [quantity > 1 && `when you buy ${quantity}`, needsCard && 'with the shop’s card']
    .filter(Boolean)
    .join(', ');

/** How a deal was read, in words. `currency` is the shelf price's. */
export function describeOutcome(outcome: Outcome, currency: string | null): string {
  if (outcome.status === 'unread') return `Unread: ${WHY_UNREAD[outcome.reason]}`;
  if (outcome.status === 'in the price') return 'Already in the shelf price';
  const { offer } = outcome;
  const terms = `${termsOf(offer, currency)}${offer.needsCard ? ', with the shop’s card' : ''}`;
  return outcome.status === 'lower' ? terms : `${terms}: no cheaper`;
}

function termsOf(offer: Offer, currency: string | null): string {
  const { quantity, pieces } = offer;
  const spell = ({ units }: Amount) => formatMoney(money({ units, currency }));
  if (offer.kind === 'share' && offer.off.numerator === offer.off.denominator)
    return `Buy ${quantity}, pay for ${quantity - pieces}`;
  if (offer.kind === 'price') {
    if (quantity === 1) return `One costs ${spell(offer.amount)}`;
    return `Buy ${quantity}${pieces < quantity ? `, get ${pieces} of them` : ''} for ${spell(offer.amount)}`;
  }
  const off = `${offer.kind === 'share' ? spellShare(offer.off) : spell(offer.amount)} off`;
  return quantity === 1
    ? off
    : `Buy ${quantity}, get ${off} ${pieces < quantity ? `${pieces} of them` : 'the total'}`;
}

const spellShare = ({ numerator, denominator }: Fraction) =>
  shares.format(Number(numerator) / Number(denominator));
