import { hostOf } from '../clean/url.ts';
import { LarderError } from '../errors.ts';
import type { RawRecord } from '../values.ts';
import { absolute, Page } from '../web/page.ts';
import type { SiteRules } from '../web/site-rules/rule.ts';
import { TRIAL } from './attempt.ts';
import { parseFetcher } from './check.ts';
import { type PageReading, readPage } from './read-page.ts';
import { recipeFor } from './recipe.ts';
import { RuleCheck } from './rule-check.ts';

/** What a fetcher with no rules makes of a page that it has never seen. `url` is the address that was asked for. */
export function readUnseen(page: Page, url: string, at: number, siteRules?: SiteRules): PageReading {
  const fetcher = parseFetcher({ name: 'unseen', nextPages: {} });
  const source = hostOf(url) ?? '';
  const about = { url, at, source, status: null, cost: 0, provider: fetcher.provider, run: TRIAL };
  const check = new RuleCheck(recipeFor(fetcher, [], []));
  return readPage(page, about, fetcher, check, { hasPrice: () => false, siteRules });
}

/** The records of such a page, without what its log adds to each record. */
export function extractRecords(html: unknown, address: unknown, at: number): RawRecord[] {
  if (typeof html !== 'string')
    throw new LarderError("extract(html, url) needs the page's HTML, as a string.");
  const url = absolute(String(address));
  if (!url)
    throw new LarderError(
      `"${String(address).slice(0, 200)}" is not a web address. Give the page's own, such as https://shop.example/kettle.`,
    );
  const { attempt, found, isUsable } = readUnseen(new Page(html, url), url, at);
  return (isUsable ? found : []).map((record) =>
    Object.fromEntries(
      Object.entries(attempt.links ? record : { ...record, url: record.url ?? url }).filter(
        ([name]) => !name.startsWith('_'),
      ),
    ),
  );
}
