import { type Element, isTag } from 'domhandler';
import { hostOf } from '../../clean/url.ts';
import { foldCase } from '../../clean/words.ts';
import { isProductAddress, pageNumberOf } from '../address-kinds.ts';
import { itemAddressOf } from '../item-address.ts';
import type { Page } from '../page.ts';
import { lineageOf } from '../product/elements.ts';
import { namesOf } from '../product/names.ts';
import { lengthOf, type PageText, textOf } from '../product/page-text.ts';
import { CAROUSEL, CURRENT, NEXT, NOT_NEXT, PAGER } from './words.ts';

const MAX_LABEL_LENGTH = 40;
const ARROW = /^(?:[>›→❯⟩〉▶►▸＞⇒➔]|chevron_right|navigate_next|arrow_forward)$/;
/** Beside a single arrow, a double one leads to the last page. */
const DOUBLE_ARROW = /^(?:»|>>|≫)$/;

const WEIGHTS = { rel: 8, number: 5, word: 4, arrow: 2, name: 2, doubleArrow: 1, inPager: 2, sameListing: 2 };
const LEAST_SCORE = 3;

/** The address of a listing's next page, on the same site. `products` are the addresses of those that it lists. */
export function nextLinkOn(page: Page, products: readonly string[] = []): string | undefined {
  const text = textOf(page);
  const excluded = new Set([page.url, ...products].map(itemAddressOf));
  const current = currentNumberOn(page, text);
  let best = { score: LEAST_SCORE - 1, url: undefined as string | undefined };
  for (const link of page.elements) {
    const isLink = link.name === 'a' ? text.spans.has(link) : link.name === 'link';
    const url = isLink ? page.resolve(link.attribs.href) : undefined;
    if (!url) continue;
    const score = scoreOf(link, url, page, current);
    if (score > best.score && isOnSite(url, page.url) && !excluded.has(itemAddressOf(url)))
      best = { score, url };
  }
  return best.url?.replace(/#(?![/!]).*/, '');
}

const isOnSite = (url: string, from: string) =>
  hostOf(url) === hostOf(from) && new URL(url).port === new URL(from).port;

function scoreOf(link: Element, url: string, page: Page, current: number): number {
  const text = textOf(page);
  const isRel = /(?:^|\s)next(?:\s|$)/i.test(link.attribs.rel ?? '');
  const span = text.spanOf(link);
  if (!isRel && (link.name === 'link' || lengthOf(span) > MAX_LABEL_LENGTH)) return 0;
  const shown = text.read(span);
  const label = foldCase([shown, ...spokenLabelsOf(link)].join(' ').slice(0, 3 * MAX_LABEL_LENGTH));
  const number = pageNumberOf(url);
  const signs = {
    rel: isRel,
    number: Number(/^(?:\p{L}+ )?(\d+)$/u.exec(shown)?.[1]) === current + 1,
    word: NEXT.test(label),
    arrow: ARROW.test(shown),
    doubleArrow: DOUBLE_ARROW.test(shown),
    name: !/\d/.test(shown) && lineageOf(link, 2).some((one) => /\bnext\b/.test(namesOf(one))),
  };
  if (!Object.values(signs).includes(true) || NOT_NEXT.test(label)) return 0;

  const around = lineageOf(link, 4).map(
    (one) => `${namesOf(one)} ${one.attribs['aria-label']?.toLowerCase() ?? ''}`,
  );
  const place = {
    inPager: around.some((names) => PAGER.test(names)),
    sameListing:
      stemOf(url) === stemOf(page.url) &&
      (number !== undefined || !/[?&](?:sort|order|limit|per|view|size)/i.test(url)),
  };
  // One theme gives its "previous" link the class `next`, since it turns the arrow round.
  const goesBack = number !== undefined && number <= (pageNumberOf(page.url) ?? 0);
  const isCarousel = number === undefined && around.some((names) => CAROUSEL.test(names));
  const isPaging = place.inPager || place.sameListing || number !== undefined;
  const isElsewhere = !isPaging && (isProductAddress(url) || !(isRel || isOnlyNext(label)));
  if (goesBack || isCarousel || isElsewhere) return 0;
  // A bare number is as often a size, a rating or a count to a page.
  if (signs.number && !place.inPager && number === undefined) signs.number = false;
  const held = Object.entries(signs).filter(([, holds]) => holds);
  if (held.length === 0) return 0;
  return [...held, ...Object.entries(place)].reduce(
    (sum, [sign, holds]) => sum + (holds ? WEIGHTS[sign as keyof typeof WEIGHTS] : 0),
    0,
  );
}

/** "Next" and "next page" are enough by themselves. "Show more" may lead anywhere. */
const isOnlyNext = (label: string) =>
  NEXT.test(label) &&
  !/more|mehr|plus|mas|mais/.test(label) &&
  /^\P{L}*\p{L}+(?: (?:page|seite))?\P{L}*$/u.test(label);

function spokenLabelsOf(link: Element): string[] {
  const parts = [link, ...link.children.slice(0, 3).filter(isTag)];
  return parts.flatMap(({ attribs }) => attribs['aria-label'] ?? attribs.title ?? attribs.alt ?? []);
}

/** What the pages of one listing have in common. */
const stemOf = (url: string) =>
  new URL(url).pathname.replace(/(?:[/_-](?:page|seite|pagina|p)?[/-]?\d{1,4}|\/index)?(?:\.\w+)?\/?$/i, '');

/** The number that a pager marks as current, or else the address's, or else 1. */
function currentNumberOn(page: Page, text: PageText): number {
  for (const { text: digits, element } of text.runs) {
    if (!/^\d{1,4}$/.test(digits)) continue;
    const near = lineageOf(element, 3).filter((one) => lengthOf(text.spanOf(one)) < MAX_LABEL_LENGTH);
    if (near.some(({ attribs }) => attribs['aria-current'] === 'page')) return Number(digits);
    const own = near.filter((one) => text.read(text.spanOf(one)).replace(/\D/g, '') === digits);
    const isMarked = own.some((one) => CURRENT.test(namesOf(one))) || !near.some(({ name }) => name === 'a');
    if (
      isMarked &&
      lengthOf(text.spanOf(element)) === digits.length &&
      isBesideNumberLink(own.at(-1), Number(digits), text)
    )
      return Number(digits);
  }
  return pageNumberOf(page.url) ?? 1;
}

function isBesideNumberLink(element: Element | undefined, number: number, text: PageText): boolean {
  if (!element) return false;
  const { start, end } = text.spanOf(element);
  return [text.runAt(start - 2), text.runAt(end + 1)].some(
    (run) =>
      run &&
      Math.abs(Number(run.text) - number) === 1 &&
      lineageOf(run.element, 2).some(({ name }) => name === 'a'),
  );
}
