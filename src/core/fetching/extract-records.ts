import { hostOf } from '../clean/url.ts';
import { LarderError } from '../errors.ts';
import type { RawRecord } from '../values.ts';
import { absolute, Page } from '../web/page.ts';
import { TRIAL } from './attempt.ts';
import { parseFetcher } from './check.ts';
import { readPage } from './read-page.ts';
import { recipeFor } from './recipe.ts';
import { RuleCheck } from './rule-check.ts';

/** What a fetcher with no rules finds on a page that it has never seen, without what its log adds to each record. */
export function extractRecords(html: unknown, address: unknown, at: number): RawRecord[] {
  if (typeof html !== 'string')
    throw new LarderError("extract(html, url) needs the page's HTML, as a string.");
  const url = absolute(String(address));
  if (!url)
    throw new LarderError(
      `"${String(address).slice(0, 200)}" is not a web address. Give the page's own, such as https://shop.example/kettle.`,
    );
  const fetcher = parseFetcher({ name: 'extract' });
  const about = {
    url,
    at,
    source: hostOf(url) ?? '',
    status: null,
    cost: 0,
    provider: fetcher.provider,
    run: TRIAL,
  };
  const check = new RuleCheck(recipeFor(fetcher, [], []));
  const { attempt, found, isUsable } = readPage(new Page(html, url), about, fetcher, check, {
    hasPrice: () => false,
  });
  return (isUsable ? found : []).map((record) =>
    Object.fromEntries(
      Object.entries(attempt.links ? record : { ...record, url: record.url ?? url }).filter(
        ([name]) => !name.startsWith('_'),
      ),
    ),
  );
}
