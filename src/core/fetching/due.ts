import type { Observation, PageFacts } from '../planning/facts.ts';
import { plan } from '../planning/plan.ts';
import type { Attempt } from './attempt.ts';
import type { Fetcher } from './fetcher.ts';
import { HOUR, restAfter } from './policies.ts';

/** So that a daily job which starts a little early still finds yesterday's pages due. */
const INTERVAL_SLACK = 0.02;

export interface KnownPage {
  url: string;
  source: string;
  via?: Attempt['via'];
  /** The fetcher's latest attempts, in order. */
  attempts: Attempt[];
  /** The latest observations, from any scrape or fetch. Only the planner needs them. */
  observations: Observation[];
}

export interface Verdict extends Pick<KnownPage, 'url' | 'source' | 'via'> {
  reason: string;
}

export interface DueList {
  /** The most urgent first. */
  due: Verdict[];
  skipped: Verdict[];
  /** The number of fetches that the planner's budget still allows. */
  credit?: number;
}

/** How old a reply may be and still stand in for a fetch. */
export function freshFor({ freshHours, schedule }: Fetcher): number {
  return HOUR * Math.min(freshHours, schedule.mode === 'interval' ? schedule.hours / 2 : Infinity);
}

/** Which of a fetcher's pages are worth fetching now. `since` is when its schedule began. */
export function dueList(fetcher: Fetcher, pages: readonly KnownPage[], now: number, since: number): DueList {
  const { schedule } = fetcher;
  const weightOf = ({ url }: KnownPage) =>
    fetcher.priorities.find(({ text }) => url.includes(text))?.weight ?? 1;
  const verdict = ({ url, source, via }: KnownPage, reason: string): Verdict => ({
    url,
    source,
    via,
    reason,
  });
  const holds = new Map(pages.map((page) => [page, reasonToSkip(page, fetcher, now)]));
  const free = pages.filter((page) => !holds.get(page)).sort((a, b) => weightOf(b) - weightOf(a));
  const skipped = pages.flatMap((page) => (holds.get(page) ? [verdict(page, holds.get(page) ?? '')] : []));
  const reasonFor = ({ attempts }: KnownPage) =>
    attempts.length === 0
      ? 'never fetched'
      : attempts.at(-1)?.outcome === 'ok'
        ? 'no longer fresh'
        : 'failed last time';
  if (schedule.mode !== 'planner')
    return { due: free.map((page) => verdict(page, reasonFor(page))), skipped };

  const seen = pages.filter(({ observations }) => observations.length > 0);
  const facts = seen.map(
    (page): PageFacts => ({ ...page, weight: weightOf(page), isAvailable: !holds.get(page) }),
  );
  const failures = pages.flatMap(({ attempts }) =>
    attempts.flatMap(({ outcome, cost, at }) => (outcome !== 'ok' && cost > 0 ? [at] : [])),
  );
  const { due, credit } = plan(facts, { ...schedule, now, since, failures });
  const chosen = new Map(due.flatMap(({ page, reason }) => (seen[page] ? [[seen[page], reason]] : [])));
  const unseen = free.filter(({ observations }) => observations.length === 0);
  const passedOver = free.filter((page) => page.observations.length > 0 && !chosen.has(page));
  return {
    due: [
      ...unseen.map((page) => verdict(page, reasonFor(page))),
      ...[...chosen].map(([page, reason]) => verdict(page, reason)),
    ],
    skipped: [...skipped, ...passedOver.map((page) => verdict(page, 'not worth the budget today'))],
    credit,
  };
}

/** Why a page must not be fetched now, if there is a reason. */
function reasonToSkip(
  { attempts, observations }: KnownPage,
  fetcher: Fetcher,
  now: number,
): string | undefined {
  const { schedule } = fetcher;
  const lastSeen = observations.at(-1)?.time ?? -Infinity;
  const rest = restAfter(attempts.filter(({ at }) => at >= lastSeen));
  // Someone who starts a run by hand wants a page that has failed once to be tried again.
  if (rest && now < rest.until && (schedule.mode !== 'manual' || rest.runs > 1))
    return `resting after: ${rest.failure}`;

  const last = attempts.findLast(({ outcome }) => outcome === 'ok');
  if (schedule.mode !== 'interval')
    return now - Math.max(last?.at ?? -Infinity, lastSeen) < freshFor(fetcher) ? 'still fresh' : undefined;
  // The interval counts from the start of the page's run, or the last pages of a long run would miss the next run.
  const interval = schedule.hours * HOUR;
  const fetchedAt = last ? Math.max(last.run, last.at - interval / 2) : -Infinity;
  return now - fetchedAt < interval * (1 - INTERVAL_SLACK) ? 'its interval has not passed' : undefined;
}
