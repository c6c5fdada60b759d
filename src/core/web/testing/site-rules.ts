import { readProducts } from '../read-products.ts';
import { PriceChooser } from '../site-rules/chooser.ts';
import { siteOf } from '../site-rules/rule.ts';

/** The rule after the user has typed a price and taken the first match, as a correction even where Larder had it right. */
export function ruleFrom(page, typed, rule?, currency?) {
  const chooser = new PriceChooser(page, rule);
  const [choice] = chooser.list(typed).choices;
  return choice && chooser.pick({ ...choice, isChosen: false }, currency).rule;
}

export const readWith = (rule, page) =>
  readProducts(page, { siteRules: new Map([[siteOf(page.url), rule]]) });
