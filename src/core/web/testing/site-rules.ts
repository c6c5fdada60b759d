import { Page } from '../page.ts';
import { readProducts } from '../read-products.ts';
import { listPrices, pickPrice } from '../site-rules/list-prices.ts';
import { siteOf } from '../site-rules/rule.ts';

/** The rule after the user has typed a price and taken the first match. */
export function ruleFrom(page, typed, rule?, currency?) {
  const [choice] = listPrices(page, rule, typed).choices;
  return choice && pickPrice(page, rule, choice, currency).rule;
}

export const readWith = (rule, { html, url, time }) =>
  readProducts(new Page(html, url), { time, siteRules: new Map([[siteOf(url), rule]]) });
