import { counted } from '../../core/wording.ts';
import type { FetchCalls } from '../../fetch/calls.ts';
import type { Given, Outcome } from '../command.ts';
import { chosenFetchers, isPaid, keyVariableOf, openFetching } from '../fetching.ts';
import { withInterruption } from '../node/interruption.ts';
import { BusyError, type Larder, withLarder } from '../open-larder.ts';
import { type Result, type RunOptions, runFetcher } from '../run-fetcher.ts';
import { sendAlerts } from '../send-alerts.ts';
import { type Webhook, webhookOf } from '../webhook.ts';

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
    else if (!stop.aborted)
      runs.push(...(await runFetcher(calls, chosen, optionsFor(fetcher.name, given, stop))));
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

const optionsFor = (name: string, { flag, terminal }: Given, stop: AbortSignal): RunOptions => ({
  everything: flag('all'),
  stop,
  onProgress: ({ done, pages }) => terminal.progress(`${name}: ${done} of ${counted(pages, 'page')}`),
  keyAdvice: (provider) =>
    process.env[keyVariableOf(provider)] ? undefined : `set ${keyVariableOf(provider)}`,
});

function describe({ collection, fetcher, state, reason, pages, done, outcomes, spent }: Result): string {
  const counts = Object.entries(outcomes).map(([outcome, count]) => `${count} ${outcome}`);
  const facts = [`${done} of ${counted(pages, 'page')}`, ...counts, counted(spent, 'credit')];
  const summary = state === 'finished' && pages === 0 ? 'nothing is due' : facts.join(', ');
  return `${collection}, ${fetcher}: ${summary}.${reason && state !== 'stopped' ? ` ${reason}` : ''}`;
}
