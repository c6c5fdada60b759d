import { foldCase } from '../../clean/words.ts';
import { metaOn } from './elements.ts';
import type { Layout } from './layout.ts';
import { pricesOn } from './prices.ts';
import { NOT_FOUND } from './words.ts';

const ARTICLE_PATH =
  /\/(?:blogs?|news|articles?|posts?|guides?|help|faq|wiki|forum|polic(?:y|ies)|pages|20\d\d\/\d\d)\//i;
const HOME_PATH = /^\/(?:[a-z]{2}(?:[-_][a-z]{2})?\/?)?(?:index\.\w+)?$/i;
/** A list starts this soon after its heading, in characters. */
const LIST_REACH = 400;

/** How much a page that has no markup looks like some other kind than a product's, in the points that prices score. */
export function doubtOfKind({ page, title, buttons, regions }: Layout): number {
  const type = metaOn(page, /^og:type$/) ?? '';
  const { pathname = '', search = '' } = URL.canParse(page.url) ? new URL(page.url) : {};
  const next = pricesOn(page)
    .filter(({ start }) => start > (title?.end ?? 0))
    .slice(0, 4);
  const isSelling = buttons.length > 0 || /product/i.test(type);
  const doubts = [
    NOT_FOUND.test(foldCase(title?.name ?? '')) || /^404\b/.test(title?.name ?? '') ? 10 : 0,
    HOME_PATH.test(pathname) && !search ? 3 : 0,
    !isSelling && (/article|blog/i.test(type) || ARTICLE_PATH.test(pathname)) ? 3 : 0,
    !isSelling &&
    next.filter(({ element, start }) => regions.of(element).isCard && start - (title?.end ?? 0) < LIST_REACH)
      .length >= 3
      ? 2
      : 0,
  ];
  return doubts.reduce((sum, doubt) => sum + doubt);
}
