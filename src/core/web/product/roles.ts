/** What an amount is for, by the amounts beside it. */
import { PRICE_NOUN, RANGE } from '../../clean/price-words.ts';
import { foldCase } from '../../clean/words.ts';
import { choiceOf } from './choices.ts';
import * as named from './element-names.ts';
import { lineageOf } from './elements.ts';
import { isUnqualified, type LabelledPrice, labelled, NEAR, type Role } from './labels.ts';
import type { Layout } from './layout.ts';
import { gapBetween, type PageText } from './page-text.ts';
import type { SeenPrice } from './prices.ts';
import { CONDITION, DELIVERY, SAVING, WITHOUT_TAX } from './words.ts';

const SMALL_PRINT = /\bsmall\b|\bsecondary\b/;
/** In `10,000円(税込11,000円)` only the second amount has a label. */
const WITH_TAX_BEFORE = /\(税込み?:?$/;
const EACH = /^(?:\/ ?|per )?(?:each|ea|piece|item)\b/i;
/** Paid back later, to those who ask. */
const REBATE = /rebate|cashback/;
const ADJACENT = 12;
const MAX_NEIGHBOURS = 3;
const [LEAST_TAX, MOST_TAX] = [1.02, 1.28];
/** A lower amount that is less than this share of a price is no sale price. */
const LEAST_SHARE = 0.15;

/** `prices` follow one another on the page. */
export function withRoles(prices: readonly SeenPrice[], layout: Layout): LabelledPrice[] {
  const { page, regions } = layout;
  const all = prices
    .map((price, index) => labelled(price, neighboursIn(prices, index), layout))
    .map(withSaving);
  return all.map((price, index) => {
    if (price.role !== 'price') return price;
    const near = nearIn(all, index);
    const others = near.filter(
      (other) =>
        other.role === 'price' &&
        regions.isOwn(other.element) === regions.isOwn(price.element) &&
        choiceOf(other.element, page) === choiceOf(price.element, page) &&
        other.currency === price.currency,
    );
    return { ...price, role: roleBeside(price, others, near, layout.text) };
  });
}

function withSaving(price: LabelledPrice, index: number, all: readonly LabelledPrice[]): LabelledPrice {
  const near = price.role === 'price' ? nearIn(all, index) : [];
  const isStep = near.some((higher) => near.some((lower) => isSaving(price, higher, lower)));
  return isStep ? { ...price, role: 'aside' } : price;
}

const nearIn = (prices: readonly LabelledPrice[], index: number) =>
  neighboursIn(prices, index).filter((other) => gapBetween(prices[index] ?? other, other) <= NEAR);

function neighboursIn<T extends SeenPrice>(prices: readonly T[], index: number): T[] {
  return prices
    .slice(Math.max(index - MAX_NEIGHBOURS, 0), index + MAX_NEIGHBOURS + 1)
    .filter(({ amount }) => Number(amount) !== Number(prices[index]?.amount));
}

/** `others` are those of the amounts `near` it that may be the price too. */
function roleBeside(
  price: LabelledPrice,
  others: readonly LabelledPrice[],
  near: readonly LabelledPrice[],
  text: PageText,
): Role {
  // A shop for the trade puts the price without tax first and sets it apart. Elsewhere the buyer pays the tax.
  const leads = (a: LabelledPrice, b: LabelledPrice) =>
    a.start < b.start &&
    !SMALL_PRINT.test(a.names) &&
    !arePrintedAlike(a, b) &&
    (isBold(a) || !isBold(b) || named.PRICE.test(a.names));
  if (others.some((other) => differByTax(price, other) && !leads(price, other))) return 'net';
  if (others.some((other) => differByTax(other, price) && leads(other, price))) return 'higher';

  // A pack's price may have that of one piece on the next line, or in brackets.
  const isPerPiece = (piece: SeenPrice, pack: SeenPrice) =>
    EACH.test(piece.after) &&
    !EACH.test(pack.after) &&
    /^(?:\n|\s?\(\s?)$/.test(text.text.slice(pack.end, piece.start)) &&
    Number(pack.amount) >= 1.9 * Number(piece.amount);
  if (others.some((other) => isPerPiece(price, other))) return 'rate';

  const lower = others.filter((other) => {
    const share = Number(other.amount) / Number(price.amount);
    return (
      share < 1 &&
      share > LEAST_SHARE &&
      !differByTax(other, price) &&
      !named.ASIDE.test(other.names) &&
      (!other.hasCondition || (price.isCalledFormer && price.followsWords)) &&
      !isPerPiece(other, price)
    );
  });
  const replaces = (other: LabelledPrice) =>
    (price.isCalledFormer && (!other.isCalledFormer || other.isCalledCurrent)) ||
    supersedes(other, price) ||
    (isUnqualified(other) && near.some((third) => isSaving(third, price, other))) ||
    (isUnqualified(other) && statesDiscount(price, other, text));
  if (lower.some(replaces)) return 'former';
  return lower.some((other) => areAdjacent(price, other, text)) ? 'higher' : 'price';
}

const isBold = ({ element }: SeenPrice) =>
  lineageOf(element, 3).some(({ name }) => /^(?:b|strong|h\d)$/.test(name));

const wordCountOf = (label: string) => label.match(/\p{L}[\p{L}']*/gu)?.length ?? 0;

/** By its label, as "Sale price" does after "Our price", and a bare "Price" after any other kind. */
function supersedes(next: LabelledPrice, price: LabelledPrice): boolean {
  const count = wordCountOf(next.label);
  const isPrice = PRICE_NOUN.test(next.label);
  // A longer label, as in "Special price on lids", may be another thing's.
  const isShort = count === 1 || (isPrice && count <= 3);
  const reach = ADJACENT + (isShort ? price.after.length + next.label.length : 0);
  if (next.start < price.start || gapBetween(price, next) > reach) return false;
  const isOtherKind =
    PRICE_NOUN.test(price.label) && wordCountOf(price.label) === 2 && !price.isCalledCurrent;
  return next.isLabelledCurrent || (isPrice && count === 1 && isOtherKind);
}

/** Its words call it something other than a price. */
const hasOwnName = ({ label, names }: LabelledPrice) =>
  wordCountOf(label) > 0 && !PRICE_NOUN.test(label) && !named.PRICE.test(names);

/** Whether an amount is the step from one price down to another, for everyone. */
function isSaving(step: LabelledPrice, higher: LabelledPrice, lower: LabelledPrice): boolean {
  if (Math.abs(Number(higher.amount) - Number(lower.amount) - Number(step.amount)) > 0.005) return false;
  if (lower.role !== 'price' || differByTax(lower, higher)) return false;
  if (step.hasCondition || CONDITION.test(step.label) || REBATE.test(step.label)) return false;
  if (SAVING.test(step.label)) return true;
  // Otherwise the three may be a total and its parts, such as a deposit and the balance.
  if (!higher.isReplaced && !higher.isCalledFormer) return false;
  return step.role === 'aside' ? !DELIVERY.test(step.label) : hasOwnName(step) && !hasOwnName(lower);
}

function areAdjacent(a: SeenPrice, b: SeenPrice, text: PageText): boolean {
  const between = foldCase(text.read({ start: Math.min(a.end, b.end), end: Math.max(a.start, b.start) }));
  // No style sheet tells two like lines apart, so neither is struck through.
  const areLines = text.text.slice(Math.min(a.end, b.end), Math.max(a.start, b.start)) === '\n';
  if (areLines && arePrintedAlike(a, b)) return false;
  return RANGE.test(between) || (between.length <= ADJACENT && !/[\p{L}(]/u.test(between));
}

function arePrintedAlike(a: SeenPrice, b: SeenPrice): boolean {
  const lookOf = ({ element }: SeenPrice) =>
    lineageOf(element, 5)
      .map(({ name, attribs }) => [name, attribs.class, attribs.id, attribs.style])
      .join();
  return lookOf(a) === lookOf(b);
}

/** The words may stand between the two amounts, so the ratio tells which they mean. */
function differByTax(net: LabelledPrice, gross: LabelledPrice): boolean {
  const ratio = Number(gross.amount) / Number(net.amount);
  if (ratio < LEAST_TAX || ratio > MOST_TAX || gross.isCalledFormer) return false;
  return (
    named.WITHOUT_TAX.test(net.names) ||
    WITHOUT_TAX.test(`${net.label} ${foldCase(net.after)}`) ||
    (net.start < gross.start && WITH_TAX_BEFORE.test(gross.label))
  );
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
