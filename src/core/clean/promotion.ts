import { CARD_WORDS } from '../deals/deal-words.ts';
import { readDeal } from '../deals/read-deal.ts';
import { readPrice } from './money.ts';
import { simplified } from './text.ts';
import { foldCase, vocabulary } from './words.ts';

const MAX_LENGTH = 300;
/** A longer cell is more likely a name or a description, and not worth reading in full. */
const MAX_LABEL_LENGTH = 50;
const COUNT = String.raw`(?<![\d.,]|\p{Sc} ?|\b(?:r|rs|was|de|van) ?)[1-9]\d?`;
const PIECES = String.raw`(?: ?\p{L}{1,12}\.?)?`;
const FOR = '(?:for|fur|pour|por|per|voor|za|al prezzo di|zum preis von|за|по цене)';

/** `2 for $5`, `2/$5`, `3x2`, `1+1`, `2nd at half price`, and their like in other languages. */
const SEVERAL_PIECES = new RegExp(
  [
    String.raw`${COUNT}${PIECES} ${FOR} (?:\D{0,4}\d|the price)`,
    String.raw`${COUNT} ?[/@] ?\p{Sc}`,
    String.raw`^[2-6] ?x ?[1-5](?![\d.,]| ?(?:[kmc]?[glm])\b)`,
    String.raw`${COUNT} ?\+ ?[1-9](?![\d.,])`,
    String.raw`\b[2-4](?:nd|rd|th|e|eme|a|o|\.)? (?:\p{L}+ ){0,3}(?:-? ?\d+ ?%|half|halve|gratis|free|offert)`,
    String.raw`\b[2-4]\.?[ao] (?:unidad|ud)`,
    String.raw`\b(?:buy|any|get|take|pay|mix|kauf\p{L}*|nimm|achete\p{L}*|lot de|les|lleva\p{L}*|leve|compr\p{L}+|prendi|koop|kup|kop|ta) (?:any )?(?:[1-9]\d?(?![\d.,])|one|two|three)`,
    String.raw`\d (?:achete|al \d ode)|[买買][\d一二]|第[二2]件|\d ?[点個件개](?:で|以上| ?구매)|купи \d`,
  ].join('|'),
  'u',
);
const DEAL = vocabulary('combo, bundle, multibuy, multi-buy, bogo, bogof, meal deal, half price, spend');
const MEMBERS = vocabulary(CARD_WORDS);

/** Whether a cell states a deal on terms, such as `2 for $5` or `Save 20%`, and not what one piece costs. */
export function isPromotion(cell: string): boolean {
  if (cell.length > MAX_LENGTH || /^\p{Sc}?[\d., ]*\p{Sc}?$/u.test(cell)) return false;
  const text = foldCase(simplified(cell));
  if (SEVERAL_PIECES.test(text) || DEAL.test(text) || isMultibuy(cell)) return true;
  if (!/\d/.test(text)) return false;
  const price = readPrice(cell, null);
  return price ? price.aside === true : text.includes('%');
}

function isMultibuy(cell: string): boolean {
  const deal = cell.length <= MAX_LABEL_LENGTH && cell.includes(' ') ? readDeal(cell) : null;
  return deal !== null && 'offers' in deal && deal.offers.some(({ quantity }) => quantity > 1);
}

/** Whether a cell's amount is only for those with the shop's card. */
export function isForMembers(cell: string): boolean {
  return cell.length <= MAX_LENGTH && MEMBERS.test(foldCase(cell));
}
