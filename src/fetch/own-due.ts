/** Plans for a collection that another scraper fills, from the lists of due pages that the scraper was given. */
import { DAY, dayOf } from '../core/days.ts';
import { type Attempt, pageOf } from '../core/fetching/attempt.ts';
import { dueList, type KnownPage, type Verdict } from '../core/fetching/due.ts';
import { fetcherSchema, USUAL_BUDGET_SHARE } from '../core/fetching/fetcher.ts';
import type { FetchingStore } from '../store/api/fetching.ts';
import { Site } from './site.ts';

/** Longer than any rest, so that a page's failures are still known when it comes due again. */
const DAYS_READ = 90;

/** `budget` is in pages a day. It runs from the first list, and what was not used of it is carried over. */
export async function ownDue(
  store: FetchingStore,
  collectionId: string,
  budget?: number,
): Promise<Verdict[]> {
  const planned = (pagesPerDay: number) =>
    fetcherSchema.parse({ name: 'own', own: {}, schedule: { mode: 'planner', pagesPerDay } });
  const pages = await (
    await Site.open(store, collectionId, { id: '', recipeId: '', fetcher: planned(1) })
  ).pages();
  const now = Date.now();
  const { dueLists } = store.collection(collectionId);

  const byPage = new Map(pages.map((page) => [pageOf(page.url), page]));
  let isScraping = false;
  for (const list of dueLists.filter(({ at }) => dayOf(at) < dayOf(now) && at > now - DAYS_READ * DAY)) {
    const listed = (await store.listedUrls(list).catch(() => [])).flatMap(
      (url) => byPage.get(pageOf(url)) ?? [],
    );
    const unanswered = listed.filter((page) => !wasSeenAfter(page, list.at));
    // Until some listed page has come back, the lists may only have been looked at.
    isScraping ||= unanswered.length < listed.length;
    for (const page of isScraping ? unanswered : [])
      if (dayOf(page.attempts.at(-1)?.at ?? 0) < dayOf(list.at)) page.attempts.push(missOf(page, list.at));
  }
  const pagesPerDay = budget ?? Math.max(1, Math.round(pages.length * USUAL_BUDGET_SHARE));
  return dueList(planned(pagesPerDay), pages, now, dayOf(dueLists[0]?.at ?? now) * DAY).due;
}

/** A scrape may be dated by its day alone, or end on the next. Before the oldest kept observation, nothing is known. */
const wasSeenAfter = ({ observations }: KnownPage, time: number) =>
  time < (observations[0]?.time ?? 0) ||
  observations.some((seen) => dayOf(seen.time) >= dayOf(time) && seen.time < time + DAY);

/** A page that the scraper was given and did not bring uses up budget, and rests. */
const missOf = ({ url, source }: KnownPage, at: number): Attempt => ({
  ...{ url, source, at, run: at, provider: 'scraper' },
  ...{ outcome: 'not found', status: null, cost: 1, records: 0 },
});
