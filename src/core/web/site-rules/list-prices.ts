/** Lists the amounts on a page for the user to choose from, and adds the choice to the site's rule. */
import { currencyIn } from '../../clean/currency.ts';
import { readPrice } from '../../clean/money.ts';
import { LarderError } from '../../errors.ts';
import { headingsOf } from '../notices.ts';
import { Page } from '../page.ts';
import { readProducts } from '../read-products.ts';
import { cardScopes, currencyFor, hitOf, wholePage } from './apply.ts';
import { amountOf, type Candidate, currenciesOf, type Spelling } from './candidates.ts';
import type { PageSource, PickedPrice, PriceChoice, PriceChoices } from './choice.ts';
import { locatorFor } from './derive.ts';
import { weightOf } from './features.ts';
import { layoutOf } from './layout.ts';
import { productFinder } from './listing-cards.ts';
import { addressOf, type PriceLocator, type SiteRule, siteOf } from './rule.ts';

/** From the most trusted to the least. */
const SOURCES = ['text', 'markup', 'attribute', 'number', 'script'] as const;
const SPELLINGS: Spelling[] = [{}, { decimal: ',' }, { decimal: '.' }, { isInCents: true }];
const MAX_CHOICES = 200;
const MAX_LOCATORS = 12;
const MAX_PAGES = 20;

/** A page as the picker sees it: all of it, or one card of a listing. */
function open({ html, url, time, productUrl }: PageSource, rule: SiteRule | undefined) {
  const page = new Page(html, url);
  const context = { time, siteRules: new Map(rule ? [[siteOf(url), rule]] : []) };
  const { products, isListing } = readProducts(page, context);
  const listed = isListing && productUrl && products.find((one) => addressOf(one.url ?? '') === addressOf(productUrl));
  const product = listed || (isListing ? undefined : products[0]);
  const cardOf = cardScopes(page, products);
  const whole = wholePage(page, context);
  return { page, product, listing: isListing ? products : [], cardOf, whole, scope: listed ? cardOf(listed) : whole };
}

/** Lower for an amount that is more likely the product's price. */
function doubtAbout({ roles, near, span, source }: Candidate, headingAt: number): number {
  const doubts = { other: 8, struck: 4, former: 4, aside: 4, linked: 1, regular: 0, sale: 0 };
  const distance = span ? Math.abs(span.start - headingAt) * (span.start < headingAt ? 4 : 1) : 0;
  const isNamed = source === 'markup' || near.some((one) => weightOf(one) > 2);
  return roles.reduce((sum, role) => sum + doubts[role], Number(!isNamed) + (2 * distance) / (distance + 1000));
}

export function listPrices(source: PageSource, rule?: SiteRule, typed = ''): PriceChoices {
  const { page, product, scope } = open(source, rule);
  const { heading, title } = headingsOf(page);
  const name = product?.name ?? heading ?? title;
  const isTyped = typed.trim() !== '';
  const wanted = amountsTyped(typed);
  if (isTyped && wanted.length === 0)
    return { name, choices: [], whyNone: 'Type one amount, such as 12.50 or 1.299,00.' };

  const { headingAt } = layoutOf(page);
  const typedCurrency = currencyIn(typed);
  const found = (isTyped ? SOURCES : SOURCES.slice(0, 2)).flatMap((kind, rank) =>
    scope(kind).flatMap((candidate, index) => {
      const isWanted = (one: Spelling) => !isTyped || wanted.includes(Number(amountOf(candidate, one)));
      const spelling = SPELLINGS.slice(0, candidate.span ? -1 : undefined).findIndex(isWanted);
      const price = SPELLINGS[spelling] && amountOf(candidate, SPELLINGS[spelling]);
      if (!price || candidate.source !== kind) return [];
      const { text, before, after, roles } = candidate;
      const currencies = currenciesOf(candidate);
      const isStated = typedCurrency && (currencies.length === 0 || (/\p{L}/u.test(typed) && currencies.includes(typedCurrency)));
      const choice: PriceChoice = {
        ...{ id: `${kind} ${index} ${spelling}`, source: kind, price, currencies, text, before, after },
        currency: isStated ? typedCurrency : currencyFor(candidate, rule, product),
        isStruck: roles.includes('struck'),
        isOtherProduct: roles.includes('other') && !source.productUrl,
        isChosen: false,
      };
      return { choice, doubt: doubtAbout(candidate, headingAt) + Math.min(rank, 1) * 4 + rank / 2 + spelling / 4 };
    }),
  );
  const distinct = new Map<string, PriceChoice>();
  for (const { choice } of found.sort((a, b) => a.doubt - b.doubt)) {
    const key = [choice.source, choice.text, choice.before, choice.after, choice.isStruck].join('\n');
    if (!distinct.has(key)) distinct.set(key, choice);
  }
  const all = [...distinct.values()];
  const chosen = all.find(({ price }) => Number(price) === Number(product?.price));
  if (chosen) chosen.isChosen = true;
  const choices = (chosen && !isTyped ? [chosen, ...all.filter((one) => one !== chosen)] : all).slice(0, MAX_CHOICES);
  return { name, choices, whyNone: choices.length > 0 ? undefined : whyNone(typed.trim()) };
}

