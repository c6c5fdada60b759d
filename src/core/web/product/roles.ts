/** What an amount is for, by the amounts beside it. */
import { CURRENT, RANGE } from '../../clean/price-words.ts';
import { foldCase } from '../../clean/words.ts';
import * as named from './element-names.ts';
import { type LabelledPrice, labelled, NEAR, type Role } from './labels.ts';
import type { Layout } from './layout.ts';
import { gapBetween, type PageText } from './page-text.ts';
import type { SeenPrice } from './prices.ts';
import { WITHOUT_TAX } from './words.ts';

const SMALL_PRINT = /\bsmall\b|\bsecondary\b/;
const ADJACENT = 12;
const MAX_NEIGHBOURS = 3;
const [LEAST_TAX, MOST_TAX] = [1.02, 1.28];
/** A lower amount that is less than this share of a price is no sale price. */
const LEAST_SHARE = 0.15;

/** `prices` follow one another on the page. */
export function withRoles(prices: readonly SeenPrice[], layout: Layout): LabelledPrice[] {
  const { regions } = layout;
  const all = prices.map((price, index) => labelled(price, neighboursIn(prices, index), layout));
  return all.map((price, index) => {
    if (price.role !== 'price') return price;
    const others = neighboursIn(all, index).filter(
      (other) =>
        other.role === 'price' &&
        regions.isOwn(other.element) === regions.isOwn(price.element) &&
        other.currency === price.currency &&
        gapBetween(price, other) <= NEAR,
    );
    return { ...price, role: roleBeside(price, others, layout.text) };
  });
}

function neighboursIn<T extends SeenPrice>(prices: readonly T[], index: number): T[] {
  return prices
    .slice(Math.max(index - MAX_NEIGHBOURS, 0), index + MAX_NEIGHBOURS + 1)
    .filter(({ amount }) => Number(amount) !== Number(prices[index]?.amount));
}

function roleBeside(price: LabelledPrice, others: readonly LabelledPrice[], text: PageText): Role {
  // A shop for the trade quotes the price without tax first, and any other shop the price with it.
  const leads = (a: LabelledPrice, b: LabelledPrice) => a.start < b.start && !SMALL_PRINT.test(a.names);
  if (others.some((other) => differByTax(price, other) && !leads(price, other))) return 'net';
  if (others.some((other) => differByTax(other, price) && leads(other, price))) return 'higher';

  const lower = others.filter((other) => {
    const share = Number(other.amount) / Number(price.amount);
    return share < 1 && share > LEAST_SHARE && !differByTax(other, price) && !named.ASIDE.test(other.names);
  });
  const replaces = (other: LabelledPrice) =>
    (price.isCalledFormer && (!other.isCalledFormer || other.isCalledCurrent)) ||
    (other.start > price.start && gapBetween(price, other) <= ADJACENT && CURRENT.test(other.label)) ||
    statesDiscount(price, other, text);
  if (lower.some(replaces)) return 'former';
  return lower.some((other) => areAdjacent(price, other, text)) ? 'higher' : 'price';
}

function areAdjacent(a: SeenPrice, b: SeenPrice, text: PageText): boolean {
  const between = foldCase(text.read({ start: Math.min(a.end, b.end), end: Math.max(a.start, b.start) }));
  return RANGE.test(between) || (between.length <= ADJACENT && !/[\p{L}(]/u.test(between));
}

/** The words may stand between the two amounts, so the ratio tells which they mean. */
function differByTax(net: LabelledPrice, gross: LabelledPrice): boolean {
  const ratio = Number(gross.amount) / Number(net.amount);
  if (ratio < LEAST_TAX || ratio > MOST_TAX || gross.isCalledFormer) return false;
  return named.WITHOUT_TAX.test(net.names) || WITHOUT_TAX.test(`${net.label} ${foldCase(net.after)}`);
}

/** Whether a percentage close by is the step from one amount down to the other. */
function statesDiscount(higher: SeenPrice, lower: SeenPrice, text: PageText): boolean {
  const around = text.read({
    start: Math.min(higher.start, lower.start) - 20,
    end: Math.max(higher.end, lower.end) + 20,
  });
  const discount = 100 - (100 * Number(lower.amount)) / Number(higher.amount);
  return [...around.matchAll(/(?<![\d.,])(\d\d?) ?%|%(\d\d?)\b/g)].some(
    (found) => Math.abs(Number(found[1] ?? found[2]) - discount) < 1,
  );
}
