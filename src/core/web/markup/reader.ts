import { readStock } from '../../clean/stock.ts';
import { gtinOf } from '../../offers/gtin.ts';
import type { Page } from '../page.ts';
import { Amounts } from './amounts.ts';
import { merged, type Product } from './product.ts';
import { isForEveryone, isValidAt } from './terms.ts';
import type { Thing } from './thing.ts';
import type { VariantChooser } from './variants.ts';

const GTINS = ['gtin', 'gtin13', 'gtin14', 'gtin12', 'gtin8', 'isbn'];
const BEFORE_A_SALE = /strikethrough|list|msrp|srp|regular/i;
const SECOND_HAND = /used|refurbished|damaged/i;

/** Turns the items of one page into flat products. */
export class ProductReader {
  readonly #amounts: Amounts;
  /** Many items can refer to one, and items can refer to each other. */
  readonly #offers = new Map<Thing, Product>();
  readonly #products = new Map<Thing, Product>();

  /** `time` is when the page was fetched. Without it, no offer has expired. */
  constructor(
    readonly page: Page,
    private readonly variants: VariantChooser,
    private readonly time: number | undefined,
  ) {
    this.#amounts = new Amounts(page);
  }

  /** A group of variants reads as one of them. */
  read(thing: Thing): Product {
    const group = this.#product(thing);
    const variant = this.variants.choose(thing.things('hasvariant').map((one) => this.#variant(one)));
    if (!variant) return group;
    // A sold-out variant may have no price, and the group's is then that of another.
    const shared =
      variant.in_stock === false ? { ...group, price: undefined, regular_price: undefined } : group;
    const isNamed = variant.url === this.page.url && variant.url !== group.url;
    const naming = isNamed ? {} : { name: group.name, url: group.url };
    return merged([naming, variant, shared]);
  }

  /** Its own address may be the group's, and only its offer's tell it from the others. */
  #variant(thing: Thing): Product {
    const [product, { url }] = [this.#product(thing), this.#offer(thing)];
    return { ...product, url: url?.includes('?') ? url : product.url, is_other_variant: undefined };
  }

  #product(thing: Thing): Product {
    return once(this.#products, thing, () => {
      const offer = this.#offer(thing);
      const product = {
        name: thing.text('name'),
        url: offer.url === this.page.url ? offer.url : this.page.resolve(thing.text('url')),
        sku: thing.text('sku'),
        brand: thing.label('brand'),
        gtin: gtinIn(thing),
      };
      // Where each offer is a variant, the product's own codes are those of the first.
      const codes = offer.variant ? { sku: offer.sku, gtin: offer.gtin } : {};
      return merged([codes, product, offer, { sku: thing.text('productid')?.replace(/^sku:/, '') }]);
    });
  }

  /** The terms of sale of a product, of an offer, or of a set of offers. */
  #offer(thing: Thing, depth = 0): Product {
    return once(this.#offers, thing, () => {
      const offers = depth < 2 ? thing.things('offers', 'offerdetails') : [];
      const read = (one: Thing) => ({ ...this.#offer(one, depth + 1), name: one.text('name') });
      const isNew = (one: Thing) => !SECOND_HAND.test(one.member('itemcondition') ?? '');
      const options = preferring(offers.filter(isForEveryone), isNew);
      const { name: _, ...inner } = this.variants.choose(this.#byValidity(options).map(read)) ?? {};
      const own = {
        ...(offers.length === 0 || options.length > 0 ? this.#prices(thing) : {}),
        url: this.page.resolve(thing.text('url')),
        sku: thing.text('sku'),
        gtin: gtinIn(thing),
        in_stock: readStock(thing.member('availability')) ?? undefined,
      };
      const currency = inner.currency ?? own.currency;
      return merged([{ category: thing.label('category') }, { ...inner, currency }, own]);
    });
  }

  /** An expired offer gives way to a valid one for the same variant. */
  #byValidity(offers: readonly Thing[]): Thing[] {
    const codeOf = (offer: Thing) => offer.text('sku') ?? gtinIn(offer);
    const isValid = (offer: Thing) => isValidAt(offer, this.time);
    const codes = new Set(offers.filter(isValid).map(codeOf));
    return offers.filter((offer) => isValid(offer) || !codes.has(codeOf(offer)));
  }

  #prices(offer: Thing): Product {
    const specifications = offer.things('pricespecification').filter(isForEveryone);
    const typeOf = (one: Thing) => one.member('pricetype') ?? '';
    const current = specifications.filter((one) => !BEFORE_A_SALE.test(typeOf(one)));
    const regular = specifications.filter((one) => /regular/i.test(typeOf(one)));
    // Some shops put an object, and not a number, where the price goes.
    const nested = offer.things('price', 'lowprice').map((one) => one.things('sales')[0] ?? one);
    const stated = this.#amounts.currencyIn(offer.text('pricecurrency', 'currency'));
    const first = (things: Thing[]) =>
      things.map((one) => this.#money(one, stated)).find(({ price }) => price);

    const byThePiece = current.filter((one) => !one.has('referencequantity'));
    const candidates = [offer, ...nested, ...byThePiece, ...regular, ...current];
    const isValid = (one: Thing) => isValidAt(one, this.time);
    const { price, currency = stated } =
      first(candidates.filter(isValid)) ??
      first(candidates.filter((one) => this.#outlivesItsDate(one, first([one])))) ??
      {};
    const before =
      first(specifications.filter((one) => !current.includes(one)))?.price ??
      this.#amounts.read(offer.text('listprice'), currency);
    return { price, currency, regular_price: Number(before) > Number(price) ? before : undefined };
  }

  /**
   * Many shops put a fixed date in `priceValidUntil`, only because search engines ask for one. So a price that is out
   * of date still counts if the page prints it, or prints nothing to contradict such a date.
   */
  #outlivesItsDate(terms: Thing, { price }: Product = {}): boolean {
    return this.#amounts.isPrinted(Number(price)) ?? !terms.has('validthrough', 'validfrom');
  }

  #money(thing: Thing, inherited: string | undefined): Product {
    const text = thing.text('price', 'lowprice', 'value');
    const stated = this.#amounts.currencyIn(thing.text('pricecurrency', 'currency'));
    const currency = stated ?? inherited ?? this.#amounts.currencyIn(text);
    return { price: this.#amounts.read(text, currency), currency };
  }
}

/** Those that pass, or all of them if none does. */
function preferring(things: Thing[], passes: (thing: Thing) => boolean): Thing[] {
  return things.some(passes) ? things.filter(passes) : things;
}

function gtinIn(thing: Thing): string | undefined {
  return GTINS.map((name) => thing.text(name)).find((code) => gtinOf(code));
}

function once(known: Map<Thing, Product>, thing: Thing, read: () => Product): Product {
  const product = known.get(thing) ?? read();
  known.set(thing, product);
  return product;
}
