/** What the words and names around an amount say that it is. */
import {
  ASIDE,
  ASIDE_AFTER,
  CURRENT,
  FORMER,
  INCLUDED,
  INSTALMENT,
  PER_MEASURE,
  PER_PERIOD,
  THRESHOLD,
} from '../../clean/price-words.ts';
import { foldCase, vocabulary } from '../../clean/words.ts';
import { nameList } from '../product/names.ts';

export type Role =
  | 'struck'
  | 'former'
  /** The price of a product that is not on sale, and the former price of one that is. */
  | 'regular'
  | 'sale'
  /** A saving, a charge, an instalment or a unit price. */
  | 'aside'
  /** In a block that links to another page, as the card of a related product does. */
  | 'linked'
  /** In one of several like cards, or among the recommendations. */
  | 'other';

const FORMER_NAME = nameList('old*, was, rrp, msrp, uvp, compare*, previous, prev, before, list price, original');
const REGULAR_NAME = nameList('regular*, normal*, standard, base price, full price');
const SALE_NAME = nameList('ins, sale*, special*, now, new, current*, final*, reduced, discounted, promo*, deal*');
const ASIDE_NAME = nameList('sav*, shipping*, delivery*, instal*, unit price, per unit, monthly');
const REGULAR_WORD = vocabulary('regular*, reg, normal*, habitu*, ordinarie, ord, běžná, 通常');
export const OTHERS_NAME = nameList(
  'related*, recommend*, similar*, up sell*, cross sell*, recently*, also, suggest*, accessor*, mini cart',
);

/** `names` are those of the elements that hold little more than the amount. */
export function rolesOf(before: string, after: string, names: string): Role[] {
  const [label, ending] = [foldCase(before).split(' ').slice(-4).join(' '), foldCase(after)];
  const nextWords = ending.split(' ', 2).join(' ');
  const isAside =
    THRESHOLD.test(label) ||
    ((ASIDE.test(label) || INSTALMENT.test(label)) && !(INCLUDED.test(label) && !/ (?:over|from)$/.test(label))) ||
    PER_PERIOD.test(ending) ||
    PER_MEASURE.test(ending) ||
    ASIDE_AFTER.test(nextWords) ||
    ASIDE_NAME.test(names);
  const isRegular = REGULAR_WORD.test(label) || REGULAR_NAME.test(names);
  const isSale = CURRENT.test(label) || SALE_NAME.test(names);
  const isFormer = (FORMER.test(label) && !REGULAR_WORD.test(label) && !CURRENT.test(label)) || FORMER_NAME.test(names);
  const roles = { aside: isAside, regular: isRegular, sale: isSale, former: isFormer };
  return (['aside', 'regular', 'sale', 'former'] as const).filter((role) => roles[role]);
}
