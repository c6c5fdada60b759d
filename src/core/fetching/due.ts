import type { Observation, PageFacts } from '../planning/facts.ts';
import { plan } from '../planning/plan.ts';
import { type Attempt, reachedPage } from './attempt.ts';
import type { Fetcher, Schedule } from './fetcher.ts';
import { HOUR, POLICIES, restAfter } from './policies.ts';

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
  /** Why it must not be fetched now, not even on request. */
  hold?: string;
  /** It is a watched link, or a next page of one. */
  isWatched?: boolean;
}

export interface Verdict extends Pick<KnownPage, 'url' | 'source' | 'via' | 'hold'> {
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
  const verdict = ({ url, source, via, hold }: KnownPage, reason: string): Verdict => ({
    url,
    source,
    via,
    hold,
    reason,
  });
  const skips = new Map(pages.map((page) => [page, page.hold ?? reasonToSkip(page, fetcher, now)]));
  // Pages that failed go last, or a few broken ones at the front would pass for a site that is down.
  const free = pages
    .filter((page) => !skips.get(page))
    .sort((a, b) => failedAt(a) - failedAt(b) || weightOf(b) - weightOf(a));
  const skipped = pages.flatMap((page) => (skips.get(page) ? [verdict(page, skips.get(page) ?? '')] : []));
  const reasonFor = (page: KnownPage) => {
    if (failedAt(page) > 0) return 'failed last time';
    return page.attempts.some(({ outcome }) => outcome === 'ok') ? 'no longer fresh' : 'never fetched';
  };
  if (schedule.mode !== 'planner')
    return { due: free.map((page) => verdict(page, reasonFor(page))), skipped };

  const seen = pages.filter(({ observations }) => observations.length > 0);
  const facts = seen.map(
    (page): PageFacts => ({ ...page, weight: weightOf(page), isAvailable: !skips.get(page) }),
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

/** The run in which a page last failed, or 0 if it has not failed since it was fetched. */
function failedAt({ attempts }: KnownPage): number {
  const last = attempts.findLast(reachedPage);
  return last && last.outcome !== 'ok' ? last.run : 0;
}

/** What a run fetches: what is due, or on request all that may be asked for. */
export function chosenFrom({ due, skipped }: DueList, everything: boolean): DueList {
  if (!everything) return { due, skipped };
  return {
    due: [...due, ...skipped.filter(({ hold }) => !hold)],
    skipped: skipped.filter(({ hold }) => hold),
  };
}

/** Why a page must not be fetched now, if there is a reason. */
function reasonToSkip(
  { attempts, observations, isWatched }: KnownPage,
  fetcher: Fetcher,
  now: number,
): string | undefined {
  const { schedule } = fetcher;
  const lastSeen = observations.at(-1)?.time ?? -Infinity;
  const isAllowedNow = ({ refusedHost = '' }: Attempt) => fetcher.privateHosts?.includes(refusedHost);
  const rest = restAfter(
    attempts.filter((attempt) => attempt.at >= lastSeen && !isAllowedNow(attempt)),
    isWatched ? longestWatchedRest(schedule) : undefined,
  );
  // Someone who starts a run by hand wants a page that has failed once to be tried again.
  if (rest && now < rest.until && (schedule.mode !== 'manual' || rest.runs > 1))
    return `resting after: ${rest.failure}`;

  const last = attempts.findLast(({ outcome }) => outcome === 'ok');
  if (schedule.mode !== 'interval')
    return now - Math.max(last?.at ?? -Infinity, lastSeen) < freshFor(fetcher) ? 'still fresh' : undefined;
  return now < intervalEndOf(attempts, schedule.hours) ? 'its interval has not passed' : undefined;
}

/** A watched link is to be checked as often as the user was told, however long it has failed. */
const longestWatchedRest = (schedule: Schedule) =>
  (schedule.mode === 'interval' ? schedule.hours : 24) * HOUR * (1 - INTERVAL_SLACK);

/** When a watched link is next due, if it is checked at an interval. */
export function nextCheckAt(attempts: readonly Attempt[], schedule: Schedule): number | undefined {
  if (schedule.mode !== 'interval') return undefined;
  const restsUntil = restAfter(attempts, longestWatchedRest(schedule))?.until ?? 0;
  return Math.max(intervalEndOf(attempts, schedule.hours), restsUntil);
}

function intervalEndOf(attempts: readonly Attempt[], hours: number): number {
  // The interval counts from the start of the page's run, or the last pages of a long run would miss the next run.
  const interval = hours * HOUR;
  // A page that was the wrong one, or gone, is no likelier to be right before its time.
  const answered = attempts
    .filter(reachedPage)
    .findLast(({ outcome }) => outcome === 'ok' || !POLICIES[outcome].isSiteWide);
  const fetchedAt = answered ? Math.max(answered.run, answered.at - interval / 2) : -Infinity;
  return fetchedAt + interval * (1 - INTERVAL_SLACK);
}
