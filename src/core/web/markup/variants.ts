import { canonicalUrl } from '../../clean/canonical-url.ts';
import { cleanUrl } from '../../clean/url.ts';
import type { Product } from './product.ts';

/** What is known of the variant that a page was asked for. */
export interface WantedVariant {
  /** The address before any redirect. */
  url?: string;
  /** Each `variant` that the page gave before. */
  followed?: readonly string[];
  /** What its item is known by, which may be a variant's SKU. */
  codes?: readonly string[];
  /** Its item's last price. */
  price?: number;
}

const NAMES_A_VARIANT = /^(?:variant|variation|sku|size|colou?r|attribute_)/;
const COUNTS = /^(?:page|p|limit|per_?page|count|offset|start|n|qty|min|max)\w*=\d+$/;
/** A shorter code could be any part of an address, such as a page number. */
const SHORTEST_CODE = 3;

/** Chooses among a product's variants or offers, so that a page stays the same item whatever their order. */
export class VariantChooser {
  readonly #address: Address;

  constructor(
    private readonly pageUrl: string,
    private readonly wanted: WantedVariant,
  ) {
    this.#address = addressOf(wanted.url ?? pageUrl);
  }

  /** Taking the cheapest, or the first in stock, would make a price change of every size that sells out. */
  choose(options: readonly Product[]): Product | undefined {
    const { followed = [], codes = [], price } = this.wanted;
    const idOf = this.#idReader(options);
    const named = this.named(options);
    const pools = [
      named,
      ...[followed, codes].map((ids) => options.filter((option) => ids.includes(idOf(option) ?? ''))),
      options.filter((option) => this.#isHere(option) && option.price),
      options.filter((option) => idOf(option) && Number(option.price) === price),
      options.filter((option) => option.price),
      options,
    ];
    const pool = pools.find(({ length }) => length > 0) ?? [];
    const first = pool.find((option) => option.price) ?? pool[0];
    if (!first) return undefined;
    const id = idOf(first);
    // Unless one size is asked for, the product can be had at this price while any size can.
    const alike = (named.length > 0 ? named : options).filter((option) => option.price === first.price);
    return {
      ...first,
      ...(alike.some(({ in_stock }) => in_stock) && { in_stock: true }),
      ...(id && (options.length > 1 || followed.includes(id)) && { variant: id }),
      ...((named.length > 0 || this.#isHere(first)) && { url: this.pageUrl }),
      ...(named.length === 0 && this.#namesNoneOf(options) && { is_other_variant: true }),
    };
  }

  /** The options that the address names: by the parameters or the path that tell them apart, or by a code. */
  named(options: readonly Product[]): Product[] {
    const addresses = options.map(({ url }) => addressOf(url ?? ''));
    const counts = new Map<string, number>();
    for (const part of addresses.flatMap(({ path, pairs }) => [path, ...pairs]))
      counts.set(part, (counts.get(part) ?? 0) + 1);
    const isTelling = (part: string) => counts.get(part) !== options.length || NAMES_A_VARIANT.test(part);
    const hasCodes = new Set(options.map(({ sku, gtin }) => sku ?? gtin)).size > 1;
    const scores = options.map(({ sku, gtin }, index) => {
      const { path = '', pairs = new Set<string>() } = addresses[index] ?? {};
      const telling = [...pairs].filter(isTelling);
      const byQuery = telling.every((pair) => this.#address.pairs.has(pair)) ? telling.length : 0;
      const byPath = path === this.#address.path && counts.get(path) === 1 && options.length > 1;
      const byCode = hasCodes ? Math.max(this.#lengthNamed(sku), this.#lengthNamed(gtin)) : 0;
      return 1000 * byQuery + 2 * byCode + Number(byPath && telling.length === 0);
    });
    const best = scores.reduce((most, score) => Math.max(most, score), 1);
    return options.filter((_, index) => scores[index] === best);
  }

  /** The longest counts, since one SKU may begin with another. */
  #lengthNamed(given: string | undefined): number {
    const code = given?.toLowerCase() ?? '';
    const { pairs, path } = this.#address;
    const isLong = code.length >= SHORTEST_CODE;
    const isInQuery = [...pairs].some(
      (pair) => pair.endsWith(`=${code}`) && (NAMES_A_VARIANT.test(pair) || (isLong && !COUNTS.test(pair))),
    );
    const words = (text: string) => `-${text.replace(/[^\p{L}\p{N}]+/gu, '-')}-`;
    return isInQuery || (isLong && words(path).includes(words(code))) ? code.length : 0;
  }

  #namesNoneOf(options: readonly Product[]): boolean {
    const namesIn = ({ pairs }: Address) => [...pairs].map((pair) => pair.split('=', 1).join());
    const asked = namesIn(this.#address).filter((name) => NAMES_A_VARIANT.test(name));
    return options.every(({ url }) => {
      const own = addressOf(url ?? '');
      const differs = (pair: string) => !this.#address.pairs.has(pair);
      return [...own.pairs].some((pair) => differs(pair) && asked.includes(pair.split('=', 1).join()));
    });
  }

  /** Whether an address is this page's, or one that this page's continues, whatever the parameters. */
  isOnPage(url: string): boolean {
    return `${this.#address.path}/`.startsWith(`${addressOf(url).path}/`);
  }

  /** Reads the first property that tells the options apart. Several sellers' offers of one thing have none. */
  #idReader(options: readonly Product[]): (option: Product) => string | undefined {
    const tellsApart = (key: 'sku' | 'gtin' | 'url' | 'name') =>
      new Set(options.flatMap((option) => option[key] ?? [])).size >= Math.min(2, options.length);
    const namesVariants = options.every(({ url = '' }) =>
      [...addressOf(url).pairs].some((pair) => NAMES_A_VARIANT.test(pair)),
    );
    const key = (['sku', 'gtin', 'url', 'name'] as const).find(
      (one) => tellsApart(one) && (one !== 'url' || namesVariants),
    );
    return (option) => key && option[key];
  }

  #isHere({ url }: Product): boolean {
    return url !== undefined && cleanUrl(url) === cleanUrl(this.pageUrl);
  }
}

/** In lower case. A pair is `name=value`, from the query or the anchor. */
interface Address {
  path: string;
  pairs: Set<string>;
}

function addressOf(url: string): Address {
  if (!URL.canParse(url)) return { path: '', pairs: new Set() };
  const { searchParams, hash } = new URL(cleanUrl(url) ?? url);
  const pairs = [...searchParams, ...new URLSearchParams(hash.slice(1))].filter(([, value]) => value);
  return {
    path: new URL(canonicalUrl(cleanUrl(url) ?? url)).pathname.toLowerCase(),
    pairs: new Set(pairs.map((pair) => pair.join('=').toLowerCase())),
  };
}
