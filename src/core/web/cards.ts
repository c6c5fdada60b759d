/** Tells a page's own price from those of the products that it recommends. */
import { type Element, isTag } from 'domhandler';
import type { Page } from './page.ts';

function* ancestorsOf(element: Element): Generator<Element> {
  for (let node = element.parent; node && isTag(node); node = node.parent) yield node;
}

/** Finds the smallest block around an element that is apart from the heading, and may present another page. */
export function cardFinder(page: Page): (element: Element) => Element | undefined {
  const holding = (selector: string) =>
    new Set(page.select(selector).flatMap((element) => [element, ...ancestorsOf(element)]));
  const [headed, linking, presenting] = [
    holding('h1, body'),
    holding('a[href]:not([href^="#"])'),
    holding('h2, h3, h4, img'),
  ];
  const isCard = (block: Element) =>
    linking.has(block) && (presenting.has(block) || /^(?:a|li|article)$/.test(block.name));
  return (element) => [...ancestorsOf(element)].find((block) => !headed.has(block) && isCard(block));
}

/** Where an element is in its page's layout, by the tag and first class of itself and of what surrounds it. */
export const placeOf = (element: Element) =>
  [element, ...ancestorsOf(element)]
    .filter(({ name }) => name !== 'body' && name !== 'html')
    .map(({ name, attribs }) => `${name}.${attribs.class?.trim().split(/\s/)[0]?.replace(/\d+/g, '') ?? ''}`)
    .join(' ');
