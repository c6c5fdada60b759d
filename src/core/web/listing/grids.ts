/** Which of a page's cards are its listing, and which belong to a menu, a cart or a strip of other products. */
import { type Element, isTag } from 'domhandler';
import { foldCase } from '../../clean/words.ts';
import { groupedBy } from '../../grouped-by.ts';
import type { Page } from '../page.ts';
import { hides } from '../product/appearance.ts';
import { holdersOf, lineageOf } from '../product/elements.ts';
import { namesOf } from '../product/names.ts';
import { type PageText, textOf } from '../product/page-text.ts';
import { OTHER_PRODUCTS } from '../product/words.ts';
import { areAlike } from './find-cards.ts';
import { isHeading } from './product-links.ts';
import type { ReadCard } from './read-cards.ts';
import { APART, CAROUSEL, FEATURED, MARGIN, SEEN_BEFORE } from './words.ts';

export interface Grids {
  /** In the page's order. */
  cards: ReadCard[];
  /** They are all in carousels or margins. */
  isMarginal: boolean;
}

const [MAIN, MARGINAL, OUTSIDE] = [0, 1, 2];
const MAX_HEADING_LENGTH = 70;
/** A strip's heading may be followed by its arrows and a "See all". */
const RUNS_BEFORE_STRIP = 4;
const LEAST_OTHER_GRID = 3;
/** A grid that is this many times the size of any other is the listing, though it is named like a margin. */
const OUTNUMBERS = 3;

export function gridsAmong(all: readonly ReadCard[], page: Page): Grids {
  const zoneOf = zoneReader(page, announcedStrips(all, textOf(page)));
  const [main = [], marginal = []] = [MAIN, MARGINAL].map((zone) =>
    gridsOf(all.filter(({ element }) => zoneOf(element) === zone)),
  );
  const [most = 0, mostMarginal = 0] = [main, marginal].map(([grid]) => grid?.length);
  const isMarginal =
    most < 2
      ? mostMarginal > most && !(most === 1 && marginal.length > 1)
      : mostMarginal > OUTNUMBERS * most * 2;
  const grids = isMarginal ? marginal : main;
  const [[model] = []] = grids;
  const belongs = (grid: ReadCard[], index: number) =>
    index === 0 ||
    grid.length >= LEAST_OTHER_GRID ||
    grid.some(
      ({ element }) =>
        (model && element.attribs.class && areAlike(element, model.element)) ||
        lineageOf(element, 3).some((one) => FEATURED.test(namesOf(one))),
    );
  const listed = new Set(grids.filter(belongs).flat());
  return { cards: all.filter((card) => listed.has(card)), isMarginal };
}

/** The largest first. Cards that all link to one page, or of which few have a price or are sold out, are no grid. */
function gridsOf(cards: readonly ReadCard[]): ReadCard[][] {
  return [...groupedBy(cards, ({ place }) => place).values()]
    .flatMap(splitIfUnlike)
    .filter((grid) => grid.length > 1 || grid[0]?.product.price)
    .filter((grid) => 3 * grid.filter(hasTerms).length >= grid.length)
    .filter((grid) => grid.length === 1 || presentsSeveral(grid))
    .sort((a, b) => b.length - a.length);
}

/** A product's own page may repeat its block for each colour, or have bare links in the blocks around its price. */
function presentsSeveral(grid: readonly ReadCard[]): boolean {
  const differ = (keyOf: (card: ReadCard) => unknown) => new Set(grid.map(keyOf)).size > 1;
  if (!differ(({ links }) => links[0].identity)) return false;
  if (!differ(({ links, product }) => `${links[0].identity.split('?')[0]} ${product.name}`)) return false;
  return grid.some(({ links }) => links[0].weight > 0) || grid.filter(hasTerms).length > 1;
}

const hasTerms = ({ product }: ReadCard) => product.price !== undefined || product.in_stock === false;

/** Two blocks may be at the same depth by chance. */
function splitIfUnlike(grid: ReadCard[]): ReadCard[][] {
  const [first, second, third] = grid;
  const isChance =
    first &&
    second &&
    !third &&
    !areAlike(first.element, second.element) &&
    (first.element.parent !== second.element.parent || first.links[0].weight !== second.links[0].weight);
  return isChance ? [[first], [second]] : [grid];
}

function zoneReader(page: Page, announced: ReadonlySet<Element>): (card: Element) => number {
  const headed = holdersOf([...page.select('h1'), ...page.select('main'), ...page.select('body')]);
  const known = new Map<Element, number>();
  const zoneAround = ({ parent }: Element) => (parent && isTag(parent) ? zoneOf(parent) : MAIN);
  function zoneOf(element: Element): number {
    const zone =
      known.get(element) ?? Math.max(zoneAround(element), headed.has(element) ? MAIN : ownZoneOf(element));
    known.set(element, zone);
    return zone;
  }
  function ownZoneOf(element: Element): number {
    const names = namesOf(element);
    if (
      announced.has(element) ||
      APART.test(names) ||
      /^(?:navigation|dialog|menu)$/.test(element.attribs.role ?? '')
    )
      return OUTSIDE;
    return hides(element, page) || MARGIN.test(names) || CAROUSEL.test(names) ? MARGINAL : MAIN;
  }
  // A card's own classes may be its product's tags and categories, such as `product_cat-baskets`.
  return (card) => (announced.has(card) ? OUTSIDE : zoneAround(card));
}

/** The blocks of cards that follow a heading such as "Recently viewed". */
function announcedStrips(cards: readonly ReadCard[], text: PageText): Set<Element> {
  const strips = new Set<Element>();
  for (const [index, { element }] of cards.entries()) {
    const previous = cards[index - 1]?.element;
    const heading = headingBefore(text.spanOf(element).start, previous ? text.spanOf(previous).end : 0, text);
    const beside = heading && new Set(lineageOf(heading));
    const strip = beside && lineageOf(element).findLast((one) => !beside.has(one));
    if (strip) strips.add(strip);
    const isNextInRow = previous && strips.has(previous) && previous.parent === element.parent;
    if (isNextInRow && text.spanOf(element).start - text.spanOf(previous).end < 2) strips.add(element);
  }
  return strips;
}

function headingBefore(start: number, limit: number, text: PageText): Element | undefined {
  let run = start > 0 ? text.runAt(start - 1) : undefined;
  for (let count = 0; run && run.start >= limit && count < RUNS_BEFORE_STRIP; count++) {
    const near = lineageOf(run.element, 3);
    const heading = near.find(isHeading);
    if (heading?.name === 'h1') return undefined;
    const words = run.text.length <= MAX_HEADING_LENGTH ? foldCase(run.text) : '';
    // "Recommended" and "Recently added" are also ways to sort a listing.
    const isLabel =
      heading ??
      (words.includes(' ') && !near.some(({ name }) => /^(?:a|button|label|option|li)$/.test(name)));
    const announces = (OTHER_PRODUCTS.test(words) || SEEN_BEFORE.test(words)) && !/sort|added/.test(words);
    if (isLabel && announces) return run.element;
    if (heading || run.start === 0) return undefined;
    run = text.runAt(run.start - 1);
  }
  return undefined;
}
