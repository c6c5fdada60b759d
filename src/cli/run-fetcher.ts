/** One fetcher's run, for `larder run` and for the schedules of a paired command. */
import { PROVIDERS } from '../core/fetching/providers.ts';
import { describeRuleFailure, type RunView } from '../core/fetching/views.ts';
import type { Collection, StoredFetcher } from '../core/journal/collection.ts';
import type { PaidProvider } from '../core/pairing-protocol.ts';
import type { FetchCalls } from '../fetch/calls.ts';

const PROGRESS_EVERY_MS = 250;

export type Chosen = StoredFetcher & { collection: Collection };
export type Result = RunView & { collection: string; fetcher: string; failure?: string };

export interface RunOptions {
  everything: boolean;
  /** Pages that were fetched after this time are not part of `everything`. */
  askedAt?: number;
  stop: AbortSignal;
  onProgress(run: RunView): void;
  /** How to give a provider its key, if it has none. */
  keyAdvice(provider: PaidProvider): string | undefined;
}

/** An interrupted run is finished first, and pages that have come due since then get a new run. */
export async function runFetcher(
  calls: FetchCalls,
  chosen: Chosen,
  { everything, askedAt, stop, onProgress, keyAdvice }: RunOptions,
): Promise<Result[]> {
  const { collection, id, fetcher } = chosen;
  const view = async () => (await calls.list(collection.id)).find((one) => one.id === id);
  const showing = setInterval(async () => {
    const run = await calls.viewRun(id);
    if (run) onProgress(run);
  }, PROGRESS_EVERY_MS);
  const pause = () => calls.halt(id, 'paused').catch(() => {});
  stop.addEventListener('abort', pause);
  try {
    const earlier = await calls.viewRun(id);
    const resumed = earlier && !['finished', 'cancelled'].includes(earlier.state) ? earlier : undefined;
    const first = stop.aborted ? null : await calls.run(collection.id, id, everything, askedAt);
    const goesOn = resumed && first?.state === 'finished' && !first.reason && !stop.aborted;
    const second = goesOn && (await calls.run(collection.id, id, everything && !first.everything, askedAt));
    const views = [first, second && second.pages > 0 && second].flatMap((one) => one || []);
    const broken = views.some(({ done }) => done > 0) ? (await view())?.ruleFailures : [];
    const failure =
      broken?.map((one) => `${fetcher.name}: ${describeRuleFailure(one)}`).join(' ') ||
      failureOf(views, resumed, chosen, keyAdvice);
    return views.map((one) => ({
      collection: collection.name,
      fetcher: fetcher.name,
      ...one,
      failure: one === views.at(-1) ? failure : undefined,
    }));
  } finally {
    clearInterval(showing);
    stop.removeEventListener('abort', pause);
  }
}

/** `resumed` is what the first of the runs had done before this command. */
function failureOf(
  views: RunView[],
  resumed: RunView | undefined,
  { fetcher: { name, provider } }: Chosen,
  keyAdvice: RunOptions['keyAdvice'],
): string | undefined {
  const last = views.at(-1);
  if (!last) return undefined;
  const { state, reason, lastNote } = last;
  const advice = provider !== 'direct' && keyAdvice(provider);
  if (state === 'stopped' && advice && /key/.test(reason ?? ''))
    return `${name} was stopped. ${PROVIDERS[provider].name} needs a key: ${advice}.`;
  if (state === 'stopped') return `${name} was stopped. ${reason}`;
  if (state === 'capped' && last.done === 0 && last.spent === 0) return `${name} fetched nothing. ${reason}`;
  const added = (count: (view: RunView) => number) =>
    views.reduce((sum, view) => sum + count(view), resumed ? -count(resumed) : 0);
  const tried = added(({ done }) => done);
  return tried > 0 && added(({ outcomes }) => outcomes.ok ?? 0) === 0
    ? `Every page of ${name} that was tried failed, ${tried} in all. ${lastNote ?? ''}`
    : undefined;
}
