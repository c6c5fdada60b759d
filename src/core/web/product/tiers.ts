import type { Element } from 'domhandler';
import { prevElementSibling } from 'domutils';
import { lineageOf } from './elements.ts';
import { gapBetween, type PageText } from './page-text.ts';
import type { SeenPrice } from './prices.ts';

const MAX_LENGTH = 40;
/** A row's first words, such as `10`, `25 - 99` or `ab 6 Stück`. */
const QUANTITY = /^[\p{L}\t >]{0,9}(\d+)(?:[^\d\n.,]{1,5}\d+)?[\p{L}\t +.]{0,9}\n/u;

/** In a table of quantities, the price falls as the row's number rises. With sizes, both rise. */
export function isLaterTier(price: SeenPrice, neighbours: readonly SeenPrice[], text: PageText): boolean {
  const row = lineageOf(price.element, 5).find(({ name }) => name === 'tr');
  const previous = row && prevElementSibling(row);
  if (!row || !previous) return false;
  const quantityIn = (one: Element) => {
    const { start } = text.spanOf(one);
    return Number(QUANTITY.exec(text.text.slice(start, Math.min(start + MAX_LENGTH, price.start)))?.[1]);
  };
  const leastIn = (one: Element) =>
    Math.min(
      ...[price, ...neighbours]
        .filter((other) => gapBetween(other, text.spanOf(one)) === 0)
        .map(({ amount }) => Number(amount)),
    );
  return (
    quantityIn(previous) < quantityIn(row) &&
    leastIn(row) < leastIn(previous) &&
    Number.isFinite(leastIn(previous))
  );
}