/** `1.299` may be meant either way. */
function amountsTyped(typed: string): number[] {
  const amounts = ([',', '.'] as const).map((decimal) => Number(readPrice(typed, null, decimal)?.amount));
  return amounts.filter((amount) => amount > 0);
}

const whyNone = (typed: string) =>
  typed
    ? `${typed} is nowhere on the page as Larder got it: not in its text, its attributes, its markup or its scripts' data. The shop may add it with a script, show it only to those who are signed in or in your country, or have changed it since. Try a provider that runs scripts, or the bookmarklet.`
    : 'The page shows no amount of money. Type the price that you see, and Larder looks for it in the rest of the page.';

/** `currency` is set if the user has settled it. */
export function pickPrice(
  source: PageSource,
  rule: SiteRule | undefined,
  choice: PriceChoice,
  currency?: string,
): PickedPrice {
  const { page, product, listing, cardOf, whole, scope: listed } = open(source, rule);
  const [, index, spelling] = choice.id.split(' ').map(Number);
  const picked = listed(choice.source)[index ?? -1];
  if (!picked) throw new LarderError('This price is not on the page.');
  const card = productFinder(page, listing)(picked);
  const scope = card ? cardOf(card) : whole;
  const address = addressOf(card?.url ?? page.url);
  const isWrong = ({ amount }: Candidate) => Number(amount) !== Number(choice.price);
  const settings = {
    ...SPELLINGS[spelling ?? 0],
    ...(card && { isForCards: true }),
    ...(scope('markup').some(isWrong) && { isMarkupWrong: true }),
  };

  const known = rule?.locators ?? [];
  const priceBy = (locator: PriceLocator) =>
    Boolean(locator.isForCards) === Boolean(card) ? hitOf(scope, locator)?.price : undefined;
  const fitting = known.find((locator) => Number(priceBy(locator)) === Number(choice.price));
  const others = known
    .filter((locator) => locator !== fitting)
    .map((locator) => ({ ...locator, pages: locator.pages.filter((one) => one !== address) }))
    // One that was picked only here, and gives another price here, is a mistake that the user is putting right.
    .filter((locator) => locator.pages.length > 0 || priceBy(locator) === undefined);
  const locator = fitting ? { ...fitting, ...(settings.isMarkupWrong && { isMarkupWrong: true }) } : locatorFor(picked, scope(choice.source), settings);
  const pages = [...new Set([...locator.pages, address])].slice(-MAX_PAGES);
  const code = currency ?? choice.currency;
  const isSettled = currency !== undefined || code !== currencyFor(picked, rule, product);
  const settled = isSettled ? code : rule?.currency;
  return {
    site: siteOf(page.url),
    rule: { locators: [...others, { ...locator, pages }].slice(-MAX_LOCATORS), ...(settled && { currency: settled }) },
    price: choice.price,
    currency: code,
  };
}
