/** Whether a reply is the page that was asked for, going by what its address gave before. */
import { canonicalUrl } from '../clean/canonical-url.ts';
import { hostOf } from '../clean/url.ts';
import { foldCase } from '../clean/words.ts';
import { gtinOf } from '../offers/gtin.ts';
import { isListingAddress, isProductAddress } from '../web/address-kinds.ts';
import { pageOf, type Subject } from './attempt.ts';

const LANGUAGE = /^\/[a-z]{2}(?:[-_][a-z]{2})?(?=\/|$)/;
const INDEX = /\/(?:(?:index|home|default)(?:\.\w+)?)?$/;
const OF_MANY = /\/(?:collections?|categor(?:y|ies|ia)|kategorie|search|catalog|c)(?:\/[^/]*)?$/;
const FIRST_PAGE = /^(?:\/page\/1)?$/;
const AMOUNT = /\p{Sc} ?\d[\d.,]*|\d[\d.,]* ?(?:\p{Sc}|[A-Z]{3}\b|kr|zł|Kč)/gu;
/** Shorter numbers are as often a year or a size. */
const IDENTIFIER = /\d{5,}/g;

export interface Arrival {
  /** The address that was asked for. */
  url: string;
  subject: Subject;
  /** The one product that its markup describes. */
  product?: { url?: string };
  /** The provider does not tell of redirects, so the address is only what the page says of itself. */
  isAddressClaimed: boolean;
  text(): string;
}

/** What the item at an address is called, for a page that has not been fetched before. */
export type KnownItem = Pick<Subject, 'name' | 'sku' | 'gtin'>;

export type Mismatch = { outcome: 'redirected' | 'wrong page'; note: string };

const redirected = ({ address }: Subject): Mismatch => ({
  outcome: 'redirected',
  note: `It led to ${address}`,
});

const hasMoved = (url: string, { address }: Subject, before: Subject | undefined) =>
  !leadsTo(url, address) && !(before && leadsTo(before.address, address));

/** For the page of one product. */
export function mismatchOf(
  arrival: Arrival,
  before: Subject | undefined,
  item: KnownItem | undefined,
): Mismatch | undefined {
  const { url, subject } = arrival;
  const known = before ?? item;
  const codes = known && compareCodes(subject, known, before !== undefined);
  if (codes === 'same') return undefined;
  const shown = subject.name ?? subject.heading;
  const labels: Labels = before ? labelsOf(subject, before) : shown && item?.name ? [[shown, item.name]] : [];
  if (hasMoved(url, subject, before))
    return codes !== 'other' && followsRedirect(arrival, labels) ? undefined : redirected(subject);

  const unlike = labels.find(([now, then]) => {
    if (!before) return !mentions(arrival, then);
    return codes === 'other' ? !areEqual(now, then) : !resembles(now, then, arrival, before);
  });
  if (unlike) return { outcome: 'wrong page', note: `It shows "${unlike[0]}", and not "${unlike[1]}".` };
  const isOtherProduct = codes === 'other' && (!before || labels.length === 0);
  return isOtherProduct ? { outcome: 'wrong page', note: 'It has the code of another product.' } : undefined;
}

/** A listing's records say for themselves which items they are, so only a redirect to another listing matters. */
export function listingMismatchOf(
  url: string,
  subject: Subject,
  before: Subject | undefined,
): Mismatch | undefined {
  if (!hasMoved(url, subject, before)) return undefined;
  const isSame = before
    ? labelsOf(subject, before).every(([now, then]) => isRelated(now, then))
    : pathOf(subject.address) !== '' || FIRST_PAGE.test(pathOf(url));
  return isSame ? undefined : redirected(subject);
}

/** Whether a listing that an address has led to may be what it meant: it is a listing's, a short link, or renamed. */
export function mayStandFor(url: string, listing: string): boolean {
  const [asked, reached] = [pathOf(url), pathOf(listing)];
  if (isListingAddress(url) || FIRST_PAGE.test(asked) || reached.startsWith(asked)) return true;
  if (isProductAddress(url) || asked.startsWith(`${reached}/`)) return false;
  return hostOf(url) !== hostOf(listing) || shareIn(asked.slice(asked.lastIndexOf('/')), reached) > 0.5;
}

/** Another scraper's SKU may be of another scheme, so it can confirm a page and cannot rule one out. */
function compareCodes(now: Subject, known: KnownItem, isOwnSku: boolean): 'same' | 'other' | undefined {
  const [gtin, knownGtin] = [gtinOf(now.gtin), gtinOf(known.gtin)];
  if (gtin && knownGtin) return gtin === knownGtin ? 'same' : 'other';
  if (!now.sku || !known.sku) return undefined;
  if (foldCase(now.sku) === foldCase(known.sku)) return 'same';
  return isOwnSku ? 'other' : undefined;
}

