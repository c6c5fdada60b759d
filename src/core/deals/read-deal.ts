import { memoized } from '../clean/memo.ts';
import { isMissing, simplified } from '../clean/text.ts';
import { OBSTACLES } from './deal-words.ts';
import { amountOf, fractionOf, pattern, takeMultibuys } from './multibuys.ts';
import type { Amount, Deal, Terms, UnreadReason } from './offer.ts';
import { skeletonOf } from './skeleton.ts';

/** Longer than any label, and it bounds the time that a text can take. */
const MAX_LENGTH = 400;
const MAX_DEALS = 8;
const NO_DEAL = /^(?:false|no|0(?:[.,]0+)?%?|\[\]|\{\}|no (?:promo(?:tion)?|deal|offer)s?)$/i;
const BETWEEN_DEALS = /[;|•]|["'], ?["']|(?<=%[,.]?) (?=buy \d)/i;
const REASONS = Object.keys(OBSTACLES) as UnreadReason[];

const WITH_CARD = pattern(String.raw`(?:(?:WITH|FOR)(?: (?:\p{Ll}+|,)){0,4} )?CARD`);
const NOT_EXACT = pattern(String.raw`(?:UPTO|FROM)(?: , un| NOW| MINUS| SAVE)? (?:\$\d+|[\d.]+%|1/\d)`);
const WAS = pattern('WAS {money}(?: EACH)?');
const WAS_AFTER = pattern('{signed} WAS');
const SHARE = pattern(
  '(?:(?:GET|BUY) )?(?:(?:SAVE|OFF|MINUS) )+{share}(?: OFF| SAVE)?|(?:(?:GET|BUY) )?(?<before>\\d\\d?(?:\\.\\d\\d?)?%|1/[2-5]) (?:OFF|SAVE)',
);
const BARE_SHARE = pattern('^{share}$');
const SAVING = pattern(
  '(?:(?:GET|BUY) )?(?:(?:SAVE|MINUS) |^OFF |(?=\\S+ (?:OFF|SAVE$)))(?:NOW )?{signed}(?: OFF| SAVE$)?(?<each> EACH)?',
);
const PRICE = pattern('(?:(?:FOR|PAY) )?(?:(?<now>NOW |EACH )+{money}|(?<bare>\\$\\d+))(?<each> EACH)?');
const QUANTITY = pattern(
  String.raw`(?:(?:{buy}|FROM |FOR )|(?=\d+ (?:PIECE )?(?:MORE|BOUGHT|\+))|(?<=_ )(?=\d+(?: PIECE)?$)){n}(?: PIECE)?(?: MORE| \+)?(?: BOUGHT)?`,
);
/** Such as "add a drink for only R15" and "500 g for R15". */
const OF_SOMETHING_ELSE = /(?:[\p{Ll}~] FOR(?: NOW)?|AND|~) \$/u;
const CHEAPEST_FREE = pattern('CHEAPEST(?: PIECE| 1)? FREE');
/** Whatever is left of a deal once it is read: a number or a keyword there may change its meaning. */
const HARMLESS = /^(?:[\p{Ll}\p{Lo}]+|[,_~/]|PIECE|ANY|AND|NOW|EACH|FOR|FROM|UPTO|MEASURED)$/u;

/** What a promotion text says. Null if it says that there is no deal. */
export const readDeal = memoized((text: string): Deal | null => {
  if (text.length > MAX_LENGTH) return { unread: 'wording' };
  const plain = simplified(text.replace(/[\r\n]+/g, ' , '));
  if (isMissing(text) || NO_DEAL.test(plain)) return null;
  const written = plain.split(BETWEEN_DEALS);
  if (written.length > MAX_DEALS || plain.length > MAX_LENGTH) return { unread: 'wording' };
  const amounts: Amount[] = [];
  const parts = written.map((part) => skeletonOf(part, amounts));
  const whole = readPart(parts.join(' , '), amounts);
  if (parts.length === 1) return whole;
  const deals = parts.map((part) => readPart(part, amounts));
  const offers = deals.flatMap((deal) => ('unread' in deal ? [] : deal.offers));
  const multibuys = offers.filter(({ quantity }) => quantity > 1);
  // In "2 for R54; save R6" the saving restates the multibuy.
  const separate = offers.filter(
    ({ kind, quantity }) => kind !== 'saving' || quantity > 1 || multibuys.length === 0,
  );
  const eachIsADeal = deals.every((deal) => !('unread' in deal) && deal.offers.length > 0);
  if (
    eachIsADeal &&
    (multibuys.length > 0 || 'unread' in whole) &&
    !parts.some((part) => part.includes('WAS'))
  )
    return { offers: separate };
  // Only a multibuy stands by itself: what could not be read may be a condition of a saving or a price.
  return 'unread' in whole && multibuys.length > 0 ? { offers: multibuys } : whole;
});

function readPart(skeleton: string, amounts: readonly Amount[]): Deal {
  const obstacle = REASONS.find((reason) => skeleton.includes(`!${reason}`));
  if (obstacle) return { unread: obstacle };
  if (skeleton.search(NOT_EXACT) >= 0) return { unread: 'vague' };
  const withoutCard = skeleton.replace(WITH_CARD, ',');
  const needsCard = withoutCard !== skeleton;
  const taken = takeMultibuys(withoutCard.replace(/(?:^| ),(?= [^\p{Ll}\p{Lo}]|$)/gu, '').trim(), amounts);
  const { multibuys } = taken;

  let { rest } = taken;
  const take = (rule: RegExp) => {
    const found = [...rest.matchAll(rule)].map(({ groups }): Partial<Record<string, string>> => groups ?? {});
    rest = rest.replace(rule, '_');
    return found;
  };
  const amountIn = ({ money, bare }: Partial<Record<string, string>>) =>
    amountOf(money ?? bare ?? '0', amounts);
  if (multibuys.length > 0) take(CHEAPEST_FREE);
  const was = [...take(WAS), ...take(WAS_AFTER)].map(amountIn)[0];
  const shares = [...take(SHARE), ...take(BARE_SHARE)];
  const savings = take(SAVING);
  const prices = take(PRICE);
  const quantities = take(QUANTITY).map(({ n }) => Number(n));
  const unread: Deal = { unread: skeleton.includes('MEASURE') ? 'measure' : 'wording' };
  if (rest.split(' ').some((token) => token !== '' && !HARMLESS.test(token))) return unread;
  const deal = (all: Terms[]): Deal => ({ offers: all.map((terms) => ({ ...terms, needsCard })), was });

  const hasOtherWords = /[\p{Ll}\p{Lo}~]/u.test(rest);

  if (multibuys.length > 0) {
    const fits = (count: number) =>
      multibuys.some(({ quantity, pieces }) => count === quantity || count === quantity - pieces);
    // Beside a multibuy, a saving or a price for each only restates it.
    const singles = hasOtherWords ? [] : prices.filter(({ now, each }) => !each && !now?.includes('EACH'));
    const others = singles.map(
      (price): Terms => ({ kind: 'price', quantity: 1, pieces: 1, amount: amountIn(price) }),
    );
    return quantities.every(fits) ? deal([...multibuys, ...others]) : unread;
  }
  if (quantities.length > 1) return unread;
  const [quantity = 1] = quantities;
  const pieces = { quantity, pieces: quantity };
  const forAll = (amount: Amount) => ({ ...amount, units: amount.units * BigInt(quantity) });

  if (prices.length > 0) {
    const stated = prices.filter(({ now }) => now);
    const [price, ...others] = stated.length > 0 ? stated : prices;
    // Among unknown words, an amount may be anything: a deposit, a prize, or the price of several things.
    const isLabelled = stated.length > 0 || was || needsCard || price?.each || !hasOtherWords;
    if (!price || others.length > 0 || !isLabelled || OF_SOMETHING_ELSE.test(skeleton)) return unread;
    if (was && amountIn(price).units > was.units) return unread;
    return deal([{ kind: 'price', ...pieces, amount: forAll(amountIn(price)) }]);
  }
  const reductions = [
    ...shares.map(
      ({ share, before }): Terms => ({ kind: 'share', ...pieces, off: fractionOf(share ?? before ?? '') }),
    ),
    ...savings.map(
      (saving): Terms => ({
        kind: 'saving',
        ...pieces,
        amount: saving.each ? forAll(amountIn(saving)) : amountIn(saving),
      }),
    ),
  ];
  // A minus sign is in every language, and the words after it may be terms, as in "-50% sul secondo".
  if (/MINUS \S+ [\p{Ll}\p{Lo}]/u.test(skeleton)) return unread;
  if (was) return deal(reductions.slice(0, 1));
  return reductions.length === 1 && !/(?:NOW|_) MEASURED/.test(rest) ? deal(reductions) : unread;
}
