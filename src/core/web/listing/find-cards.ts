/** Cuts a page into cards: blocks that each present one other page. It goes by the tree, and not by class names. */
import { type Element, isTag } from 'domhandler';
import { groupedBy } from '../../grouped-by.ts';
import type { Page } from '../page.ts';
import { holdersOf, lineageOf } from '../product/elements.ts';
import { lengthOf, textOf } from '../product/page-text.ts';
import { perPage } from '../product/per-page.ts';
import { pricesOn, type SeenPrice } from '../product/prices.ts';
import { isSoldOutBadge } from '../product/sold-out.ts';
import { type ProductLink, productLinksOn } from './product-links.ts';

export interface Card {
  element: Element;
  /** Those to its product, the most telling first. */
  links: [ProductLink, ...ProductLink[]];
  prices: SeenPrice[];
  /** The same for cards at the same place in the layout, whichever row or grid they are in. */
  place: number;
}

const MAX_CARD_LENGTH = 2000;
const MAX_BADGE_LENGTH = 25;
const MAX_LEVELS = 14;
const SEVERAL = 'several';

/** In the page's order. A card has a price, is sold out, or is built and placed like one with a price. */
export const cardsOn = perPage((page: Page): Card[] => {
  const links = productLinksOn(page);
  const placeOf = placeNumbering();
  // A bare link may be to a card's reviews or its seller, so those count only where cards have no others.
  const [byTelling = [], byAll = []] = [links.filter(({ weight }) => weight > 0), links].map((some) =>
    cardsAround(blocksAround(pricesOn(page), some, page, placeOf), links, page, placeOf),
  );
  const priced = reconciled(byTelling, byAll);
  const known = [...priced, ...cardsAround(unpricedBlocks(priced, links, placeOf), links, page, placeOf)];
  const soldOut = cardsAround(
    blocksAround(soldOutBadgesOn(page), links, page, placeOf),
    links,
    page,
    placeOf,
  );
  const grids = [...groupedBy(apartFrom(known, soldOut), ({ place }) => place).values()];
  const all = [...known, ...grids.filter(({ length }) => length > 1).flat()];
  const text = textOf(page);
  return all.sort((a, b) => text.spanOf(a.element).start - text.spanOf(b.element).start);
});

type PlaceOf = (element: Element) => number;

/** Numbers each sequence of tags from the root. */
function placeNumbering(): PlaceOf {
  const [numbers, known] = [new Map<string, number>(), new Map<Element, number>()];
  return function placeOf(element): number {
    let place = known.get(element);
    if (place === undefined) {
      const path = `${element.parent && isTag(element.parent) ? placeOf(element.parent) : ''} ${element.name}`;
      place = numbers.get(path) ?? numbers.size;
      numbers.set(path, place);
      known.set(element, place);
    }
    return place;
  };
}

/** The cards with telling links, and the others beside them. A list of bare links under one banner is not one card. */
function reconciled(telling: readonly Card[], all: readonly Card[]): Card[] {
  const parts = within(new Set(telling.map(({ element }) => element)), all);
  const isList = ({ element, links }: Card) => {
    const inner = (parts.get(element) ?? []).filter((part) => part.links[0].identity !== links[0].identity);
    return (
      inner.length > 1 &&
      [...groupedBy(inner, ({ place }) => place).values()].some(({ length }) => length > 1)
    );
  };
  const kept = telling.filter((card) => !isList(card));
  return [...kept, ...apartFrom(kept, all)];
}

function apartFrom(known: readonly Card[], others: readonly Card[]): Card[] {
  const blocks = known.map(({ element }) => element);
  const inside = new Set([...within(new Set(blocks), others).values()].flat());
  const around = holdersOf(blocks);
  return others.filter((card) => !inside.has(card) && !around.has(card.element));
}

/** The last pages of a listing may have nothing but products that are sold out. */
const soldOutBadgesOn = (page: Page) =>
  textOf(page).runs.filter(({ text }) => text.length <= MAX_BADGE_LENGTH && isSoldOutBadge(text));

/** From the smallest block with a price or a badge and a link, outwards until the next would take in another product. */
function blocksAround(
  terms: readonly { element: Element }[],
  links: readonly ProductLink[],
  page: Page,
  placeOf: PlaceOf,
): Set<Element> {
  if (terms.length === 0) return new Set();
  const text = textOf(page);
  const linking = holdersOf(links.map(({ element }) => element));
  const headings = page
    .select('h1')
    .filter((h1) => !linking.has(h1) && !lineageOf(h1, 3).some(({ name }) => name === 'a'));
  const headed = holdersOf(headings.length > 2 ? [] : headings);
  const fits = (block: Element) =>
    !headed.has(block) &&
    !/^(?:html|body|main)$/.test(block.name) &&
    lengthOf(text.spanOf(block)) <= MAX_CARD_LENGTH;
  const starts = new Set(
    terms
      .flatMap(({ element }) => lineageOf(element, MAX_LEVELS).find((one) => linking.has(one)) ?? [])
      .filter(fits),
  );
  const outer = holdersOf([...starts].flatMap(({ parent }) => (parent && isTag(parent) ? parent : [])));
  const innermost = new Set([...starts].filter((start) => !outer.has(start)));
  const mains = [...within(innermost, links)].map(([start, own]) => ({
    start,
    link: mainLinksAmong(own)[0],
  }));

  const owners = new Map<Element, string | undefined>();
  for (const { start, link } of mains)
    for (const block of lineageOf(start, MAX_LEVELS))
      owners.set(block, owners.has(block) && owners.get(block) !== link?.identity ? SEVERAL : link?.identity);
  const twinned = twinnedBlocks(links, placeOf);
  const blocks = mains.map(({ start }) => {
    const lineage = lineageOf(start, MAX_LEVELS);
    const ends = (block: Element, level: number) => {
      const parent = lineage[level + 1];
      return !parent || !fits(parent) || owners.get(parent) === SEVERAL || twinned(block);
    };
    return lineage.find(ends) ?? start;
  });
  return new Set(blocks);
}

