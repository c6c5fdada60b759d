import type { Element } from 'domhandler';
import { groupedBy } from '../../grouped-by.ts';
import type { Page } from '../page.ts';
import { holdersOf, isPicture, lineageOf, shapeOf } from './elements.ts';
import { namesOf } from './names.ts';
import { lengthOf, textOf } from './page-text.ts';
import { pricesOn } from './prices.ts';

const MAX_CARD_LENGTH = 600;
const MAX_CARD_DEPTH = 14;
const OTHER_PAGE = /^(?!#|javascript:|tel:|mailto:)./i;

/**
 * The priced blocks on a product's page that present others: a link around a picture, or a row of blocks of one shape.
 * Unlike a listing's cards, they need no link, and the product's own block must never be among them.
 */
export function recommendationsOn(page: Page, aroundTitle: ReadonlySet<Element>): Set<Element> {
  const shown = [...textOf(page).spans.keys()];
  const links = shown.filter(({ name, attribs }) => name === 'a' && OTHER_PAGE.test(attribs.href ?? ''));
  const pictured = holdersOf(shown.filter(isPicture));
  const headed = holdersOf(shown.filter(({ name }) => /^h[2-5]$/.test(name)));
  const linking = holdersOf(links);
  const presenting = holdersOf(links.filter((link) => pictured.has(link) || headed.has(link)));
  const blocks = pricedBlocksOn(page, aroundTitle);

  const presentable = [...blocks.keys()].filter(
    (block) => linking.has(block) || pictured.has(block) || headed.has(block),
  );
  const rows = [...groupedBy(presentable, ({ parent }) => parent).values()].flatMap((siblings) => [
    ...groupedBy(siblings, (block) => shapeOf(block, 1)).values(),
  ]);
  // The blocks of a product's price, delivery and credit may look alike too, but not inside.
  const isRowOfCards = (row: Element[]) => {
    if (row.length > 1 && row.every((block) => presenting.has(block))) return true;
    const repeats = row.length - new Set(row.map((block) => blocks.get(block))).size;
    const isFull = row.every(
      (block) => linking.has(block) && (pictured.has(block) || headed.has(block) || block.name === 'li'),
    );
    return repeats >= (isFull ? 1 : 2);
  };
  const wrapped = [...blocks.keys()].filter(
    (block) => block.name === 'a' && (presenting.has(block) || leadsToNeighbour(block)),
  );
  return new Set([...rows.filter(isRowOfCards).flat(), ...wrapped]);
}

const leadsToNeighbour = (link: Element) =>
  /\b(?:prev|previous|next)\b/.test(`${link.attribs.rel} ${namesOf(link)}`);

/** Each small block that holds a price, with the way down to its first. */
function pricedBlocksOn(page: Page, aroundTitle: ReadonlySet<Element>): Map<Element, string> {
  const text = textOf(page);
  const blocks = new Map<Element, string>();
  for (const { element } of pricesOn(page)) {
    let way = '';
    for (const block of lineageOf(element, MAX_CARD_DEPTH)) {
      if (blocks.has(block) || aroundTitle.has(block) || lengthOf(text.spanOf(block)) > MAX_CARD_LENGTH)
        break;
      way += shapeOf(block, 1);
      blocks.set(block, way);
    }
  }
  return blocks;
}
