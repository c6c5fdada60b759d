import type { Element } from 'domhandler';
import { cleanUrl } from '../../clean/url.ts';
import { foldCase } from '../../clean/words.ts';
import { isLinkToFile } from '../../fetching/fetcher.ts';
import { isProductAddress, mayLeadToProduct } from '../address-kinds.ts';
import { itemAddressOf } from '../item-address.ts';
import type { Page } from '../page.ts';
import { holdersOf, isPicture, lineageOf } from '../product/elements.ts';
import { namesOf } from '../product/names.ts';
import { lengthOf, textOf } from '../product/page-text.ts';
import { BUY } from '../product/words.ts';
import { NAME, NOT_NAME } from './words.ts';

/** A link that may lead to a product's page. */
export interface ProductLink {
  element: Element;
  url: string;
  identity: string;
  /** How much it looks like a card's own link. Zero for a bare one. */
  weight: number;
}

const MAX_BUTTON_LENGTH = 25;

/** In the page's order. */
export function productLinksOn(page: Page): ProductLink[] {
  const text = textOf(page);
  const shown = [...text.spans.keys()];
  const pictured = holdersOf(shown.filter(isPicture));
  const headed = holdersOf(shown.filter(isHeading));
  const here = itemAddressOf(page.url);
  return shown.flatMap((element) => {
    const resolved = element.name === 'a' ? page.resolve(element.attribs.href) : undefined;
    const url = resolved && cleanUrl(resolved);
    if (!url || isLinkToFile(url)) return [];
    const identity = itemAddressOf(url);
    if (identity === here || !mayLeadToProduct(identity)) return [];
    const span = text.spanOf(element);
    const near = lineageOf(element, 3).filter((one) => lengthOf(text.spanOf(one)) <= lengthOf(span));
    const names = near.map(namesOf).join(' ');
    const isButton = lengthOf(span) < MAX_BUTTON_LENGTH && BUY.test(foldCase(text.read(span)));
    const signs = [
      pictured.has(element),
      headed.has(element) || near.some(isHeading),
      lengthOf(span) > 0 && NAME.test(names),
    ];
    const isMinor = isButton || NOT_NAME.test(names);
    const weight = (isMinor ? 0 : 2 * signs.filter(Boolean).length) + Number(isProductAddress(identity));
    return { element, url, identity, weight };
  });
}

export const isHeading = ({ name }: Element) => /^h[1-6]$/.test(name);
