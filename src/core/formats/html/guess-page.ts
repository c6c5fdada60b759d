/** Decides, on import, what a saved page's reader must not guess: its encoding, address, shop and time. */

import { dateInName, ordersOf } from '../../clean/date-in-name.ts';
import { simplified } from '../../clean/text.ts';
import { hostOf } from '../../clean/url.ts';
import { foldCase } from '../../clean/words.ts';
import { DAY } from '../../days.ts';
import { LarderError } from '../../errors.ts';
import { titleOf } from '../../web/notices.ts';
import { obstacleOn } from '../../web/obstacles.ts';
import { Page } from '../../web/page.ts';
import type { PageProducts } from '../../web/page-products.ts';
import { pricesOn } from '../../web/product/prices.ts';
import { readProducts } from '../../web/read-products.ts';
import type { SiteRules } from '../../web/site-rules/rule.ts';
import { visibleText } from '../../web/visible-text.ts';
import type { PageFormat } from '../format.ts';
import { readingAddressOf } from './address.ts';
import { aliasOf, NOWHERE, saversNoteIn, shopOf, statedAddressOf } from './origin.ts';
import { decodePage, pageBytesOf, pageEncodingOf } from './page-text.ts';

const HAS_TAGS = /^\s*<|<(?:html|body)\b/i;
const OBSTACLES = { captcha: 'a challenge, such as a captcha,', blocked: 'a refusal' };
const SHORTEST_TEXT = 200;
const UNKNOWN_SHOP = 'saved pages';

export interface PageGuess {
  format: PageFormat;
  /** The file's name, less whatever only looks like the date of saving. */
  datedName: string;
  found: PageProducts;
}

interface Options {
  encoding?: string;
  siteRules?: SiteRules;
  /** The one that the file's name is in, where that is known. */
  folder?: string | undefined;
  /** No date is later than this. */
  latest: number;
}

/** Undefined if the file is no HTML. Refuses a page that no extraction and no rule could read. */
export async function guessPage(
  file: File,
  { siteRules, latest, folder = '', ...chosen }: Options,
): Promise<PageGuess | undefined> {
  const bytes = await pageBytesOf(file);
  const encoding = chosen.encoding ?? pageEncodingOf(bytes);
  const html = decodePage(bytes, encoding);
  if (!HAS_TAGS.test(html.slice(0, 4096))) return undefined;

  const note = saversNoteIn(html);
  let page = new Page(html, note.url ?? NOWHERE);
  const url = note.url ?? statedAddressOf(page);
  const shop =
    (url && hostOf(url)) || shopOf(page) || shopFolderOf(`${folder}/${file.name}`, latest) || UNKNOWN_SHOP;
  if (!note.url) page = new Page(html, readingAddressOf({ url, shop }));
  const obstacle = obstacleOn(page);
  if (obstacle)
    throw new LarderError(
      `It is ${OBSTACLES[obstacle]} that the site sent in place of the page. Open the page in your browser, and save it again.`,
    );

  const name = withoutOwnNumbers(file.name, `${titleOf(page)} ${url ?? ''}`, latest);
  const date = dateInName(name, latest);
  const days = date ? ordersOf(date).map((order) => date.readings[order] ?? 0) : [];
  // A stamp within the name's day, in any zone, says the same more exactly.
  const isWithin = (time: number) =>
    days.some((day) => time > day - DAY && time < day + ((date?.days ?? 0) + 1) * DAY);
  const stamp =
    note.time !== undefined && note.time <= latest && (!date || isWithin(note.time)) ? note.time : undefined;
  const time = stamp ?? days[0] ?? file.lastModified;

  const found = readProducts(page, { time, siteRules });
  if (found.products.length === 0 && pricesOn(page).length === 0) throw new LarderError(whyEmpty(page));
  const format: PageFormat = { kind: 'html', encoding, url, alias: aliasOf(page), shop, time };
  return stamp === undefined
    ? { format, datedName: date ? name : '', found }
    : { format: { ...format, isStamped: true }, datedName: '', found };
}

/** The nearest folder that is more than a date. Two shops may each have a `kettle.html`. */
function shopFolderOf(path: string, latest: number): string | undefined {
  return path
    .split('/')
    .slice(0, -1)
    .map((name) => {
      const date = dateInName(name, latest);
      const at = date && !date.isGuess ? name.toLowerCase().indexOf(date.written.toLowerCase()) : -1;
      const rest = at === -1 ? name : name.slice(0, at) + name.slice(at + (date?.written.length ?? 0));
      return rest.replace(/\w{1,40}=$/, '').replace(/^[\s._-]{1,9}|[\s._-]{1,9}$/g, '');
    })
    .findLast((name) => /\p{L}/u.test(name));
}

/** A browser names a file after the page's title or address, so "Diary March 2025" or an article number dates nothing. */
function withoutOwnNumbers(name: string, own: string, latest: number): string {
  const bare = (text: string) => foldCase(simplified(text)).replace(/[^\p{L}\d]/gu, '');
  let rest = foldCase(simplified(name));
  for (let date = dateInName(rest, latest); date; date = dateInName(rest, latest)) {
    if (!date.isGuess && !bare(own).includes(bare(date.written))) return rest;
    const at = rest.lastIndexOf(date.written);
    if (at === -1 || date.written === '') break;
    rest = `${rest.slice(0, at)}~${rest.slice(at + date.written.length)}`;
  }
  return '';
}

function whyEmpty(page: Page): string {
  const isShell = visibleText(page.document).length < SHORTEST_TEXT && page.select('script').length > 0;
  return isShell
    ? 'It is a web page with no product, which its scripts may fill in later. Save it with the "Save to Larder" bookmarklet.'
    : 'It is a web page with no product and no price on it.';
}
