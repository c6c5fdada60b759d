import { textContent } from 'domutils';
import { currencyIn, currencyOfHost } from '../clean/currency.ts';
import { hostOf } from '../clean/url.ts';
import type { Page } from './page.ts';
import { metaOn } from './product/elements.ts';
import { perPage } from './product/per-page.ts';

const DECLARED = /currency(?:_?code)?\\?["']?\s?[:=]\s?(?:\{"active":)?\\?["']([A-Z]{3})\\?["']/i;
/** The languages that tell which crown, or whether the yen or the yuan, is meant. */
const COUNTRY_OF_LANGUAGE = new Map(
  Object.entries({ sv: 'se', da: 'dk', nb: 'no', no: 'no', is: 'is', ja: 'jp', zh: 'cn' }),
);

export const domainCurrencyOf = (page: Page) => currencyOfHost(hostOf(page.url) ?? '');

/** The first clue that is among the `codes` of an amount's sign. Any fits an amount with no sign. */
export const firstFitting = (
  clues: readonly (string | null | undefined)[],
  codes: readonly string[] | undefined,
) => clues.find((code): code is string => typeof code === 'string' && (codes?.includes(code) ?? true));

/** The currencies that a shared sign such as `$` may stand for on a page, the likeliest first. */
export const currencyCluesOn = perPage((page: Page): string[] => {
  const declared = page
    .select('script')
    .map((script) => DECLARED.exec(textContent(script))?.[1])
    .find(Boolean);
  const locales = [page.select('html')[0]?.attribs.lang, metaOn(page, /^og:locale$/)];
  return [
    currencyIn(metaOn(page, /price:?currency$/i) ?? ''),
    domainCurrencyOf(page),
    currencyIn(declared ?? ''),
    ...locales.map(currencyOfLocale),
  ].flatMap((code) => code ?? []);
});

function currencyOfLocale(locale = ''): string | null {
  const [language = '', country = COUNTRY_OF_LANGUAGE.get(language)] = locale.split(/[-_]/);
  return country ? currencyOfHost(`shop.${country}`) : null;
}
