import { cleanUrl } from '../../clean/url.ts';
import { fold } from '../../clean/words.ts';
import { gtinOf } from '../../offers/gtin.ts';
import type { Page } from '../page.ts';
import { visibleText } from '../visible-text.ts';
import { jsonLdOn } from './json-ld.ts';
import { mentionsIn } from './mentions.ts';
import { microdataOn } from './microdata.ts';
import { openGraphOn } from './open-graph.ts';
import { merged, type Product } from './product.ts';
import { ProductReader } from './reader.ts';

const MAX_HEADINGS = 20;

interface Candidate {
  product: Product;
  isListed: boolean;
  isMain: boolean;
}

/** What a page says that it is about. */
interface Subject {
  address: string | undefined;
  /** Its own, its canonical one and its OpenGraph one. */
  addresses: Set<string | undefined>;
  headings: string[];
}

const addressOf = ({ url }: Product) => url && cleanUrl(url);
const nameOf = ({ name = '' }: Product) => fold(name);

/** A product page's one product, or all those of a listing. */
export function productsOn(page: Page): Product[] {
  const reader = new ProductReader(page);
  const tagged = reader.read(openGraphOn(page));
  const subject = subjectOf(page, tagged);
  const syntaxes = [jsonLdOn(page), microdataOn(page)].map((things) =>
    mentionsIn(things)
      .map(({ thing, ...role }) => ({ product: reader.read(thing), ...role }))
      .filter(({ product }) => product.name ?? product.price),
  );
  const candidates = syntaxes.flat();
  const accounts = syntaxes.flatMap((some) => mainAmong(some, subject) ?? []);
  const [main] = accounts;
  if (main) return [merged([...accounts, tagged].filter((account) => !differ(main, account)))];

  const products = distinct(candidates.map(({ product }) => product));
  // Listings carry OpenGraph tags too, but with no terms of sale.
  if (tagged.price) return [tagged];
  return products.length === 0 && tagged.in_stock !== undefined ? [tagged] : products;
}

function subjectOf(page: Page, tagged: Product): Subject {
  const canonical = page.resolve(page.select('link[rel=canonical]')[0]?.attribs.href);
  const headings = page.select('h1').slice(0, MAX_HEADINGS).map(visibleText);
  return {
    address: cleanUrl(page.url),
    addresses: new Set([page.url, canonical, tagged.url].flatMap((url) => (url ? cleanUrl(url) : []))),
    headings: [...headings, tagged.name ?? ''].filter(Boolean).map(fold),
  };
}

/** The product that has the best claim to the page, if any one has. */
function mainAmong(candidates: readonly Candidate[], subject: Subject): Product | undefined {
  const claims = candidates.map((candidate) => claimOf(candidate, subject));
  const best = claims.reduce((most, claim) => Math.max(most, claim), 1);
  const leaders = candidates.filter((_, at) => claims[at] === best).map(({ product }) => product);
  const [leader] = leaders;
  if (!leader || new Set(leaders.map(nameOf).filter(Boolean)).size > 1) return undefined;
  // A review widget, say, describes the same product again, and may be the one to give its address.
  const isTwin = (product: Product) => nameOf(product) === name && !differ(leader, product);
  const name = nameOf(leader);
  const twins = candidates.filter(({ product, isListed }) => !isListed && isTwin(product));
  return merged([...leaders.filter((one) => !differ(leader, one)), ...twins.map(({ product }) => product)]);
}

/** Zero for a product that belongs to another page. Each kind of evidence outweighs all the weaker kinds. */
function claimOf({ product, isListed, isMain }: Candidate, subject: Subject): number {
  const [address, name] = [addressOf(product), nameOf(product)];
  const evidence = [
    isMain,
    address === subject.address,
    subject.addresses.has(address),
    !isListed && subject.headings.includes(name),
    !isListed &&
      subject.headings.some((heading) => name.length > heading.length / 2 && heading.includes(name)),
    !isListed && !address,
  ];
  return evidence.reduce((claim, holds) => claim * 2 + Number(holds), 0);
}

function differ(a: Product, b: Product): boolean {
  const [first, second] = [gtinOf(a.gtin), gtinOf(b.gtin)];
  return first !== null && second !== null && first !== second;
}

/** A listing may give a product twice, or in two syntaxes, with its address in only one. */
function distinct(products: readonly Product[]): Product[] {
  const groups: Product[][] = [];
  const byKey = new Map<string, Product[]>();
  for (const product of products) {
    const keys = [addressOf(product), product.sku, nameOf(product)].flatMap((key, kind) =>
      key ? `${kind}${key}` : [],
    );
    const known = keys.map((key) => byKey.get(key)).find((group) => group?.[0] && areOne(group[0], product));
    const group = known ?? [];
    if (!known) groups.push(group);
    group.push(product);
    for (const key of keys) byKey.set(key, group);
  }
  return groups.map(merged);
}

function areOne(a: Product, b: Product): boolean {
  if (a.sku && b.sku) return a.sku === b.sku;
  if (a.url && b.url) return addressOf(a) === addressOf(b) && (nameOf(a) === nameOf(b) || !a.name || !b.name);
  return !a.price || !b.price || Number(a.price) === Number(b.price);
}
