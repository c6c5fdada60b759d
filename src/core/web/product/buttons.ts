import { type Element, isTag } from 'domhandler';
import { nextElementSibling, prevElementSibling, textContent } from 'domutils';
import { PRICE_NOUN } from '../../clean/price-words.ts';
import { OUT_OF_STOCK } from '../../clean/stock-words.ts';
import { foldCase } from '../../clean/words.ts';
import type { Page } from '../page.ts';
import * as named from './element-names.ts';
import { namesOf } from './names.ts';
import { lengthOf, type Span, textOf } from './page-text.ts';
import type { Regions } from './regions.ts';
import { BUY, BUY_ELSEWHERE, BUY_NOW } from './words.ts';

/** The button that buys a page's product, or stands in for it. */
export interface BuyButton extends Span {
  state: 'enabled' | 'disabled' | 'sold out';
}

const MAX_LABEL_LENGTH = 50;
/** A grocer's whole label. */
const ADD = /^(?:add|adicionar|anadir|agregar|ajouter|aggiungi|hinzufugen)$/;

const SIZE = /^[\p{L}\d][\p{L}\d .,/]{0,5}$/u;
/** As in "Email me a link", which pages that have stock offer too. */
const OTHER_NEWS = /^(?:notify|email) me (?:of|about|a|this)\b(?!.*(?:stock|availab))/;

export function buyButtonsOn(page: Page, regions: Regions): BuyButton[] {
  const text = textOf(page);
  let isRefused = false;
  return [...text.spans].flatMap(([element, span]) => {
    if (lengthOf(span) > MAX_LABEL_LENGTH || !isButton(element)) return [];
    const { value, title, alt, 'aria-label': spoken } = element.attribs;
    const pictured = element.children.find(isTag)?.attribs.alt;
    const label = foldCase(
      (text.read(span) || (spoken ?? value ?? alt ?? title ?? pictured ?? '')).slice(0, MAX_LABEL_LENGTH),
    );
    const state = stateOf(element, label);
    if (!state || BUY_ELSEWHERE.test(label) || !regions.isOwn(element)) return [];
    // A button that skips the cart follows the main one, and works only if that does.
    if (isRefused && state === 'enabled' && BUY_NOW.test(label)) return [];
    isRefused = state === 'sold out' && !isAmongOptions(element);
    return { ...span, state };
  });
}

export function isButton(element: Element): boolean {
  const { name, attribs } = element;
  if (name === 'input') return /^(?:submit|button|image)$/i.test(attribs.type ?? '');
  if (name === 'button' || attribs.role === 'button') return true;
  if (name === 'a' && /^(?:#|javascript:|$)|cart|basket|\/order\b/i.test(attribs.href ?? '')) return true;
  return (
    /btn|button|cart|buy/i.test(attribs.class ?? '') &&
    (named.BUTTON.test(namesOf(element)) || named.BUY.test(namesOf(element)))
  );
}

/** As one size's button is, among others that look the same and have a short name. */
function isAmongOptions(element: Element): boolean {
  const { name, type, class: look } = element.attribs;
  if (name === 'add' || type === 'submit' || named.BUY.test(namesOf(element))) return false;
  return [prevElementSibling(element), nextElementSibling(element)].some(
    (one) => one && isButton(one) && one.attribs.class === look && SIZE.test(textContent(one).trim()),
  );
}

function stateOf(element: Element, label: string): BuyButton['state'] | undefined {
  const { attribs } = element;
  const isDisabled =
    'disabled' in attribs ||
    attribs['aria-disabled'] === 'true' ||
    /(?:^|[\s-])disabled(?:\s|$)/.test(attribs.class ?? '');
  // A label may hold both texts, of which a style sheet shows one.
  if ((BUY.test(label) || ADD.test(label)) && !isDisabled) return 'enabled';
  if (!isDisabled && (OTHER_NEWS.test(label) || PRICE_NOUN.test(label))) return undefined;
  // A link leads to some other seller or variant.
  if (element.name === 'a' && !isDisabled && OUT_OF_STOCK.test(label)) return undefined;
  // "XL sold out" is a size's button.
  if (label.replace(/^(?:currently|temporarily|en|leider|produ\S+) /, '').search(OUT_OF_STOCK) === 0)
    return 'sold out';
  if (!BUY.test(label) && !named.BUY.test(namesOf(element))) return undefined;
  if (OUT_OF_STOCK.test(label)) return 'sold out';
  return isDisabled ? 'disabled' : 'enabled';
}
