import { readStock } from '../../clean/stock.ts';
import { cleanUrl } from '../../clean/url.ts';
import { gtinOf } from '../../offers/gtin.ts';
import type { Page } from '../page.ts';
import { Amounts } from './amounts.ts';
import { merged, type Product } from './product.ts';
import type { Thing } from './thing.ts';

const GTINS = ['gtin', 'gtin13', 'gtin14', 'gtin12', 'gtin8', 'isbn'];
const REGULAR = /strikethrough|list|msrp|srp|regular/i;
const SECOND_HAND = /used|refurbished|damaged/i;
const CHARGE = /^(?:delivery|payment)chargespecification$/;
const CONDITIONS = ['validformembertier', 'billingduration', 'pricecomponenttype'];

/** Turns the items of one page into flat products. */
export class ProductReader {
  readonly #amounts: Amounts;
  readonly #address: string | undefined;
  /** Many items can refer to one, and items can refer to each other. */
  readonly #offers = new Map<Thing, Product>();
  readonly #products = new Map<Thing, Product>();

  constructor(readonly page: Page) {
    this.#amounts = new Amounts(page);
    this.#address = cleanUrl(page.url);
  }

  /** A group of variants reads as the variant that the page is for, or else as its first. */
  read(thing: Thing): Product {
    const group = this.#product(thing);
    const variants = thing.things('hasvariant').map((variant) => this.#product(variant));
    const variant = this.#choose(variants);
    if (!variant) return group;
    if (this.#isHere(variant) && variant.price) return merged([variant, group]);
    return merged([group, variant]);
  }

  #product(thing: Thing): Product {
    return once(this.#products, thing, () => {
      const offer = this.#offer(thing);
      const product = {
        name: thing.text('name'),
        url: this.#isHere(offer) ? offer.url : this.page.resolve(thing.text('url')),
        sku: thing.text('sku'),
        brand: thing.label('brand'),
        gtin: gtinIn(thing),
      };
      return merged([product, offer, { sku: thing.text('productid')?.replace(/^sku:/, '') }]);
    });
  }

  /** The terms of sale of a product, of an offer, or of a set of offers. */
  #offer(thing: Thing, depth = 0): Product {
    return once(this.#offers, thing, () => {
      const offers = depth < 2 ? thing.things('offers') : [];
      const unused = offers.filter((offer) => !SECOND_HAND.test(offer.member('itemcondition') ?? ''));
      const inner = this.#choose(
        (unused.length > 0 ? unused : offers).map((one) => this.#offer(one, depth + 1)),
      );
      const own = {
        ...this.#prices(thing),
        url: this.page.resolve(thing.text('url')),
        sku: thing.text('sku'),
        gtin: gtinIn(thing),
        in_stock: readStock(thing.member('availability')) ?? undefined,
      };
      const currency = inner?.currency ?? own.currency;
      return merged([{ category: thing.label('category') }, { ...inner, currency }, own]);
    });
  }

  /** Taking the cheapest, or the first in stock, would make a price change of every size that sells out. */
  #choose(options: readonly Product[]): Product | undefined {
    const priced = options.filter(({ price }) => price);
    const here = priced.filter((option) => this.#isHere(option));
    const pool = [here, priced, options].find(({ length }) => length > 0) ?? [];
    const [first] = pool;
    const canBeBought = pool.some(({ price, in_stock }) => in_stock && price === first?.price);
    return canBeBought ? { ...first, in_stock: true } : first;
  }

  #prices(offer: Thing): Product {
    const specifications = offer.things('pricespecification').filter(isForEveryone);
    const isRegular = (one: Thing) => REGULAR.test(one.member('pricetype') ?? '');
    const current = specifications.filter((one) => !isRegular(one));
    // Some shops put an object, and not a number, where the price goes.
    const nested = offer.things('price', 'lowprice').map((one) => one.things('sales')[0] ?? one);
    const stated = this.#amounts.currencyIn(offer.text('pricecurrency', 'currency'));
    const first = (things: Thing[]) =>
      things.map((one) => this.#money(one, stated)).find(({ price }) => price);

    const regular = first(specifications.filter(isRegular));
    const byThePiece = current.filter((one) => !one.has('referencequantity'));
    const { price, currency = stated } = first([offer, ...nested, ...byThePiece, ...current]) ?? {};
    const before = regular?.price ?? this.#amounts.read(offer.text('listprice'), currency);
    return { price, currency, regular_price: Number(before) > Number(price) ? before : undefined };
  }

  #money(thing: Thing, inherited: string | undefined): Product {
    const text = thing.text('price', 'lowprice', 'value');
    const stated = this.#amounts.currencyIn(thing.text('pricecurrency', 'currency'));
    const currency = stated ?? inherited ?? this.#amounts.currencyIn(text);
    return { price: this.#amounts.read(text, currency), currency };
  }

  #isHere({ url }: Product): boolean {
    return url !== undefined && cleanUrl(url) === this.#address;
  }
}

/** Not a delivery charge, an instalment, a member's price or a price for buying in bulk. */
function isForEveryone(specification: Thing): boolean {
  const least = Number(specification.things('eligiblequantity')[0]?.text('minvalue', 'value') ?? 1);
  return !specification.is(CHARGE) && !specification.has(...CONDITIONS) && !(least > 1);
}

function gtinIn(thing: Thing): string | undefined {
  return GTINS.map((name) => thing.text(name)).find((code) => gtinOf(code));
}

function once(known: Map<Thing, Product>, thing: Thing, read: () => Product): Product {
  const product = known.get(thing) ?? read();
  known.set(thing, product);
  return product;
}