/** A successor has much the same name, so after a redirect only the very same counts, or the same number. */
function followsRedirect(arrival: Arrival, labels: Labels): boolean {
  if (labels.length === 0) return mayBeProduct(arrival);
  if (labels.every(([now, then]) => areEqual(now, then))) return true;
  const kept = pathOf(arrival.subject.address).match(IDENTIFIER);
  const { pathname, search } = new URL(pageOf(arrival.url));
  const keepsNumber = (pathname + search).match(IDENTIFIER)?.some((id) => kept?.includes(id));
  return Boolean(keepsNumber) && mayBeProduct(arrival) && labels.every(([now, then]) => isRelated(now, then));
}

/** False if a redirect has ended at the home page or a category. */
function mayBeProduct({ url, subject, product, isAddressClaimed }: Arrival): boolean {
  const [asked, reached] = [pathOf(url), pathOf(subject.address)];
  if (asked === '') return true;
  if (product) return reached !== '' || isAddressClaimed;
  const isCategory = OF_MANY.test(reached) && !OF_MANY.test(asked);
  return !subject.showsMany && !isCategory && !asked.startsWith(`${reached}/`);
}

function resembles(
  now: string,
  then: string,
  { subject, isAddressClaimed }: Arrival,
  before: Subject,
): boolean {
  const modelOf = (name: string) =>
    wordsOf(name)
      .filter((word) => /\d/.test(word))
      .join(' ');
  if (isAddressClaimed && modelOf(now) !== modelOf(then)) return false;
  // A search page's heading holds the product's name too, but the page is laid out otherwise.
  const isLaidOutAlike =
    subject.priced > 0 && subject.pricePlace === before.pricePlace && subject.showsMany === before.showsMany;
  return isLaidOutAlike ? isRelated(now, then) : shareIn(now, then) > 0.5 && shareIn(then, now) > 0.5;
}

/** Another scraper may word a name in its own way, so it is enough that most of it is somewhere on the page. */
function mentions({ url, subject, product, text }: Arrival, name: string): boolean {
  if (product?.url) return leadsTo(url, product.url) || isRelated(subject.name ?? '', name);
  const isNearHeading = shareIn(name, `${subject.title} ${subject.heading} ${subject.name}`) >= 0.5;
  return isNearHeading || (!subject.showsMany && shareIn(name, text()) > 0.5);
}

type Labels = [now: string, before: string][];

/** The product's name, if it was read in the same way both times. Otherwise the heading and the title. */
function labelsOf(now: Subject, before: Subject): Labels {
  if (now.name && before.name && now.nameRule === before.nameRule) return [[now.name, before.name]];
  const titles = [now.title, before.title].map((title) =>
    (title?.split(/ [|–—·-] /) ?? []).map((part) => part.replace(AMOUNT, '').trim()),
  );
  // The shop's name is in every title.
  const [own, earlier] = titles.map((parts, side) =>
    parts.filter((part) => !titles[1 - side]?.includes(part)).join(' '),
  );
  const pairs = [
    [now.heading, before.heading],
    own && earlier ? [own, earlier] : titles.map((parts) => parts.join(' ')),
  ];
  return pairs.flatMap(([first, second]) => (first && second ? [[first, second]] : []));
}

/** In scripts that have no spaces, each character is a word. */
const wordsOf = (text: string): string[] =>
  foldCase(text).match(
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{sc=Latin}\p{N}]+|\p{L}+/gu,
  ) ?? [];

const areEqual = (a: string, b: string) => wordsOf(a).join('') === wordsOf(b).join('');

/** The share of a text's words that another has too. */
function shareIn(text: string, other: string): number {
  const [words, others] = [wordsOf(text), new Set(wordsOf(other))];
  return areEqual(text, other) ? 1 : words.filter((word) => others.has(word)).length / words.length;
}

/** A name may gain words or lose some. What is left must be more than the one word that could be a category's. */
const isRelated = (now: string, then: string) =>
  shareIn(then, now) > 0.5 || (shareIn(now, then) === 1 && wordsOf(now).length > 1);

const pathOf = (url: string) =>
  new URL(canonicalUrl(pageOf(url))).pathname.toLowerCase().replace(LANGUAGE, '').replace(INDEX, '');

/** Whether two addresses are one page, but for the scheme, a language, a final slash or added parameters. */
export function leadsTo(asked: string, reached: string): boolean {
  const [ours, theirs] = [asked, reached].map((url) => new URL(canonicalUrl(pageOf(url))).searchParams);
  return (
    hostOf(asked) === hostOf(reached) &&
    pathOf(asked) === pathOf(reached) &&
    [...(ours ?? [])].every(([name, value]) => theirs?.getAll(name).includes(value))
  );
}
