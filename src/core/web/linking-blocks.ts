/**
 * For rules, which may point at any element, priced or not. Site rules and attempts store what this finds,
 * so it must not change when the search for a page's cards does.
 */
import type { Element } from 'domhandler';
import type { Page } from './page.ts';
import { holdersOf, lineageOf } from './product/elements.ts';

/** Finds the smallest block around an element that is apart from the heading, and may present another page. */
export function linkingBlockFinder(page: Page): (element: Element) => Element | undefined {
  const holding = (selector: string) => holdersOf(page.select(selector));
  const [headed, linking, presenting] = [
    holding('h1, body'),
    holding('a[href]:not([href^="#"])'),
    holding('h2, h3, h4, img'),
  ];
  const mayPresent = (block: Element) =>
    linking.has(block) && (presenting.has(block) || /^(?:a|li|article)$/.test(block.name));
  return (element) =>
    lineageOf(element)
      .slice(1)
      .find((block) => !headed.has(block) && mayPresent(block));
}

/** Where an element is in its page's layout, by the tag and first class of itself and of what surrounds it. */
export const placeOf = (element: Element) =>
  lineageOf(element)
    .filter(({ name }) => name !== 'body' && name !== 'html')
    .map(({ name, attribs }) => `${name}.${attribs.class?.trim().split(/\s/)[0]?.replace(/\d+/g, '') ?? ''}`)
    .join(' ');
