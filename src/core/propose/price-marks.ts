import { isForMembers, isPromotion } from '../clean/promotion.ts';
import { markedShare } from './kinds.ts';
import { says, wordsBeyond } from './labels.ts';
import type { Profile } from './profile.ts';
import { shareOf } from './stats.ts';

const MOST = 0.8;
/** A few deals in a column of sale prices are enough to spoil it, since each would be read as a price. */
const SOME = 0.02;

/** Which of the signs of a price a column shows. */
export function priceMarksOf(profile: Profile): { currency: boolean; decimals: boolean; label: boolean } {
  return {
    currency: markedShare(profile) >= MOST,
    decimals: shareOf(profile.texts, (text) => /\d[.,]\d\d?(?!\d)/.test(text)) >= 0.3,
    label: says(profile.label, 'price', 'money'),
  };
}

/** Whether a column describes deals, though many of its cells may be a bare amount. */
export function holdsPromotions({ label, texts, values }: Profile): boolean {
  const isCalledSo = says(label, 'promotion') && wordsBeyond(label, 'promotion', 'formatted').length === 0;
  if (isCalledSo && label.startsWith('promotion') && typeof values[0] === 'string') return true;
  if (!says(label, 'promotion', 'current')) return shareOf(texts, isPromotion) >= 0.5;
  // The main price of a shop may be called "current price", and have the odd deal in it.
  const least = says(label, 'promotion') ? SOME : 0.1;
  return shareOf(texts, (text) => isPromotion(text) || (isCalledSo && isForMembers(text))) >= least;
}
