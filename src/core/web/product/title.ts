import type { Element } from 'domhandler';
import { textContent } from 'domutils';
import { cleanText } from '../../clean/text.ts';
import type { Page } from '../page.ts';
import { visibleText } from '../visible-text.ts';
import { FRAME, TITLE } from './element-names.ts';
import { lineageOf, metaOn, tagsOn } from './elements.ts';
import { likenessTo } from './likeness.ts';
import { namesOf } from './names.ts';
import { lengthOf, type Span, textOf } from './page-text.ts';
import { platformPartsOn } from './platforms.ts';

/** Where a page prints the name of its subject. */
export interface Title extends Span {
  name: string;
  element: Element;
}

const MAX_LENGTH = 300;
const MAX_CANDIDATES = 200;
const LEAST_SCORE = 0.5;

/** What a page is called outside its text, best first. */
export function statedTitlesOn(page: Page): string[] {
  const [title] = tagsOn(page, 'title');
  return [metaOn(page, /^og:title$/), title && textContent(title)].flatMap(
    (text) => cleanText(text?.slice(0, MAX_LENGTH) ?? '') || [],
  );
}

/** The heading, or else the text, that is most like the page's stated titles. An `<h1>` may be a logo or a banner. */
export function titleOn(page: Page, markedName: string | undefined): Title | undefined {
  const text = textOf(page);
  const stated = [markedName ?? [], statedTitlesOn(page)].flat();
  const measures = stated.map(likenessTo);
  const parts = platformPartsOn(page);
  const whole = stated.join('\n').toLowerCase();
  const quoting = text.runs.filter((run) => run.text.length > 8 && whole.includes(run.text.toLowerCase()));
  const headings = [...text.spans.keys()].filter(
    (one) => /^h[12]$/.test(one.name) || parts.get(one) === 'title',
  );
  const candidates = [
    ...new Set([
      ...headings.slice(0, MAX_CANDIDATES),
      ...quoting.slice(0, MAX_CANDIDATES).map((run) => run.element),
    ]),
  ];

  const scored = candidates.flatMap((element) => {
    const span = text.spanOf(element);
    if (lengthOf(span) === 0 || lengthOf(span) > MAX_LENGTH) return [];
    const near = lineageOf(element, 4);
    const score =
      Math.max(0, ...measures.map((likeness) => likeness(text.read(span)))) +
      Number(parts.get(element) === 'title') +
      (element.name === 'h1'
        ? 0.5
        : 0.2 * Number(/^h\d$/.test(element.name) || TITLE.test(namesOf(element)))) -
      0.3 *
        Number(
          element.name !== 'h1' &&
            near.some((one) => /^(?:a|li)$/.test(one.name) || FRAME.test(namesOf(one))),
        );
    return { ...span, element, score };
  });
  const [best] = scored.toSorted((a, b) => b.score - a.score || a.start - b.start);
  if (!best || best.score < LEAST_SCORE) return undefined;
  return { start: best.start, end: best.end, element: best.element, name: visibleText(best.element) };
}
