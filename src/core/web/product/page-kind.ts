import { textContent } from 'domutils';
import { PRICE_NOUN } from '../../clean/price-words.ts';
import { foldCase } from '../../clean/words.ts';
import { isHomeAddress } from '../address-kinds.ts';
import { NOT_FOUND } from '../notices.ts';
import { metaOn } from './elements.ts';
import type { Layout } from './layout.ts';
import { gapBetween } from './page-text.ts';
import { pricesOn } from './prices.ts';
import { isAlone } from './sentence.ts';
import { stockShown } from './stock.ts';
import { FROM } from './words.ts';

/** Signs that a page is no product's, in the points that prices score. */
const DOUBTS = { errorOrCart: 12, home: 4, article: 5, listing: 4 };

const ARTICLE_PATH =
  /\/(?:blogs?|news|articles|posts?|guides?|help|faq|wiki|forum|polic(?:y|ies)|jobs?|careers|20\d\d\/\d\d)\/|\/(?:about(?:-us)?|contact(?:-us)?|faq|terms)\/?$/i;
const ARTICLE_MARKUP = /"@type"\s?:\s?"(?:\w{0,9}Article|BlogPosting)"/;
const CART =
  /^(?:(?:your|my|mein|ihr|votre|mon|tu) )?(?:shopping )?(?:cart|basket|bag|checkout|warenkorb|panier|carrito|carrello|winkelwagen|koszyk|корзина)(?: \(.*)?$/;
const SEARCH = /search results|suchergebnis/;
/** A listing's cards start this soon after its heading, in characters. */
const LIST_REACH = 400;
const RANGE_REACH = 8;

/** How much a page that has no markup looks like some other kind than a product's. */
export function doubtOfKind(layout: Layout): number {
  const { page, title, buttons } = layout;
  const type = metaOn(page, /^og:type$/) ?? '';
  const address = URL.canParse(page.url) ? new URL(page.url) : undefined;
  const name = foldCase(title?.name ?? '');
  // A basket and a bag are also things to buy.
  const isCart = CART.test(name) && !(buttons.length > 0 && /^(?:basket|bag|panier)$/.test(name));
  if (((NOT_FOUND.test(name) || SEARCH.test(name)) && name.length < 50) || isCart) return DOUBTS.errorOrCart;
  if (/product/i.test(type)) return 0;
  const isHome = isHomeAddress(page.url);
  if (buttons.length > 0) return isHome ? DOUBTS.home : 0;
  const isArticle =
    /article|blog/i.test(type) ||
    /\p{Sc}[^?]{0,100}\?$/u.test(name) ||
    ARTICLE_PATH.test(address?.pathname ?? '') ||
    page.select('script').some((script) => ARTICLE_MARKUP.test(textContent(script)));
  return (
    (isHome ? DOUBTS.home : 0) +
    (isArticle ? DOUBTS.article : 0) +
    (leadsIntoCards(layout) ? DOUBTS.listing : 0)
  );
}

function leadsIntoCards(layout: Layout): boolean {
  const { page, title, regions } = layout;
  const from = title?.end ?? 0;
  const next = pricesOn(page).filter(({ start }) => start > from && start < from + LIST_REACH);
  const cards = next.filter(
    ({ element }) => regions.of(element).isCard && !regions.of(element).isAmongOthers,
  );
  // A filter has a range, and a banner has words around its one.
  const [own, another] = next.filter(
    ({ element, start, isStruck }) => start < (cards[0]?.start ?? 0) && regions.isOwn(element) && !isStruck,
  );
  const isOne = own && !(another && gapBetween(own, another) < RANGE_REACH);
  if (
    isOne &&
    (isAlone(own, layout.text) || PRICE_NOUN.test(foldCase(own.before))) &&
    !FROM.test(foldCase(own.before))
  )
    return false;
  // A product that is not to be had gives its place to others.
  return cards.length >= 3 && stockShown(layout, undefined)?.inStock !== false;
}
