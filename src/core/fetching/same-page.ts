/** Whether a reply is the page that was asked for, going by what its address gave before. */
import { canonicalUrl } from '../clean/canonical-url.ts';
import { hostOf } from '../clean/url.ts';
import { foldCase } from '../clean/words.ts';
import { gtinOf } from '../offers/gtin.ts';
import { pageOf, type Subject } from './attempt.ts';

const LANGUAGE = /^\/[a-z]{2}(?:[-_][a-z]{2})?(?=\/|$)/;
const INDEX = /\/(?:(?:index|home|default)(?:\.\w+)?)?$/;
const OF_MANY = /\/(?:collections?|categor(?:y|ies|ia)|kategorie|search|catalog|c)(?:\/[^/]*)?$/;
/** Shorter numbers are as often a year or a size. */
const IDENTIFIER = /\d{5,}/g;

export interface Arrival {
  /** The address that was asked for. */
  url: string;
  subject: Subject;
  /** Its markup describes one product. */
  isProduct: boolean;
  /** It shows many products, and the rules read it as one. */
  showsMany: boolean;
  /** The provider does not tell of redirects, so the address is only what the page says of itself. */
  isAddressClaimed: boolean;
  text(): string;
}

/** What the item at an address is called, for a page that has not been fetched before. */
export type KnownItem = Pick<Subject, 'name' | 'sku' | 'gtin'>;

export type Mismatch = { outcome: 'redirected' | 'wrong page'; note: string };

export function mismatchOf(
  arrival: Arrival,
  before: Subject | undefined,
  item: KnownItem | undefined,
): Mismatch | undefined {
  const { url, subject } = arrival;
  const known = before ?? item;
  const codes = known && compareCodes(subject, known, before !== undefined);
  if (codes === 'same') return undefined;
  const hasMoved = !leadsTo(url, subject.address) && !(before && leadsTo(before.address, subject.address));
  if (hasMoved) {
    const isSame = known ? codes !== 'other' && followsRedirect(arrival, before, known) : mayBeMeant(arrival);
    return isSame ? undefined : { outcome: 'redirected', note: `It led to ${subject.address}` };
  }
  const isSame = before
    ? resembles(arrival, before, codes)
    : !item || (codes !== 'other' && mentions(arrival, item));
  const shown = subject.name ?? subject.heading ?? subject.title;
  const note = `It shows ${shown ? `"${shown}"` : 'something else'}, and not "${known?.name ?? before?.heading ?? before?.title ?? known?.sku}".`;
  return isSame ? undefined : { outcome: 'wrong page', note };
}

/** Another scraper's SKU may be of another scheme, so it can confirm a page and cannot rule one out. */
function compareCodes(now: Subject, known: KnownItem, isOwnSku: boolean): 'same' | 'other' | undefined {
  const [gtin, knownGtin] = [gtinOf(now.gtin), gtinOf(known.gtin)];
  if (gtin && knownGtin) return gtin === knownGtin ? 'same' : 'other';
  if (!now.sku || !known.sku) return undefined;
  if (foldCase(now.sku) === foldCase(known.sku)) return 'same';
  return isOwnSku ? 'other' : undefined;
}

/** A successor has much the same name, so after a redirect only the very same counts. */
function followsRedirect({ url, subject }: Arrival, before: Subject | undefined, known: KnownItem): boolean {
  const kept = subject.address.match(IDENTIFIER);
  if (
    pageOf(url)
      .replace(/^.*?\/\/[^/]*/, '')
      .match(IDENTIFIER)
      ?.some((id) => kept?.includes(id))
  )
    return true;
  const pairs = before ? labelsOf(subject, before) : [[subject.name ?? subject.heading, known.name]];
  return pairs.length > 0 && pairs.every(([now, then]) => now && then && areEqual(now, then));
}

/** With nothing known of a page, a redirect is taken unless it ends at the home page or a category. */
function mayBeMeant({ url, subject, isProduct, showsMany, isAddressClaimed }: Arrival): boolean {
  const [asked, reached] = [pathOf(url), pathOf(subject.address)];
  if (asked === '') return true;
  if (isProduct) return reached !== '' || isAddressClaimed;
  const isCategory = OF_MANY.test(reached) && !OF_MANY.test(asked);
  return !showsMany && !isCategory && !asked.startsWith(`${reached}/`);
}

function resembles(arrival: Arrival, before: Subject, codes: 'other' | undefined): boolean {
  const pairs = labelsOf(arrival.subject, before);
  if (codes === 'other') return pairs.length > 0 && pairs.every(([now, then]) => areEqual(now, then));
  if (arrival.isProduct && !arrival.isAddressClaimed) return true;
  const modelOf = (name: string) =>
    wordsOf(name)
      .filter((word) => /\d/.test(word))
      .join(' ');
  return pairs.every(
    ([now, then]) =>
      overlap(now, then) >= 0.5 && (!arrival.isAddressClaimed || modelOf(now) === modelOf(then)),
  );
}

/** Another scraper may word a name in its own way, so it is enough that half of it is somewhere on the page. */
function mentions({ subject, isProduct, text }: Arrival, { name }: KnownItem): boolean {
  return isProduct || !name || overlap(name, `${subject.title} ${text()}`) >= 0.5;
}

/** The product's name, if it was read in the same way both times. Otherwise the heading and the title. */
function labelsOf(now: Subject, before: Subject): [now: string, before: string][] {
  if (now.name && before.name && now.nameRule === before.nameRule) return [[now.name, before.name]];
  const titles = [now.title, before.title].map((title) => title?.split(/ [|–—·-] /) ?? []);
  // The shop's name is in every title.
  const [own, earlier] = titles.map((parts, side) =>
    parts.filter((part) => !titles[1 - side]?.includes(part)).join(' '),
  );
  const pairs = [[now.heading, before.heading], own && earlier ? [own, earlier] : [now.title, before.title]];
  return pairs.flatMap(([first, second]) => (first && second ? [[first, second]] : []));
}

/** In scripts that have no spaces, each character is a word. */
const wordsOf = (text: string): string[] =>
  foldCase(text).match(
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{sc=Latin}\p{N}]+|\p{L}+/gu,
  ) ?? [];

const areEqual = (a: string, b: string) => wordsOf(a).join('') === wordsOf(b).join('');

/** The share of the shorter text's words that the other has too. */
function overlap(a: string, b: string): number {
  const [first, second] = [new Set(wordsOf(a)), new Set(wordsOf(b))];
  const shared = [...first].filter((word) => second.has(word)).length;
  return areEqual(a, b) ? 1 : shared / Math.min(first.size, second.size);
}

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
