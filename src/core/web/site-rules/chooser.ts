import { currencyIn } from '../../clean/currency.ts';
import { readPrice } from '../../clean/money.ts';
import { LarderError } from '../../errors.ts';
import type { Product } from '../markup/product.ts';
import type { Page } from '../page.ts';
import { layoutOf } from '../product/layout.ts';
import { rankedPrices } from '../product/ranking.ts';
import { readProducts } from '../read-products.ts';
import { ownerFinder } from './amount-owners.ts';
import { cardScopes, currencyFor, hitOf, type Scope, wholePage } from './apply.ts';
import { amountOf, type Candidate, currenciesOf, isPlain, type Spelling } from './candidates.ts';
import type { PageInQuestion, PickedPrice, PriceChoice, PriceChoices } from './choice.ts';
import { locatorFor } from './derive.ts';
import { isAboutPrice, namesIt } from './features.ts';
import { shownAsOld } from './locate.ts';
import { addressOf, MAX_LOCATORS, MAX_PAGES, type PriceLocator, type SiteRule, siteOf } from './rule.ts';
import { wordsAround } from './words-around.ts';

/** What each kind of amount scores, on the scale of `rankedPrices`. */
const SCORES = { text: -8, markup: 0.5, attribute: -0.2, number: -0.4, script: -0.6 };
const SHOWN = ['text', 'markup'] as const;
const ALL = [...SHOWN, 'attribute', 'number', 'script'] as const;
const SPELLINGS: Spelling[] = [{}, { decimal: ',' }, { decimal: '.' }, { isInCents: true }];
const MAX_CHOICES = 200;

/** Lists the amounts on a page, or in one card of a listing, and adds the user's choice to the site's rule. */
export class PriceChooser {
  readonly #product: Product | undefined;
  readonly #listing: Product[];
  readonly #whole: Scope;
  readonly #cardOf: (product: Product) => Scope;
  readonly #scope: Scope;

