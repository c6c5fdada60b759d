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
    if ('formula' in field) for (const word of String(field.formula).match(/\w+/g) ?? []) used.add(word);
    else if (FROM_SHELF_PRICE.includes(one)) return true;
  }
  return false;
}
