import { cleanUrl } from '../clean/url.ts';
import { LarderError } from '../errors.ts';
import { MAX_PAGES } from '../fetching/fetcher.ts';
import { rereadableContentOf } from '../formats/content.ts';
import { detectEncoding, encodingSampleOf } from '../formats/encoding.ts';
import type { Entry } from '../formats/entry.ts';
import type { FileFormat } from '../formats/format.ts';
import { guessFormat } from '../formats/guess-format.ts';
import { parseJson } from '../formats/json/parse.ts';
import { readEntries, tablesOf } from '../formats/read.ts';
import { containerOf } from '../formats/signatures.ts';
import { decodeText } from '../formats/text.ts';
import { addressesIn, addressOf, isComment } from './lists/addresses.ts';
import { cellsOf, urlColumnOf } from './lists/column.ts';
import { isTable } from './lists/layout.ts';
import { isSitemap, locationsIn } from './lists/sitemap.ts';

const MAX_TEXT_LENGTH = 200_000_000;
const HEAD_LENGTH = 1 << 16;
const SAMPLE_SIZE = 2000;
const EXCERPT_LENGTH = 200;
const HEADING = /^\W*(?:url|link|address|page)s?\W*$/i;
const SITEMAP_FILE = /sitemap[^/?]{0,100}\.xml(?:\.gz)?(?:\?|$)/i;

export interface UrlList {
  urls: string[];
  /** Lists of further pages, to be fetched and read in turn. */
  sitemaps: string[];
  /** What looks like content and holds no address. */
  ignored: string[];
}

class Gathering {
  readonly list: UrlList = { urls: [], sitemaps: [], ignored: [] };
  readonly #seen = new Set<string | undefined>();

  add(address: string, isSitemap = SITEMAP_FILE.test(address)): void {
    const key = cleanUrl(address);
    if (this.#seen.has(key)) return;
    if (this.#seen.add(key).size > MAX_PAGES) {
      const most = MAX_PAGES.toLocaleString('en');
      throw new LarderError(`It has more than ${most} addresses. Split it into shorter lists.`);
    }
    this.list[isSitemap ? 'sitemaps' : 'urls'].push(address);
  }

  ignore(text: string): void {
    if (/[\p{L}\d]/u.test(text)) this.list.ignored.push(text.trim().slice(0, EXCERPT_LENGTH));
  }
}

/** The addresses in pasted text, each once and in order. */
export function urlsInText(text: string): UrlList {
  const gathering = new Gathering();
  if (isSitemap(text)) {
    for (const location of locationsIn(text)) {
      const address = addressOf(location.text);
      if (address) gathering.add(address, location.isSitemap);
      else gathering.ignore(location.text);
    }
    return gathering.list;
  }
  for (const line of stringsIn(text) ?? text.split(/[\r\n]+/)) {
    if (isComment(line) || HEADING.test(line)) continue;
    const addresses = addressesIn(line);
    for (const address of addresses) gathering.add(address);
    if (addresses.length === 0) gathering.ignore(line);
  }
  return gathering.list;
}

/** The addresses in a list, a sitemap or a table's URL column. Errors follow the file's name. */
export async function urlsInFile(file: Blob): Promise<UrlList> {
  const container = await containerOf(file);
  if (container === 'zip' && (await tablesOf(file)).length === 0) {
    const cells = await (await import('./lists/sheet.ts')).firstSheetText(file);
    if (cells) return urlsInText(cells);
  }
  if (container && container !== 'gzip') return urlsInTable(file);
  let text = '';
  let isList = false;
  const content = await rereadableContentOf(file);
  for await (const piece of decodeText(content(), await detectEncoding(await encodingSampleOf(content())))) {
    text += piece;
    if (text.length > MAX_TEXT_LENGTH) throw new LarderError('It is too large for a list. Split it.');
    isList ||= !isTable(text.slice(0, HEAD_LENGTH));
    if (!isList) return urlsInTable(file);
  }
  return urlsInText(text);
}

/** The members of a JSON list of strings. */
function stringsIn(text: string): string[] | undefined {
  const value = /^\s*\[/.test(text) ? parseJson(text) : undefined;
  return Array.isArray(value) && value.every((member) => typeof member === 'string') ? value : undefined;
}

async function urlsInTable(file: Blob): Promise<UrlList> {
  const { format } = await guessFormat(file);
  const column = urlColumnOf(await sampleOf(file, format));
  if (column === undefined) throw new LarderError('None of its columns holds the addresses of pages.');
  const gathering = new Gathering();
  for await (const entries of readEntries(file, { format })) {
    for (const entry of entries) {
      const cells = 'record' in entry ? cellsOf(entry.record) : [];
      const address = addressOf(cells.find(([path]) => path === column)?.[1] ?? '');
      if (address) gathering.add(address);
      else gathering.ignore('record' in entry ? cells.map(([, text]) => text).join(', ') : entry.text);
    }
  }
  return gathering.list;
}

async function sampleOf(file: Blob, format: FileFormat) {
  const sample: Entry[] = [];
  for await (const entries of readEntries(file, { format }))
    if (sample.push(...entries) >= SAMPLE_SIZE) break;
  return sample.flatMap((entry) => ('record' in entry ? [entry.record] : []));
}
