/** Where and when a saved page says that it was saved. */

import { cleanText } from '../../clean/text.ts';
import { readTime } from '../../clean/time.ts';
import { hostOf } from '../../clean/url.ts';
import { isHomeAddress } from '../../web/address-kinds.ts';
import { productsOn } from '../../web/markup/products.ts';
import { titleOf } from '../../web/notices.ts';
import { absolute, type Page } from '../../web/page.ts';
import { visibleText } from '../../web/visible-text.ts';

const HEADER_LENGTH = 20_000;
/** Larder and SingleFile, then Chrome and Edge, then HTTrack. */
const SAVED_FROM = [
  /<!--\s{0,9}(?:Page|Archive) (?:saved with|processed by) [^\n]{1,40}\n\s{0,9}url: (\S+)/,
  /<!-- saved from url=\(\d{1,5}\)(\S+)/,
  /<!-- Mirrored from (\S+) by HTTrack/,
];
const SAVED_AT = /\n\s{0,9}saved date: ([^\n(]{8,60})| by HTTrack [^,]{0,60},[^,\n]{0,20}, ([^\n]{8,40} GMT)/;
/** Parameters that choose another offer than the one at the canonical address. */
const CHOICE =
  /[?&#][^=&]{0,30}(?:var|sku|colou?r|size|option|attribute|style|model|offer|seller|currency|id\b)[^=&]{0,30}=/i;
/** Stands in for a page's address until that is known. */
export const NOWHERE = 'https://nowhere.invalid/';
const FEWEST_LINKS = 3;

export function saversNoteIn(html: string): { url?: string; time?: number } {
  const header = html.slice(0, HEADER_LENGTH);
  // A saver puts its note before anything of the page's own.
  const [first] = SAVED_FROM.map((pattern) => pattern.exec(header))
    .filter((note) => note !== null)
    .sort((a, b) => a.index - b.index);
  if (!first) return {};
  const [, address = ''] = first;
  const [comment = ''] = header.slice(first.index).split('-->', 1);
  const [, date, mirrored] = SAVED_AT.exec(comment) ?? [];
  const url = absolute(
    first[0].includes('HTTrack') && !address.includes('://') ? `https://${address}` : address,
  );
  return { url, time: readTime((date ?? mirrored)?.trim()) ?? undefined };
}

const isSomewhere = (url: string) => !url.startsWith(NOWHERE);

function statedAddresses(page: Page): string[] {
  const stated = [
    page.select('link[rel~=canonical i]')[0]?.attribs.href,
    page.select('meta[property="og:url"], meta[name="og:url"]')[0]?.attribs.content,
    ownTranslationOf(page),
  ];
  return stated.flatMap((address) => page.resolve(address) ?? []).filter(isSomewhere);
}

/** A page lists itself among its translations. */
function ownTranslationOf(page: Page): string | undefined {
  const language = page.select('html')[0]?.attribs.lang?.toLowerCase();
  const [own, another] = page
    .select('link[hreflang]')
    .filter(({ attribs }) => attribs.hreflang?.toLowerCase() === language);
  // Several countries may share a bare language.
  return language?.includes('-') && !another ? own?.attribs.href : undefined;
}

const baseOf = (page: Page) => absolute(page.select('base[href]')[0]?.attribs.href);

/**
 * For a page that has no saver's note. A base that is a folder is shared with other pages, and many shops give their
 * home page as every page's address.
 */
export function statedAddressOf(page: Page): string | undefined {
  const base = baseOf(page);
  const stated = [...statedAddresses(page), ...(base && !base.endsWith('/') ? [base] : [])].find(
    (url) => !isHomeAddress(url),
  );
  if (stated) return stated;
  const [product, another] = productsOn(page);
  const marked = another ? undefined : absolute(product?.url);
  return marked && isSomewhere(marked) && !isHomeAddress(marked) ? marked : undefined;
}

/** Another address of the very same offer. */
export function aliasOf(page: Page): string | undefined {
  const [alias] = statedAddresses(page).filter(
    (url) => !isHomeAddress(url) && hostOf(url) === hostOf(page.url),
  );
  const choicesIn = (url: string) =>
    url.split(/(?=[?&#])/).filter((part) => CHOICE.test(part) && !/^.(?:utm_|\w*clid)/.test(part));
  return alias !== page.url && choicesIn(page.url).every((choice) => alias?.includes(choice.slice(1)))
    ? alias
    : undefined;
}

/** The shop of a page that has no address: a host if it shows one, or else a name. Empty if it shows neither. */
export function shopOf(page: Page): string {
  const home = statedAddresses(page)[0] ?? baseOf(page);
  return (home && hostOf(home)) || mostLinkedHost(page) || shopNameOn(page);
}

function mostLinkedHost(page: Page): string | undefined {
  const links = page.select('a[href]').map(({ attribs }) => hostOf(attribs.href ?? ''));
  const counts = new Map<string, number>();
  for (const host of links) if (host) counts.set(host, (counts.get(host) ?? 0) + 1);
  return [...counts].find(([, count]) => count >= FEWEST_LINKS && count > links.length / 2)?.[0];
}

function shopNameOn(page: Page): string {
  const stated = page.select('meta[property="og:site_name"]')[0]?.attribs.content;
  if (stated) return cleanText(stated).slice(0, 80);
  const heading = page.select('h1').slice(0, 1).map(visibleText).join();
  const parts = titleOf(page).split(/ [|–—·-] /);
  const isShop = (part = '') =>
    !/\d/.test(part) && !(heading && (heading.includes(part) || part.includes(heading)));
  const [first, last] = [parts[0], parts.at(-1)];
  if (parts.length < 2) return '';
  return (isShop(last) ? last : heading && isShop(first) ? first : '')?.slice(0, 80) ?? '';
}
