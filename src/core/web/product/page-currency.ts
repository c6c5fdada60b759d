import { textContent } from 'domutils';
import { currencyIn, currencyOfHost } from '../../clean/currency.ts';
import { hostOf } from '../../clean/url.ts';
import type { Page } from '../page.ts';
import { metaOn } from './elements.ts';
import { perPage } from './per-page.ts';

const DECLARED = /currency(?:_?code)?\\?["']?\s?[:=]\s?(?:\{"active":)?\\?["']([A-Z]{3})\\?["']/i;
/** The languages that tell which crown, or whether the yen or the yuan, is meant. */
const COUNTRY_OF_LANGUAGE = new Map(
  Object.entries({ sv: 'se', da: 'dk', nb: 'no', no: 'no', is: 'is', ja: 'jp', zh: 'cn' }),
);

/** The currencies that a shared sign such as `$` may stand for on a page, the likeliest first. */
export const currencyCluesOn = perPage((page: Page): string[] => {
  const declared = page
    .select('script')
    .map((script) => DECLARED.exec(textContent(script))?.[1])
    .find(Boolean);
  const locales = [page.select('html')[0]?.attribs.lang, metaOn(page, /^og:locale$/)];
  return [
    currencyIn(metaOn(page, /price:?currency$/i) ?? ''),
    currencyOfHost(hostOf(page.url) ?? ''),
    currencyIn(declared ?? ''),
    ...locales.map(currencyOfLocale),
  ].flatMap((code) => code ?? []);
});

function currencyOfLocale(locale = ''): string | null {
  const [language = '', country = COUNTRY_OF_LANGUAGE.get(language)] = locale.split(/[-_]/);
  return country ? currencyOfHost(`shop.${country}`) : null;
}
