import { type Element, isTag, type ParentNode } from 'domhandler';
import type { Page } from '../page.ts';
import { holdersOf } from './elements.ts';
import { lengthOf, textOf } from './page-text.ts';
import { pricesOn } from './prices.ts';

const MAX_CARD_LENGTH = 600;

/** The small priced blocks that present other pages: a link around a picture, or a row of blocks of one shape. */
export function cardsOn(page: Page, aroundTitle: ReadonlySet<Element>): Set<Element> {
  const text = textOf(page);
  const shown = [...text.spans.keys()];
  const pictured = holdersOf(shown.filter(({ name }) => name === 'img' || name === 'picture'));
  const links = shown.filter(
    ({ name, attribs }) => name === 'a' && /^(?!#|javascript:|tel:|mailto:)./i.test(attribs.href ?? ''),
  );
  const headed = holdersOf(shown.filter(({ name }) => /^h[2-5]$/.test(name)));
  const linking = holdersOf(links.filter((link) => pictured.has(link) || lengthOf(text.spanOf(link)) > 3));
  const pictureLinking = holdersOf(links.filter((link) => pictured.has(link)));
  const blocks = [...holdersOf(pricesOn(page).map(({ element }) => element))].filter(
    (block) => !aroundTitle.has(block) && lengthOf(text.spanOf(block)) < MAX_CARD_LENGTH,
  );

  const rows = new Map<ParentNode | null, Map<string, Element[]>>();
  for (const block of blocks.filter((one) => linking.has(one) || pictured.has(one))) {
    const row = rows.get(block.parent) ?? new Map<string, Element[]>();
    const shape = [block, ...block.children.filter(isTag).slice(0, 1)]
      .map(({ name, attribs }) => `${name}.${attribs.class?.trim().split(/[\s\d]/, 1)[0] ?? ''}`)
      .join();
    const alike = row.get(shape) ?? [];
    alike.push(block);
    rows.set(block.parent, row.set(shape, alike));
  }
  const presents = (block: Element) =>
    pictureLinking.has(block) || (linking.has(block) && (pictured.has(block) || headed.has(block)));
  const repeated = [...rows.values()]
    .flatMap((row) => [...row.values()])
    .filter((alike) => alike.length >= (alike.every(presents) ? 2 : 3));
  const wrapped = blocks.filter(
    (block) => block.name === 'a' && (pictureLinking.has(block) || headed.has(block)),
  );
  return new Set([...repeated.flat(), ...wrapped]);
}
