import { type Element, isTag, type ParentNode } from 'domhandler';
import { cleanText } from '../../clean/text.ts';
import type { Page } from '../page.ts';
import { currentText } from '../visible-text.ts';
import { Thing, termOf } from './thing.ts';

/** These are often put on a link, where the standard would have them mean its address. */
const WORDED = /^(?:name|brand|category|price|sku)$/i;

const OPEN_GRAPH = /^(?:og|product|fb|twitter|article):/;

const wordsOf = (list = '') => list.match(/\S+/g) ?? [];

/** The outermost items in a page's microdata or RDFa. An item within another that is no property of it is its `part`. */
export function microdataOn(page: Page): Thing[] {
  const outside = new Thing([]);
  gather(page.document, outside);
  const things = [...outside.parts()].map(([, thing]) => thing);
  // Some templates keep the properties of an offer and lose its `itemscope`.
  const isOneOffer = outside.has('price') && page.select('[itemprop~=price]').length === 1;
  return isOneOffer ? [...things, strayOffer(outside)] : things;
}

function gather(parent: ParentNode, owner: Thing): void {
  for (const element of parent.children) {
    if (!isTag(element) || element.name === 'template') continue;
    const { attribs } = element;
    // RDFa says the same in other attributes. OpenGraph's tags use `property` too, and belong to no item.
    const itemtype = attribs.itemtype ?? attribs.typeof;
    const itemprop =
      attribs.itemprop ?? (OPEN_GRAPH.test(attribs.property ?? '') ? undefined : attribs.property);
    const names = wordsOf(itemprop);
    const item =
      (attribs.itemscope ?? itemtype) === undefined ? undefined : new Thing(wordsOf(itemtype).map(termOf));
    if (item && names.length === 0) owner.add('part', item);
    for (const name of new Set(names)) owner.add(name, item ?? (() => valueIn(element, name)));
    gather(element, item ?? owner);
  }
}

function valueIn(element: Element, name: string): string {
  const { content, value, href } = element.attribs;
  return cleanText(content ?? value ?? (WORDED.test(name) ? undefined : href) ?? currentText(element));
}

function strayOffer(outside: Thing): Thing {
  const offer = new Thing(['offer']);
  for (const name of ['price', 'pricecurrency', 'availability'])
    offer.add(name, () => outside.text(name) ?? '');
  return offer;
}
