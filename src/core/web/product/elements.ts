import { type Element, isTag, type ParentNode } from 'domhandler';
import type { Page } from '../page.ts';

/** An element and those around it, from the inside out. */
export function lineageOf(element: Element, most = Number.POSITIVE_INFINITY): Element[] {
  const lineage: Element[] = [];
  for (
    let node: ParentNode | null = element;
    node && isTag(node) && lineage.length < most;
    node = node.parent
  )
    lineage.push(node);
  return lineage;
}

export const isPicture = ({ name }: Element) => name === 'img' || name === 'picture';

export function isInSiteHeader(element: Element): boolean {
  const tags = lineageOf(element).map(({ name }) => name);
  return tags.includes('header') && !tags.includes('main') && !tags.includes('article');
}

/** The content of the first `<meta>` whose name fits. */
export function metaOn(page: Page, name: RegExp): string | undefined {
  return page
    .select('meta')
    .find(
      ({ attribs }) =>
        attribs.content && name.test(attribs.property ?? attribs.itemprop ?? attribs.name ?? ''),
    )?.attribs.content;
}

/** The elements given, and all that hold one. */
export function holdersOf(elements: readonly Element[]): Set<Element> {
  const holders = new Set<Element>();
  for (const element of elements) {
    for (let node: ParentNode | null = element; node && isTag(node) && !holders.has(node); node = node.parent)
      holders.add(node);
  }
  return holders;
}

/** The same for elements that one template printed: the tags and first classes of so many levels. */
export function shapeOf(element: Element, levels: number): string {
  return lineageOf(element, levels)
    .map(({ name, attribs }) => `${name}.${/[^\s\d]+/.exec(attribs.class ?? '')?.[0] ?? ''}`)
    .join(' ');
}
