import { type Element, isTag, type ParentNode } from 'domhandler';
import { cleanText } from '../../clean/text.ts';
import type { Page } from '../page.ts';
import { currentText } from '../visible-text.ts';
import { Thing, termOf } from './thing.ts';

/** These are often put on a link, where the standard would have them mean its address. */
const WORDED = /^(?:name|brand|category|price|sku)$/i;

const wordsOf = (list = '') => list.match(/\S+/g) ?? [];

/** The outermost items in a page's microdata. An item within another that is no property of it is its `part`. */
export function microdataOn(page: Page): Thing[] {
  const outside = new Thing([]);
  gather(page.document, outside);
  return [...outside.parts()].map(([, thing]) => thing);
}

function gather(parent: ParentNode, owner: Thing): void {
  for (const element of parent.children) {
    if (!isTag(element) || element.name === 'template') continue;
    const { itemscope, itemtype, itemprop } = element.attribs;
    const names = wordsOf(itemprop);
    const item = (itemscope ?? itemtype) === undefined ? undefined : new Thing(wordsOf(itemtype).map(termOf));
    if (item && names.length === 0) owner.add('part', item);
    for (const name of new Set(names)) owner.add(name, item ?? (() => valueIn(element, name)));
    gather(element, item ?? owner);
  }
}

function valueIn(element: Element, name: string): string {
  const { content, value, href } = element.attribs;
  return cleanText(content ?? value ?? (WORDED.test(name) ? undefined : href) ?? currentText(element));
}
