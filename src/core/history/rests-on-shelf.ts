import { namesIn } from '../formula/names.ts';
import { SHELF_PRICE } from '../recipe/followed.ts';
import type { Recipe } from '../recipe/schema.ts';

/** These follow from the shelf price even where the shop has worked them out. */
const FROM_SHELF_PRICE = ['effective_price', 'unit_price'];

/** Whether a field is worked out from the shelf price, directly or through other fields. */
export function restsOnShelfPrice(name: string, { fields }: Recipe): boolean {
  const used = new Set([name]);
  // A Set's iterator also visits what is added on the way.
  for (const one of used) {
    const field = Object.hasOwn(fields, one) ? fields[one] : undefined;
    if (!field) continue;
    if (one === SHELF_PRICE) return true;
    const { formula } = field;
    if (formula === undefined && FROM_SHELF_PRICE.includes(one)) return true;
    for (const other of Object.keys(fields))
      if (formula && namesIn(formula).includes(other.toLowerCase())) used.add(other);
  }
  return false;
}
