import { dayOf, isoDay } from '../../../core/days.ts';
import { LarderError } from '../../../core/errors.ts';
import { jsonIn } from '../../../core/journal/format.ts';
import { pathFor, readReply, requestsFor } from '../../../core/rates/frankfurter.ts';
import { type Quotes, spanOf } from '../../../core/rates/quotes.ts';
import type { AddedRates, DaySpan } from '../../../core/rates/views.ts';
import type { CurrentRates } from '../../log/current-rates.ts';
import type { Journal } from '../../log/journal.ts';
import type { RawLog } from '../../log/raw-log.ts';
import type { Jobs } from '../../platform/jobs.ts';
import { firstDayOf } from '../../tables/census.ts';
import type { CollectionDatabases } from '../../tables/collection-databases.ts';
import { addRates } from './add-rates.ts';

interface Deps {
  jobs: Jobs;
  journal: Journal;
  rawLog: RawLog;
  rates: CurrentRates;
  collectionDatabases: CollectionDatabases;
  announceChange(): void;
}

const TIMEOUT_MS = 30_000;
const WAY_OUT = "Try again later, or import the ECB's file.";

/** Fetches the days that the files lack, from the earliest data to today. Only the storing waits in the job queue. */
export async function updateRates(deps: Deps, service: string, now: number): Promise<AddedRates[]> {
  const files = [...(await deps.rates.load()).files.values()];
  const stored = files.flatMap((quotes) => (quotes ? spanOf(quotes) : []));
  const wanted = { firstDay: Math.min(dayOf(now), ...firstDays(deps)), lastDay: dayOf(now) };
  const added: AddedRates[] = [];
  for (const request of requestsFor(wanted, stored)) {
    const reply = await fetchReply(service, request);
    const { firstDay, lastDay } = spanOf(quotesIn(await reply.text()));
    if (stored.some((span) => span.firstDay <= firstDay && lastDay <= span.lastDay)) continue;
    const file = new File([reply], `frankfurter-${isoDay(firstDay)}-to-${isoDay(lastDay)}.json`);
    const about = { title: 'Storing the rates', cancellable: false };
    const { rates, refused } = await deps.jobs.run(about, (job) => addRates(deps, [file], job));
    if (refused[0]) throw unusable(refused[0].reason);
    added.push(...rates.filter(({ isNew }) => isNew));
  }
  return added;
}

function firstDays({ journal, collectionDatabases }: Deps): number[] {
  return [...journal.collections.keys()]
    .flatMap((id) => collectionDatabases.get(id) ?? [])
    .flatMap((tables) => firstDayOf(tables) ?? []);
}

async function fetchReply(service: string, request: DaySpan): Promise<Blob> {
  const unreachable = () => {
    throw new LarderError(`${new URL(service).host} could not be reached. You may be offline. ${WAY_OUT}`);
  };
  const response = await fetch(service + pathFor(request), {
    referrerPolicy: 'no-referrer',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(unreachable);
  if (!response.ok) throw unusable(`Its status is ${response.status}.`);
  return response.blob().catch(unreachable);
}

function quotesIn(reply: string): Quotes {
  try {
    return readReply(jsonIn(reply));
  } catch (error) {
    throw error instanceof LarderError ? unusable(error.message) : error;
  }
}

const unusable = (reason: string) =>
  new LarderError(`The reply of the rates service cannot be used. ${reason} ${WAY_OUT}`);