/** Tells whether a block has a sibling that is built like it and links elsewhere, as a card with no price does. */
function twinnedBlocks(links: readonly ProductLink[], placeOf: PlaceOf): (block: Element) => boolean {
  const firstIn = new Map<Element, ProductLink>();
  for (const link of links)
    for (const block of lineageOf(link.element, MAX_LEVELS))
      if (!firstIn.has(block)) firstIn.set(block, link);
  return (block) => {
    const ours = firstIn.get(block);
    return [siblingOf(block, 'prev'), siblingOf(block, 'next')].some((other) => {
      const theirs = other && firstIn.get(other);
      return (
        ours &&
        theirs &&
        theirs.identity !== ours.identity &&
        placeOf(theirs.element) === placeOf(ours.element) &&
        areAlike(block, other)
      );
    });
  };
}

function siblingOf(element: Element, side: 'prev' | 'next'): Element | undefined {
  let node = element[side];
  while (node && !isTag(node)) node = node[side];
  return node ?? undefined;
}

const classesOf = ({ attribs }: Element): string[] => attribs.class?.slice(0, 300).match(/\S+/g) ?? [];

/** A card that is on sale or sold out has a class more, or another class around the same parts. */
export function areAlike(a: Element, b: Element): boolean {
  if (a.name !== b.name) return false;
  const [ours, theirs] = [classesOf(a), classesOf(b)];
  const shared = ours.filter((name) => theirs.includes(name)).length;
  if (2 * shared >= Math.min(ours.length, theirs.length) && (shared > 0 || ours.length + theirs.length === 0))
    return true;
  const [first, second] = [a, b].map(({ children }) => children.find(isTag));
  return first !== undefined && first.name === second?.name && first.attribs.class === second.attribs.class;
}

/** Blocks with no price that stand where priced cards do, with a link where those have theirs. */
function unpricedBlocks(
  priced: readonly Card[],
  links: readonly ProductLink[],
  placeOf: PlaceOf,
): Set<Element> {
  const taken = holdersOf(priced.map(({ element }) => element));
  const rows = new Set(priced.map(({ element }) => element.parent));
  const models = new Map(priced.flatMap((card) => card.links.map(({ element }) => [placeOf(element), card])));
  return new Set(
    links.flatMap(({ element }) => {
      const model = models.get(placeOf(element));
      const block = model && lineageOf(element, MAX_LEVELS).find((one) => placeOf(one) === model.place);
      if (!block || taken.has(block) || !areAlike(block, model.element)) return [];
      const [row, modelRow] = [block.parent, model.element.parent];
      const isInLikeRow =
        row && modelRow && isTag(row) && isTag(modelRow) && row.attribs.class === modelRow.attribs.class;
      return rows.has(row) || isInLikeRow ? block : [];
    }),
  );
}

/** By block, the parts that are in it. */
function within<Part extends { element: Element }>(blocks: ReadonlySet<Element>, parts: readonly Part[]) {
  return groupedBy(parts, ({ element }) =>
    lineageOf(element, 2 * MAX_LEVELS).findLast((one) => blocks.has(one)),
  );
}

function cardsAround(
  blocks: ReadonlySet<Element>,
  links: readonly ProductLink[],
  page: Page,
  placeOf: PlaceOf,
): Card[] {
  const prices = within(blocks, pricesOn(page));
  const linksIn = within(blocks, links);
  const blocksWith = groupedBy(
    [...linksIn.values()].flatMap((own) => [...new Set(own.map(({ identity }) => identity))]),
    (identity) => identity,
  );
  return [...linksIn].flatMap(([element, own]) => {
    const [link, ...more] = mainLinksAmong(own, (identity) => (blocksWith.get(identity)?.length ?? 0) > 1);
    return link
      ? { element, links: [link, ...more], prices: prices.get(element) ?? [], place: placeOf(element) }
      : [];
  });
}

/** The links to the page that a block is most about. One that other blocks link to as well may be a brand's. */
function mainLinksAmong(
  links: readonly ProductLink[],
  isShared = (_identity: string) => false,
): ProductLink[] {
  const scored = [...groupedBy(links, ({ identity }) => identity)].map(([identity, same]) => ({
    same,
    score: same.reduce((sum, { weight }) => sum + weight + 1, 0) - 1.5 * Number(isShared(identity)),
  }));
  return scored.sort((a, b) => b.score - a.score)[0]?.same.sort((a, b) => b.weight - a.weight) ?? [];
}
