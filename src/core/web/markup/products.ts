import { cleanUrl } from '../../clean/url.ts';
import { foldCase } from '../../clean/words.ts';
import { gtinOf } from '../../offers/gtin.ts';
import type { Page } from '../page.ts';
import type { SiteRules } from '../site-rules/rule.ts';
import { visibleText } from '../visible-text.ts';
import { jsonLdOn } from './json-ld.ts';
import { mentionsIn } from './mentions.ts';
import { microdataOn } from './microdata.ts';
import { openGraphOn } from './open-graph.ts';
import { merged, type Product } from './product.ts';
import { ProductReader } from './reader.ts';
import { VariantChooser, type WantedVariant } from './variants.ts';

const MAX_HEADINGS = 20;
/** The score of a product whose only evidence is that it has no rival and no other page. */
const BY_DEFAULT = 1;

interface Candidate {
  product: Product;
  isListed: boolean;
  isMain: boolean;
}

interface Claimant {
  product: Product;
  claim: number;
}

/** What a page says that it is about. */
interface PageTopic {
  address: string | undefined;
  /** Its own, its canonical one and its OpenGraph one. */
  addresses: Set<string | undefined>;
  headings: string[];
  isProduct: boolean;
}

const addressOf = ({ url }: Product) => url && cleanUrl(url);
const nameOf = ({ name = '' }: Product) => foldCase(name);

/** What is known of the request that a page answers. */
export interface PageContext {
  /** When it was fetched. */
  time?: number;
  variant?: WantedVariant;
  siteRules?: SiteRules;
}

/** A product page's one product, or all those of a listing. */
export function productsOn(page: Page, { time, variant = {} }: PageContext = {}): Product[] {
  const variants = new VariantChooser(page.url, variant);
  const reader = new ProductReader(page, variants, time);
  const tagged = reader.read(openGraphOn(page));
  const topic = topicOf(page, tagged);
  const syntaxes = [jsonLdOn(page), microdataOn(page)].map((things) =>
    mentionsIn(things)
      .map(({ thing, ...role }) => ({ product: reader.read(thing), ...role }))
      .filter(({ product }) => product.name ?? product.price),
  );
  const claimants = syntaxes.flatMap((candidates) => mainAmong(candidates, topic, variants) ?? []);
  const [main] = claimants.toSorted((a, b) => b.claim - a.claim);
  if (main) {
    const descriptions = claimants
      .filter((other) => describesSameProduct(main, other))
      .map(({ product }) => product);
    return [merged([...descriptions, tagged].filter((account) => !differ(main.product, account)))];
  }

  const products = distinct(syntaxes.flat().map(({ product }) => product));
  // Listings carry OpenGraph tags too, but with no terms of sale.
  if (tagged.price) return [tagged];
  return products.length === 0 && tagged.in_stock !== undefined ? [tagged] : products;
}

function topicOf(page: Page, tagged: Product): PageTopic {
  const headings = page.select('h1').slice(0, MAX_HEADINGS).map(visibleText);
  return {
    address: cleanUrl(page.url),
    addresses: new Set(
      [page.url, page.canonicalUrl(), tagged.url].flatMap((url) => (url ? cleanUrl(url) : [])),
    ),
    headings: [...headings, tagged.name ?? ''].filter(Boolean).map(foldCase),
    isProduct: page.select('meta[property="og:type"][content=product i]').length > 0,
  };
}

/** The product that the page is most likely about, if one stands out. */
function mainAmong(
  candidates: readonly Candidate[],
  topic: PageTopic,
  variants: VariantChooser,
): Claimant | undefined {
  const unlisted = candidates.filter(({ isListed }) => !isListed).map(({ product }) => product);
  const isOfOneProduct = topic.isProduct || haveOneName(unlisted);
  // Some shops mark each variant up as a product of its own.
  const siblings = unlisted.filter(({ url }) => (url ? variants.isOnPage(url) : isOfOneProduct));
  const named = siblings.length > 1 ? variants.named(siblings) : [];
  const claims = candidates.map((candidate) =>
    claimOf(candidate, topic, isOfOneProduct, named.includes(candidate.product)),
  );
  const claim = claims.reduce((most, one) => Math.max(most, one), BY_DEFAULT);
  const tied = candidates.filter((_, at) => claims[at] === claim).map(({ product }) => product);
  const leaders = tied.some(({ price }) => price) ? tied.filter(({ price }) => price) : tied;
  const areVariants = new Set(leaders.flatMap(({ sku }) => sku ?? [])).size > 1;
  const leader = areVariants ? variants.choose(leaders) : leaders[0];
  if (!leader || !haveOneName(leaders)) return undefined;
  // A review widget, say, describes the same product again, and may be the one to give its address.
  const name = nameOf(leader);
  const twins = unlisted.filter((product) => nameOf(product) === name && !differInSku(leader, product));
  return { product: merged([leader, ...twins.filter((twin) => !differ(leader, twin))]), claim };
}

const haveOneName = (products: readonly Product[]) => new Set(products.map(nameOf).filter(Boolean)).size <= 1;

/**
 * Scores the evidence that the page is about a product. Zero if it belongs to another page. Each kind of evidence
 * outweighs all the weaker kinds.
 */
function claimOf(
  { product, isListed, isMain }: Candidate,
  topic: PageTopic,
  isOfOneProduct: boolean,
  isNamed: boolean,
): number {
  const [address, name] = [addressOf(product), nameOf(product)];
  const evidence = [
    isMain,
    isNamed,
    address === topic.address,
    topic.addresses.has(address),
    !isListed && topic.headings.includes(name),
    !isListed && isOfOneProduct && topic.headings.some((heading) => isMostOf(heading, name)),
    !isListed && isOfOneProduct && !address,
  ];
  return evidence.reduce((claim, holds) => claim * 2 + Number(holds), 0);
}

const isMostOf = (whole: string, part: string) => part.length > whole.length / 2 && whole.includes(part);

/** The only product in one syntax may be an accessory of the main one, which is in another. */
function describesSameProduct({ product: main }: Claimant, { product, claim }: Claimant): boolean {
  if (claim > BY_DEFAULT || (main.sku && main.sku === product.sku)) return true;
  const [ours, theirs] = [nameOf(main), nameOf(product)];
  return !ours || !theirs || isMostOf(ours, theirs) || isMostOf(theirs, ours);
}

const differInSku = (a: Product, b: Product) => Boolean(a.sku && b.sku && a.sku !== b.sku);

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
