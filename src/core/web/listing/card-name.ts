import type { Element } from 'domhandler';
import { findAll } from 'domutils';
import { OUT_OF_STOCK } from '../../clean/stock-words.ts';
import { cleanText } from '../../clean/text.ts';
import { foldCase } from '../../clean/words.ts';
import { lineageOf } from '../product/elements.ts';
import { likenessTo } from '../product/likeness.ts';
import { namesOf } from '../product/names.ts';
import { gapBetween, lengthOf, type PageText, type Run, type Span } from '../product/page-text.ts';
import { BUY, FROM, LIMIT } from '../product/words.ts';
import { visibleText } from '../visible-text.ts';
import type { Card } from './find-cards.ts';
import { isHeading } from './product-links.ts';
import { NAME, NOT_NAME } from './words.ts';

export interface CardName extends Span {
  name: string;
}

const MAX_RUNS = 40;
const MAX_NAME_LENGTH = 300;
const SHORT = 20;
const CODE = /^(?=\D*\d)[A-Z\d./-]+$/;
const ELLIPSIS = /\s?(?:\.\.\.?|…)$/;

export function runsIn(element: Element, text: PageText): Run[] {
  const { start, end } = text.spanOf(element);
  const runs: Run[] = [];
  for (let run = text.runAt(start); run && run.start >= start && run.end <= end && runs.length < MAX_RUNS; ) {
    runs.push(run);
    const next = text.runAt(run.end + 1);
    run = next === run ? undefined : next;
  }
  return runs;
}

/** `isCommon` tells the words that many cards have, such as a badge's or a button's. */
export function nameOf(
  card: Card,
  text: PageText,
  isCommon: (words: string) => boolean,
): CardName | undefined {
  const { element, links, prices } = card;
  const stated = [
    ...links.flatMap(({ element: { attribs } }) => attribs.title ?? attribs['aria-label'] ?? []),
    ...findAll(({ name }) => name === 'img', element.children)
      .slice(0, 2)
      .flatMap(({ attribs }) => attribs.alt ?? []),
  ].flatMap((label) => cleanText(label.slice(0, MAX_NAME_LENGTH)) || []);
  const measures = [...stated, new URL(links[0].url).pathname.split('/').slice(-2).join(' ')].map(likenessTo);
  const own = new Set(links.map((link) => link.element));

  const candidates = runsIn(element, text).flatMap((run, index) => {
    const lineage = lineageOf(run.element, 8);
    const inside = lineage.slice(0, lineage.indexOf(element) + 1 || undefined);
    const unpriced = inside.filter(
      (one) => one !== element && !prices.some((price) => gapBetween(price, text.spanOf(one)) === 0),
    );
    const title = unpriced.find(isHeading) ?? unpriced.slice(0, 2).find((one) => NAME.test(namesOf(one)));
    // A search marks words in a name with elements of their own.
    const holder =
      title ?? (/^(?:b|em|mark|strong)$/.test(run.element.name) ? unpriced[1] : undefined) ?? unpriced[0];
    const isWhole =
      holder &&
      (title || !text.text.slice(text.spanOf(holder).start, text.spanOf(holder).end).includes('\n'));
    const span = isWhole ? text.spanOf(holder) : run;
    const price = prices.find(({ start, end }) => start < span.end && end > span.start);
    // With another price in the card, this one is part of the name, as in "Gift card $50".
    const isCut = price && !prices.some((other) => gapBetween(other, span) > 0);
    const words = isCut
      ? /^(.+) ?[-–—:|]$/.exec(text.read({ start: span.start, end: price.start }))?.[1]
      : text.read(span);
    if (!words || lengthOf(span) > MAX_NAME_LENGTH || !mayBeName(words)) return [];
    const link = inside.find(({ name }) => name === 'a');
    // Several colours of one thing may share a name.
    const isPlainName =
      title !== undefined || (index === 0 && links.length > 1 && link !== undefined && link === holder);
    const score =
      2 * Number(title !== undefined) +
      (link ? (own.has(link) ? 2 : -3) : 0) +
      3 * Math.max(...measures.map((likeness) => likeness(words))) +
      Math.min(words.length, SHORT) / SHORT -
      3 * Number(unpriced.slice(0, 2).some((one) => NOT_NAME.test(namesOf(one)))) -
      3 * Number(isCommon(run.text) && !isPlainName) -
      Number(CODE.test(words)) -
      3 * Number(price !== undefined && !isCut) -
      0.15 * index;
    const name = isWhole ? visibleText(holder) : words.trim();
    return { start: span.start, end: isCut ? price.start : span.end, name, score };
  });
  const [best] = candidates.sort((a, b) => b.score - a.score);
  const [label] = stated.filter(mayBeName);
  if (!best || (best.score < 0 && label)) return label ? { start: 0, end: 0, name: label } : undefined;
  const stem = ELLIPSIS.test(best.name) && best.name.replace(ELLIPSIS, '');
  return {
    ...best,
    name: (stem && stated.find((one) => one.startsWith(stem) && !ELLIPSIS.test(one))) || best.name,
  };
}

/** Not a button's label, a badge, or the words of a filter such as "Under $25". */
function mayBeName(words: string): boolean {
  if (!/\p{L}/u.test(words) || words.length < 2) return false;
  if (words.length > SHORT) return true;
  const rest = [BUY, OUT_OF_STOCK, LIMIT, FROM, /\b(?:to|and|or|more|less|up|bis)\b/g].reduce(
    (left, known) => left.replace(known, ''),
    foldCase(words),
  );
  return /\p{L}/u.test(rest);
}
