/** The calls with which the user corrects a price, and keeps a collection's site rules. */
import { LarderError } from '../core/errors.ts';
import { pageOf, STORED } from '../core/fetching/attempt.ts';
import type { StoredFetcher } from '../core/journal/collection.ts';
import { Page } from '../core/web/page.ts';
import type {
  Correction,
  PageInQuestion,
  PageSource,
  PageToCorrect,
  PriceChoice,
} from '../core/web/site-rules/choice.ts';
import { PriceChooser } from '../core/web/site-rules/chooser.ts';
import type { SiteRule } from '../core/web/site-rules/rule.ts';
import type { FetchingStore, Job, Rewrite } from '../store/api/fetching.ts';
import type { Content } from './providers/provider.ts';
import { planExtraction, type RuleChange } from './re-extract.ts';
import type { Runs } from './runs.ts';
import type { Draft } from './set-up.ts';
import { Site } from './site.ts';

/** The picker asks again with each key that is typed. */
let lastRead: WeakRef<{ html: string; page: Page }> | undefined;

function chooserFor(source: PageInQuestion, rule: SiteRule | undefined): PriceChooser {
  const { html, url } = source;
  const last = lastRead?.deref();
  const read = last?.html === html && last.page.url === url ? last : { html, page: new Page(html, url) };
  lastRead = new WeakRef(read);
  return new PriceChooser(read.page, rule, source);
}

const hasNoCssRules = ({ fetcher }: StoredFetcher) => fetcher.rules.fields.length === 0;

/** `test` fetches a page afresh, and stores it. */
export function correctingCalls(
  store: FetchingStore,
  runs: Runs,
  test: (
    collectionId: string,
    draft: Draft,
  ) => Promise<{ attempt: { outcome: string; note?: string | undefined } }>,
) {
  /** The newest stored copy of a page, if it is no older than `since`. */
  async function storedPage(url: string, since = 0): Promise<(PageSource & { time: number }) | undefined> {
    const replies = await store.replies<Content>();
    const [reply] = replies.of(url);
    const content = reply && reply.at >= since ? await replies.read(reply) : undefined;
    return reply && content?.html ? { html: content.html, url: content.finalUrl, time: reply.at } : undefined;
  }

  /** A page that was fetched to show its prices becomes a sighting, so that the item has the right price at once. */
  async function sightingOf(collectionId: string, stored: StoredFetcher, url: string, change: RuleChange) {
    const site = await Site.open(store, collectionId, stored);
    const [latest] = site.known.latestAttempts(stored.id, pageOf(url), 1);
    const page = latest && (await storedPage(url, latest.at + 1));
    if (!latest || !page) return undefined;
    const { source, via, run } = latest;
    const about = {
      url: latest.url,
      source,
      via,
      run,
      at: page.time,
      status: null,
      cost: 0,
      provider: STORED,
    };
    const reading = site.read({ html: page.html, finalUrl: page.url }, about, { siteRules: change.rules });
    return reading.attempt.outcome === 'ok' ? reading : undefined;
  }

  async function planChange(collectionId: string, { site, rule, url, formerCurrency }: Correction, job: Job) {
    const { siteRules, fetchers } = store.collection(collectionId);
    const rules = new Map(siteRules);
    if (rule) rules.set(site, rule);
    else rules.delete(site);
    const change = { site, rules, formerCurrency };
    const parts: Rewrite[] = [
      { changes: [{ type: 'set-site-rule', collectionId, site, rule }], files: new Map() },
    ];
    const effects = { mended: 0, doubted: 0 };
    for (const stored of [...fetchers.values()].filter(hasNoCssRules)) {
      const sighting = url === undefined ? undefined : await sightingOf(collectionId, stored, url, change);
      const plan = await planExtraction(store, { collectionId, fetcherId: stored.id, change, sighting }, job);
      parts.push(plan.rewrite);
      effects.mended += plan.counts.changed;
      effects.doubted += plan.rewrite.doubted ?? 0;
    }
    const changes = parts.flatMap((part) => part.changes);
    return { effects, rewrite: { changes, files: new Map(parts.flatMap(({ files }) => [...files])) } };
  }

  /** What a run has read so far is stored first, so that it is corrected too. */
  async function withRunsPaused<Result>(collectionId: string, work: () => Promise<Result>): Promise<Result> {
    const paused: string[] = [];
    for (const { id } of [...store.collection(collectionId).fetchers.values()].filter(hasNoCssRules)) {
      if ((await runs.view(id))?.state !== 'running') continue;
      await runs.halt(id, 'paused');
      if ((await runs.view(id))?.state === 'paused') paused.push(id);
    }
    try {
      return await work();
    } finally {
      for (const id of paused) await runs.start(collectionId, id);
    }
  }

  return {
    listPrices: (page: PageInQuestion, rule?: SiteRule, typed?: string) => chooserFor(page, rule).list(typed),
    pickPrice: (page: PageInQuestion, rule: SiteRule | undefined, choice: PriceChoice, currency?: string) =>
      chooserFor(page, rule).pick(choice, currency),

    listSiteRules: (collectionId: string) =>
      [...store.collection(collectionId).siteRules].sort(([a], [b]) => (a < b ? -1 : 1)),

    savedPage: store.savedPage,
    testedPage: (url: string, at: number) => storedPage(url, at),

    /** Undefined if this device has no copy of the page as it was last fetched. */
    async storedPage(
      collectionId: string,
      { fetcherId, url }: PageToCorrect,
    ): Promise<PageSource | undefined> {
      const known = await store.knownPages(collectionId);
      return storedPage(url, known.latestAttempts(fetcherId, pageOf(url), 1)[0]?.at);
    },

    async fetchPageAgain(collectionId: string, { fetcherId, url }: PageToCorrect): Promise<PageSource> {
      const { fetcher } = store.fetcher(collectionId, fetcherId);
      const since = Date.now();
      const kept = { ...fetcher, keepDays: Math.max(fetcher.keepDays, 1) };
      const { attempt } = await test(collectionId, { id: fetcherId, fetcher: kept, urls: [url] });
      const page = await storedPage(url, since);
      if (!page) throw new LarderError(`The page did not arrive (${attempt.outcome}). ${attempt.note ?? ''}`);
      return page;
    },

    /** Sets or removes a site's rule, and mends the history by it, in one step that `undoSiteRule` takes back. */
    setSiteRule: (collectionId: string, correction: Correction) =>
      withRunsPaused(collectionId, () =>
        store.jobs.run({ title: 'Correcting the prices', cancellable: true }, async (job) => {
          const { effects, rewrite } = await planChange(collectionId, correction, job);
          await store.commitRewrite(collectionId, rewrite, job);
          return effects;
        }),
      ),

    undoSiteRule: (collectionId: string, site: string) =>
      store.jobs.run({ title: 'Undoing the correction', cancellable: false }, (job) =>
        store.undoSiteRule(collectionId, site, job),
      ),
  };
}