  constructor(
    private readonly page: Page,
    private readonly rule?: SiteRule,
    { time, productUrl }: Pick<PageInQuestion, 'time' | 'productUrl'> = {},
  ) {
    const context = { time, siteRules: new Map(rule ? [[siteOf(page.url), rule]] : []) };
    const { products, isListing } = readProducts(page, context);
    this.#listing = isListing ? products : [];
    const listed = this.#listing.find(
      ({ url }) => url && productUrl && addressOf(url) === addressOf(productUrl),
    );
    this.#product = isListing ? listed : products[0];
    this.#whole = wholePage(page, context);
    this.#cardOf = cardScopes(page, products);
    this.#scope = listed ? this.#cardOf(listed) : this.#whole;
  }

  /** With `typed`, only the amounts that equal it, wherever they are. */
  list(typed = ''): PriceChoices {
    const landmarks = layoutOf(this.page);
    const name = this.#product?.name ?? landmarks.title?.name;
    const isTyped = typed.trim() !== '';
    const wanted = amountsTyped(typed);
    if (isTyped && wanted.length === 0)
      return { name, choices: [], whyNone: 'Type one amount, such as 12.50 or 1.299,00.' };

    const scores = new Map(rankedPrices(landmarks).map(({ start, score }) => [start, score]));
    const scoreOf = (one: Candidate) => {
      const isCalledPrice = one.near.some(isAboutPrice);
      const byKind = SCORES[one.source] + Number(isCalledPrice) / 4 - 5 * Number(!isPlain(one));
      const score = (one.source === 'text' ? scores.get(one.span?.start ?? -1) : undefined) ?? byKind;
      return one.roles.includes('other') ? score - 10 : score;
    };
    const found = (isTyped ? ALL : SHOWN).flatMap((source) =>
      this.#scope(source).flatMap((candidate, index) => {
        // A page that shows 1299 does not mean 12.99.
        const prices = SPELLINGS.slice(0, candidate.span ? -1 : undefined).map((one) =>
          amountOf(candidate, one),
        );
        const spelling = prices.findIndex((price) => !isTyped || wanted.includes(Number(price)));
        const price = prices[spelling];
        if (!price || candidate.source !== source) return [];
        const choice = this.#choiceOf(candidate, `${index} ${spelling} ${source}`, price, typed);
        return { choice, score: scoreOf(candidate) - spelling / 10 };
      }),
    );
    const choices = withoutRepeats(found.sort((a, b) => b.score - a.score).map(({ choice }) => choice));
    const at = choices.findIndex(({ price }) => Number(price) === Number(this.#product?.price));
    if (at >= 0) choices.unshift(...choices.splice(at, 1).map((one) => ({ ...one, isChosen: true })));
    return {
      name,
      choices: choices.slice(0, MAX_CHOICES),
      whyNone: choices[0] ? undefined : whyNone(typed.trim()),
    };
  }

  #choiceOf(candidate: Candidate, id: string, price: string, typed: string): PriceChoice {
    const { source, text, roles } = candidate;
    const currencies = currenciesOf(candidate);
    const usual = currencyFor(candidate, this.rule, this.#product);
    const stated = currencyIn(typed, usual);
    const currency = stated && (currencies.length === 0 || currencies.includes(stated)) ? stated : usual;
    const isOtherProduct = roles.includes('other') && this.#listing.length === 0;
    const marks = { isStruck: roles.includes('struck'), isOtherProduct, isChosen: false };
    const words = { text, ...wordsAround(candidate, this.page) };
    return { id, source, price, currency, currencies, ...words, ...marks };
  }

  /** `settled` is the currency, if the user has chosen one. */
  pick(choice: PriceChoice, settled?: string): PickedPrice {
    const { page, rule } = this;
    const [index = -1, spelling = 0] = choice.id.split(' ').map(Number);
    const picked = this.#scope(choice.source)[index];
    if (!picked) throw new LarderError('This price is not on the page.');
    const card = ownerFinder(page, this.#listing)(picked);
    const scope = card ? this.#cardOf(card) : this.#whole;
    const address = addressOf(card?.url ?? page.url);
    const isPicked = (price: string | undefined) => Number(price) === Number(choice.price);
    const priceBy = (locator: PriceLocator) =>
      Boolean(locator.isForCards) === Boolean(card) ? hitOf(scope, locator)?.price : undefined;

    const known = rule?.locators ?? [];
    const fitting = known.find((locator) => isPicked(priceBy(locator)));
    const others = known
      .filter((locator) => locator !== fitting)
      .map((locator) => ({ ...locator, pages: locator.pages.filter((one) => one !== address) }))
      // One that was picked only here, and gives another price here, is the mistake that the user is putting right.
      .filter((locator) => locator.pages.length > 0 || priceBy(locator) === undefined);
    const isShownAsOld = !picked.span && shownAsOld(choice.price, scope('text')).length > 0;
    const locator =
      fitting ??
      locatorFor(sturdiestCopyOf(picked, scope(choice.source)), scope(choice.source), {
        ...SPELLINGS[spelling],
        ...(card && { isForCards: true }),
        ...(isShownAsOld && { roles: [...picked.roles, 'struck'] }),
      });
    if (!isPicked(priceBy(locator)))
      throw new LarderError('Nothing tells this amount from the others. Choose another place that has it.');
    const isOnlyPrice = () =>
      !scope('text').some((one) => isPlain(one) && !isPicked(one.amount)) &&
      !readProducts(page).products.some(({ price }) => price && !(fitting && isPicked(price)));
    const fillsGap = !card && (!fitting || fitting.fillsGap) && (choice.isChosen || isOnlyPrice());
    const { fillsGap: _, ...rest } = locator;
    const confirmed = {
      ...rest,
      ...(fillsGap && { fillsGap }),
      ...(scope('markup').some(({ amount }) => !isPicked(amount)) && { isMarkupWrong: true }),
      pages: [...new Set([...locator.pages, address])].slice(-MAX_PAGES),
    };
    const currency = settled ?? choice.currency;
    const usual = currencyFor(picked, rule, this.#product);
    const forSite = settled || currency !== usual ? currency : rule?.currency;
    const locators = [...others, confirmed].slice(-MAX_LOCATORS);
    return {
      site: siteOf(page.url),
      rule: { locators, ...(forSite && { currency: forSite }) },
      price: choice.price,
      currency,
      formerCurrency: currency === usual ? undefined : usual,
    };
  }
}

/** An amount that only its place tells apart is often a repeat of one that has a name. */
function sturdiestCopyOf(picked: Candidate, all: readonly Candidate[]): Candidate {
  const isNamedCopy = (one: Candidate) =>
    one.amount === picked.amount && isPlain(one) && !one.before && one.near.some(isAboutPrice);
  return (!namesIt(picked.near) && all.find(isNamedCopy)) || picked;
}

/** Pages repeat their price in bars and pop-ups. A repeat is listed only if it has a label of its own. */
function withoutRepeats(choices: readonly PriceChoice[]): PriceChoice[] {
  const seen = new Set<string>();
  return choices.filter(({ source, price, isStruck, before }) => {
    const amount = `${source} ${Number(price)} ${isStruck} `;
    const labelled = amount + before.toLowerCase().replace(/\P{L}/gu, '');
    return !seen.has(labelled) && seen.add(labelled).add(amount);
  });
}

/** `1.299` may be meant either way. */
function amountsTyped(typed: string): number[] {
  const amounts = ([',', '.'] as const).map((decimal) => Number(readPrice(typed, null, decimal)?.amount));
  return amounts.filter((amount) => amount > 0);
}

const whyNone = (typed: string) =>
  typed
    ? `${typed} is nowhere on the page as Larder got it: not in its text, its attributes, its markup or its scripts' data. The shop may add it with a script, show it only to those who are signed in or in your country, or have changed it since. Try the bookmarklet, or a provider that runs scripts.`
    : 'The page shows no amount of money. Type the price that you see, and Larder looks for it in the rest of the page.';
