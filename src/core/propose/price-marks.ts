import { isForMembers, isPromotion } from '../clean/promotion.ts';
import { readDeal } from '../deals/read-deal.ts';
import { markedShare } from './kinds.ts';
import { says, wordsBeyond } from './labels.ts';
import type { Place } from './places.ts';
import type { Profile } from './profile.ts';
import { shareOf } from './stats.ts';

const MOST = 0.8;
/** A few deals in a column of sale prices are enough to spoil it, since each would be read as a price. */
export const SOME_DEALS = 0.02;
const DECIMALS = /\d[.,](\d\d?|\d{4,})(?!\d)/;
const RATING = /^[1-5][.,]\d$/;
const BADGE = /^(?:\D*[\d.,]+\D*|.{100,})$/;
/** Alone, "3x2" may be the size of a rug. */
const WORDED = /\p{L}{3}|\p{Sc}/u;
const TWO_NUMBERS = /\d[^\d\p{L}]*\p{L}\D*\d/u;

/** Which of the signs of a price a column shows. */
export function priceMarksOf(profile: Profile): { currency: boolean; decimals: boolean; label: boolean } {
  return {
    currency: markedShare(profile) >= MOST,
    decimals: shareOf(profile.texts, (text) => DECIMALS.test(text) && !RATING.test(text)) >= 0.3,
    label: says(profile.label, 'price', 'money'),
  };
}

/** Whether a column describes deals, though many of its cells may be a bare amount. */
export function holdsPromotions({ label, texts, values, filled }: Profile): boolean {
  const isCalledSo = says(label, 'promotion') && wordsBeyond(label, 'promotion', 'formatted').length === 0;
  if (isCalledSo && label.startsWith('promotion') && typeof values[0] === 'string') return true;
  // Under such a heading, a second number is a term of the deal in any language.
  if (isCalledSo)
    return (
      shareOf(texts, (text) => isPromotion(text) || isForMembers(text) || TWO_NUMBERS.test(text)) >=
      SOME_DEALS
    );
  const share = shareOf(texts, isPromotion);
  if (says(label, 'promotion') || (says(label, 'current') && filled < MOST)) return share >= SOME_DEALS;
  // A shop's main price column may hold a few deals.
  return share >= (says(label, 'price') && !says(label, 'current') ? 0.5 : 0.2);
}

/** Whether a column has the deals that are yet to be taken off the price. A badge such as "-20%" tells of one that is. */
export function isPromotionText(place: Place): boolean {
  const { label, texts, field } = place;
  if (field.type !== 'text' || says(label, 'id', 'url', 'image', 'time', 'otherTime')) return false;
  if (says(label, 'promotion')) return texts.length === 0 ? /^promo/.test(label) : holdsPromotions(place);
  return (
    shareOf(texts, (text) => 'offers' in (readDeal(text) ?? {}) && !BADGE.test(text) && WORDED.test(text)) >=
    0.3
  );
}
