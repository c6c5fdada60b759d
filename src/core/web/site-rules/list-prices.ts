import { productsOn } from '../markup/products.ts';
import { Page } from '../page.ts';
import type { PageSource, PickedPrice, PriceChoice, PriceChoices } from './choice.ts';
import { type SiteRule, siteOf } from './rule.ts';

export function listPrices({ html, url, time }: PageSource, _rule?: SiteRule, _typed = ''): PriceChoices {
  const [{ name, price, currency } = {}] = productsOn(new Page(html, url), { time });
  const plain = { before: '', after: '', isStruck: false, isOtherProduct: false, isChosen: true };
  const currencies = currency ? [currency] : [];
  return {
    name,
    choices: price
      ? [{ ...plain, id: 'markup', source: 'markup', price, currency, currencies, text: price }]
      : [],
  };
}

export function pickPrice(
  { url }: PageSource,
  rule: SiteRule | undefined,
  { source, price, text, ...choice }: PriceChoice,
  currency?: string,
): PickedPrice {
  const locators = [
    ...(rule?.locators ?? []),
    { source, features: [], unlike: [], pages: [url], example: text },
  ];
  return {
    site: siteOf(url),
    rule: { locators, currency: currency ?? rule?.currency },
    price,
    currency: currency ?? choice.currency,
  };
}
