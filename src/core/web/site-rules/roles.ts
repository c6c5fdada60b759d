import { vocabulary } from '../../clean/words.ts';
import * as named from '../product/element-names.ts';
import type { LabelledPrice } from '../product/labels.ts';

/** A saving, a charge, a unit price, a price for members, or one without tax. */
export const SIDE_ROLES = ['aside', 'rate', 'conditional', 'net'] as const;

/** What an amount looks like. Locators store these words. */
export type Role =
  | (typeof SIDE_ROLES)[number]
  | 'struck'
  | 'former'
  /** The price of a product that is not on sale, and the former price of one that is. */
  | 'regular'
  | 'sale'
  /** In a small block that links to another page, as the card of a related product does. */
  | 'linked'
  /** In one of several like cards, or among the recommendations. */
  | 'other'
  /** In a menu, a basket or a banner. */
  | 'frame';

const REGULAR = vocabulary(
  'regular*, reg, normal*, standard, full, retail, habitu*, ordinarie, ord, běžná, 通常',
);

const OLD = vocabulary('old, was');

export function rolesOf({
  role,
  names,
  label,
  isStruck,
  isCalledCurrent,
  isCalledFormer,
}: LabelledPrice): Role[] {
  const isRegular = REGULAR.test(`${names} ${label}`) && !OLD.test(names);
  const holds: [Role, boolean][] = [
    ...SIDE_ROLES.map((side): [Role, boolean] => [side, role === side]),
    ['aside', role !== 'aside' && named.ASIDE.test(names)],
    ['struck', isStruck],
    ['former', role === 'former' || (isCalledFormer && !isRegular && (!isCalledCurrent || OLD.test(names)))],
    ['regular', isRegular],
    ['sale', isCalledCurrent],
  ];
  return holds.flatMap(([one, isSo]) => (isSo ? one : []));
}
