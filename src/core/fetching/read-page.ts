/** What a fetcher makes of a page: its records, if it is the page that was asked for and the rules still work. */
import type { RawRecord } from '../values.ts';
import type { Product } from '../web/markup/product.ts';
import { saysOnRequest } from '../web/notices.ts';
import { obstacleOn } from '../web/obstacles.ts';
import type { Page } from '../web/page.ts';
import { counted } from '../wording.ts';
import { type Attempt, pageOf } from './attempt.ts';
import type { Fetcher } from './fetcher.ts';
import type { Logged } from './log-lines.ts';
import { type Fault, isEmptiedListing, pageFaultOf, ruleFaultOf, wouldLosePrice } from './page-faults.ts';
import { type About, type Expectation, PageView } from './page-view.ts';
import type { RuleCheck } from './rule-check.ts';

export interface PageReading extends Logged {
  /** The links to follow. */
  links: string[];
  /** What the rules found, even if the attempt has failed. */
  found: RawRecord[];
  /** The products of its markup, if the attempt is ok. */
  markup?: Product[];
  /** The page is as good as any, though the rules may have failed on it. */
  isUsable: boolean;
}

export const failedReading = (about: About, fault: Fault): PageReading => ({
  attempt: { ...about, ...fault, records: 0 },
  records: [],
  found: [],
  links: [],
  isUsable: false,
});

export function readPage(
  page: Page,
  about: About,
  fetcher: Fetcher,
  check: RuleCheck,
  expected: Expectation,
): PageReading {
  // A challenge page has a heading too, which a rule could take for a product's name.
  const obstacle = obstacleOn(page);
  if (obstacle)
    return failedReading(about, { outcome: obstacle, note: 'The site sent a challenge or a refusal.' });

  const view = new PageView(page, about, fetcher, check, expected);
  const { links, subject, digest } = view;
  const found = view.found.map(({ record }) => record);
  const pageFault = expected.isTrusted ? undefined : pageFaultOf(view);
  if (pageFault) return { ...failedReading(about, pageFault), found };
  const ruleFault = expected.isTrusted && found.length > 0 && !view.isUnsure ? undefined : ruleFaultOf(view);
  const isNew = !expected.before?.records && !expected.item;
  // A category page, say, that is fetched only for its links.
  const isOnlyLinks =
    ruleFault && isNew && links.length > 0 && !view.product && !view.isListing && !view.isUnsure;
  if (ruleFault?.outcome === 'empty' && !isOnlyLinks && page.isBinary)
    return failedReading(
      { ...about, cause: 'not a page' },
      { outcome: 'empty', note: 'This is no web page, but a PDF or another file.' },
    );
  if (ruleFault && !isOnlyLinks) {
    const failed = failedReading({ ...about, links: isEmptiedListing(view) ? [] : undefined }, ruleFault);
    return { ...failed, found, links, isUsable: !view.isBlank() };
  }

  const records = isOnlyLinks
    ? []
    : view.found.flatMap((one) => (wouldLosePrice(view, one) ? [] : [one.record]));
  const withheld = isOnlyLinks ? 0 : found.length - records.length;
  const isApart = (record: RawRecord) =>
    view.isListing &&
    expected.watchedApart?.has(view.addressOf(record)) &&
    view.addressOf(record) !== pageOf(about.url);
  const watchedApart = records.filter(isApart).map((record) => view.addressOf(record));
  const isPriceless = !view.isListing && !isOnlyLinks && subject.priced === 0;
  const attempt: Attempt = {
    ...about,
    outcome: 'ok',
    records: records.length,
    digest,
    subject,
    links: view.isListing || isOnlyLinks ? view.onwardPages() : undefined,
    watchedApart: watchedApart.length > 0 ? watchedApart : undefined,
    lacksPrice:
      (isPriceless && check.recipe.fields.price && !view.isSoldOut() && !saysOnRequest(page)) || undefined,
    ...(withheld > 0 && {
      withheld,
      note: `${view.byRules ? 'The rules' : 'Larder'} missed the price of ${counted(withheld, 'record')}.`,
    }),
  };
  const logged = records.filter((record) => !isApart(record));
  return {
    attempt,
    records: logged,
    found: isOnlyLinks ? [] : found,
    links,
    markup: view.markup,
    isUsable: true,
  };
}
