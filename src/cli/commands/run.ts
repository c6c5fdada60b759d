import { PROVIDERS } from '../../core/fetching/providers.ts';
import { describeRuleFailure, type RunView } from '../../core/fetching/views.ts';
import { counted } from '../../core/wording.ts';
import type { FetchCalls } from '../../fetch/calls.ts';
import type { Given, Outcome } from '../command.ts';
import { chosenFetchers, isPaid, keyVariableOf, openFetching } from '../fetching.ts';
import { withInterruption } from '../node/interruption.ts';
import { BusyError, type Larder, withLarder } from '../open-larder.ts';
import { sendAlerts } from '../send-alerts.ts';
import { type Webhook, webhookOf } from '../webhook.ts';

const PROGRESS_EVERY_MS = 250;

type Chosen = Awaited<ReturnType<typeof chosenFetchers>>[number];
type Result = RunView & { collection: string; fetcher: string; failure?: string };

export async function run(given: Given): Promise<Outcome> {
  const { operands, option, terminal } = given;
  const address = option('webhook') ?? process.env.LARDER_WEBHOOK;
  const webhook = address ? webhookOf(address, option('webhook-format')) : undefined;
  try {
    return await withLarder(operands[0] ?? '', terminal, { giveUpIfBusy: true }, (larder) =>
      withInterruption(async ({ stop, abandon }) =>
        runAll(larder, await openFetching(larder, abandon, { trustsSoleHost: true }), given, webhook, stop),
      ),
    );
  } catch (error) {
    if (!(error instanceof BusyError)) throw error;
    return {
      data: { status: 'busy', runs: [], skipped: [], alertsSent: 0, failures: [] },
      text: `${error.message} Nothing was fetched.`,
    };
  }
}

async function runAll(
  larder: Larder,
  calls: FetchCalls,
  given: Given,
  webhook: Webhook | undefined,
  stop: AbortSignal,
): Promise<Outcome> {
  const runs: Result[] = [];
  const skipped: { collection: string; fetcher: string }[] = [];
  for (const chosen of await chosenFetchers(larder, given)) {
    const { collection, fetcher } = chosen;
    const isUnasked = fetcher.schedule.mode === 'manual' && given.option('fetcher') === undefined;
    if (isUnasked && (await isPaid(fetcher)))
      skipped.push({ collection: collection.name, fetcher: fetcher.name });
    else if (!stop.aborted) runs.push(...(await runFetcher(calls, chosen, given, stop)));
  }
  const alerts =
    webhook && !stop.aborted
      ? await sendAlerts(larder, await larder.collections(given.option('collection')), webhook)
      : { sent: 0, failures: [] };

  const failures = [...runs.flatMap(({ failure }) => failure ?? []), ...alerts.failures];
  if (stop.aborted)
    failures.push('The run was interrupted. What it fetched is kept, and the next run goes on from there.');
  const status =
    failures.length > 0 ? 'failed' : runs.some(({ pages }) => pages > 0) ? 'fetched' : 'nothing due';
  const lines = [
    ...runs.map(describe),
    ...skipped.map(
      ({ collection, fetcher }) =>
        `${collection}, ${fetcher}: not run, since it costs credits and has no schedule. Give it one, or name it with --fetcher.`,
    ),
  ];
  if (lines.length === 0 && !stop.aborted)
    lines.push("Nothing is due, since there is no fetcher. Set one up on the app's Fetch screen.");
  if (alerts.sent > 0) lines.push(`Sent ${counted(alerts.sent, 'alert')}.`);
  return {
    data: { status, runs, skipped, alertsSent: alerts.sent, failures },
    text: lines.join('\n'),
    failures,
  };
}

/** An interrupted run is finished first, and pages that have come due since then get a new run. */
async function runFetcher(
  calls: FetchCalls,
  chosen: Chosen,
  { flag, terminal }: Given,
  stop: AbortSignal,
): Promise<Result[]> {
  const { collection, id, fetcher } = chosen;
  const view = async () => (await calls.list(collection.id)).find((one) => one.id === id);
  const showing = setInterval(async () => {
    const { done = 0, pages = 0 } = (await calls.viewRun(id)) ?? {};
    terminal.progress(`${fetcher.name}: ${done} of ${counted(pages, 'page')}`);
  }, PROGRESS_EVERY_MS);
  const pause = () => calls.halt(id, 'paused').catch(() => {});
  stop.addEventListener('abort', pause);
  try {
    const earlier = await calls.viewRun(id);
    const resumed = earlier && !['finished', 'cancelled'].includes(earlier.state) ? earlier : undefined;
    const first = stop.aborted ? null : await calls.run(collection.id, id, flag('all'));
    const goesOn = resumed && first?.state === 'finished' && !first.reason && !stop.aborted;
    const second = goesOn && (await calls.run(collection.id, id, flag('all') && !first.everything));
    const views = [first, second && second.pages > 0 && second].flatMap((one) => one || []);
    const broken = views.some(({ done }) => done > 0) ? (await view())?.ruleFailures : [];
    const failure =
      broken?.map((one) => `${fetcher.name}: ${describeRuleFailure(one)}`).join(' ') ||
      failureOf(views, resumed, chosen);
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
): string | undefined {
  const last = views.at(-1);
  if (!last) return undefined;
  const { state, reason, lastNote } = last;
  const lacksKey = provider !== 'direct' && !process.env[keyVariableOf(provider)];
  if (state === 'stopped' && lacksKey && /key/.test(reason ?? ''))
    return `${name} was stopped. ${PROVIDERS[provider].name} needs a key: set ${keyVariableOf(provider)}.`;
  if (state === 'stopped') return `${name} was stopped. ${reason}`;
  if (state === 'capped' && last.done === 0 && last.spent === 0) return `${name} fetched nothing. ${reason}`;
  const added = (count: (view: RunView) => number) =>
    views.reduce((sum, view) => sum + count(view), resumed ? -count(resumed) : 0);
  const tried = added(({ done }) => done);
  return tried > 0 && added(({ outcomes }) => outcomes.ok ?? 0) === 0
    ? `Every page of ${name} that was tried failed, ${tried} in all. ${lastNote ?? ''}`
    : undefined;
}

function describe({ collection, fetcher, state, reason, pages, done, outcomes, spent }: Result): string {
  const counts = Object.entries(outcomes).map(([outcome, count]) => `${count} ${outcome}`);
  const facts = [`${done} of ${counted(pages, 'page')}`, ...counts, counted(spent, 'credit')];
  const summary = state === 'finished' && pages === 0 ? 'nothing is due' : facts.join(', ');
  return `${collection}, ${fetcher}: ${summary}.${reason && state !== 'stopped' ? ` ${reason}` : ''}`;
}
