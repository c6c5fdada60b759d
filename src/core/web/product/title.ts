import { type Element, isTag } from 'domhandler';
import { textContent } from 'domutils';
import { cleanText } from '../../clean/text.ts';
import { foldCase } from '../../clean/words.ts';
import type { Page } from '../page.ts';
import { visibleText } from '../visible-text.ts';
import { FRAME, LOGO, TITLE } from './element-names.ts';
import { holdersOf, isInSiteHeader, lineageOf, metaOn } from './elements.ts';
import { likenessTo } from './likeness.ts';
import { namesOf } from './names.ts';
import { lengthOf, type Span, textOf } from './page-text.ts';
import { platformPartsOn } from './platforms.ts';
import { pricesOn } from './prices.ts';
import { OTHER_PRODUCTS } from './words.ts';

/** Where a page prints the name of its subject. */
export interface Title extends Span {
  name: string;
  element: Element;
}

const MAX_LENGTH = 300;
const MAX_CANDIDATES = 200;
const SMALL_PAGE = 2000;
const LEAST_SCORE = 0.5;
/** In characters. */
const PRICE_REACH = 2000;

/** What a page is called outside its text, best first. */
export function statedTitlesOn(page: Page): string[] {
  const [title] = page.select('title');
  return [metaOn(page, /^og:title$/), title && textContent(title)].flatMap(
    (text) => cleanText(text?.slice(0, MAX_LENGTH) ?? '') || [],
  );
}

/** A stated title often begins or ends with the shop's name, which is shorter than the product's. */
export const subjectOf = (title: string) =>
  title.split(/ [|–—-] | :: |[_｜]/).reduce((a, b) => (b.length > a.length ? b : a));

/** The heading, or else the text, that is most like the page's stated titles. An `<h1>` may be a logo or a banner. */
export function titleOn(page: Page, markedName: string | undefined): Title | undefined {
  const text = textOf(page);
  const stated = [markedName ?? [], statedTitlesOn(page)].flat();
  const measures = [...stated, ...stated.map(subjectOf)].map(likenessTo);
  const scored = candidatesOn(page, stated).flatMap((element) => {
    const span = text.spanOf(element);
    if (lengthOf(span) === 0 || lengthOf(span) > MAX_LENGTH) return [];
    const likeness = Math.max(0, ...measures.map((measure) => measure(text.read(span))));
    return { span, element, score: likeness + prominenceOf(element, page) };
  });
  const ranked = scored.toSorted((a, b) => b.score - a.score || a.span.start - b.span.start);
  // A page may print its title once for phones and again beside the price.
  const copies = ranked.filter(({ score }) => score >= LEAST_SCORE && score === ranked[0]?.score);
  const hasPriceInReach = (span: Span) =>
    pricesOn(page).some(({ start }) => start > span.start && start < span.end + PRICE_REACH);
  const best = copies.find(({ span }) => hasPriceInReach(span)) ?? copies[0];
  const element = best?.element ?? loneHeadingOn(page) ?? loneNameOn(page);
  return element && { ...text.spanOf(element), element, name: visibleText(element) };
}

/** A small page may have one heading of a lower rank, and no `<title>` that repeats it. */
function loneHeadingOn(page: Page): Element | undefined {
  const text = textOf(page);
  if (text.text.length > SMALL_PAGE) return undefined;
  const [heading, another] =
    ['h2', 'h3', 'h4'].map((tag) => page.select(tag)).find(({ length }) => length > 0) ?? [];
  if (!heading || another || prominenceOf(heading, page) < 0) return undefined;
  const words = text.read(text.spanOf(heading));
  return /\p{L}/u.test(words) && !OTHER_PRODUCTS.test(foldCase(words)) ? heading : undefined;
}

/** The one element that is named as a product's title, where the `<title>` is only the shop's. A card's has a link. */
function loneNameOn(page: Page): Element | undefined {
  const text = textOf(page);
  const linking = holdersOf(page.select('a'));
  const [name, another] = [...text.spans].filter(
    ([one, span]) =>
      lengthOf(span) <= MAX_LENGTH &&
      TITLE.test(namesOf(one)) &&
      /\p{L}{4}/u.test(text.read(span)) &&
      !linking.has(one) &&
      prominenceOf(one, page) > 0,
  );
  return another ? undefined : name?.[0];
}

function isSiteName(heading: Element, page: Page): boolean {
  const link = heading.children.find(isTag)?.attribs.href;
  return (
    link === '/' ||
    (isInSiteHeader(heading) &&
      page
        .select('h1')
        .slice(0, 5)
        .some((one) => !isInSiteHeader(one)))
  );
}

function candidatesOn(page: Page, stated: readonly string[]): Element[] {
  const { runs, spans } = textOf(page);
  const whole = stated.join('\n').toLowerCase();
  const quoting = runs.filter(
    ({ text }) => text.length > (/\p{Lo}/u.test(text) ? 4 : 8) && whole.includes(text.toLowerCase()),
  );
  const headings = [...spans.keys()].filter(
    (one) => /^h[12]$/.test(one.name) || platformPartsOn(page).get(one) === 'title',
  );
  return [
    ...new Set(
      [headings, quoting.map(({ element }) => element)].flatMap((some) => some.slice(0, MAX_CANDIDATES)),
    ),
  ];
}

/** On the scale of likeness, where 1 is the very same words. */
function prominenceOf(element: Element, page: Page): number {
  const near = lineageOf(element, 4);
  if (platformPartsOn(page).get(element) === 'title') return 1.5;
  if (near.slice(0, 2).some((one) => LOGO.test(namesOf(one)))) return -0.5;
  if (element.name === 'h1') return isSiteName(element, page) ? -0.6 : 0.5;
  if (near.some((one) => /^(?:a|li|nav)$/.test(one.name) || FRAME.test(namesOf(one)))) return -0.3;
  return /^h\d$/.test(element.name) || TITLE.test(namesOf(element)) ? 0.2 : 0;
}
