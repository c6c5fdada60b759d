import { PROVIDERS } from '../../core/fetching/providers.ts';
import type { RunView } from '../../core/fetching/views.ts';
import { counted } from '../../core/wording.ts';
import type { FetchCalls } from '../../fetch/calls.ts';
import type { Given, Outcome } from '../command.ts';
import { chosenFetchers, keyVariableOf, openFetching } from '../fetching.ts';
import { BusyError, withLarder } from '../open-larder.ts';
import { sendAlerts } from '../send-alerts.ts';
import type { Terminal } from '../terminal.ts';
import { webhookOf } from '../webhook.ts';

const PROGRESS_EVERY_MS = 250;

type Chosen = Awaited<ReturnType<typeof chosenFetchers>>[number];
type Result = RunView & { collection: string; fetcher: string; failure?: string };

export async function run(given: Given): Promise<Outcome> {
  const {
    operands: [folder = ''],
    option,
    flag,
    terminal,
  } = given;
  const address = option('webhook') ?? process.env.LARDER_WEBHOOK;
  const webhook = address ? webhookOf(address, option('webhook-format')) : undefined;
  try {
    return await withLarder(folder, terminal, { giveUpIfBusy: true }, async (larder) => {
      const calls = await openFetching(larder);
      const runs: Result[] = [];
      for (const chosen of await chosenFetchers(larder, given))
        runs.push(...(await runFetcher(calls, chosen, flag('all'), terminal)));
      const alerts = webhook
        ? await sendAlerts(larder, await larder.collections(option('collection')), webhook)
        : { sent: 0, failures: [] };

      const failures = [...runs.flatMap(({ failure }) => failure ?? []), ...alerts.failures];
      const status =
        failures.length > 0 ? 'failed' : runs.some(({ pages }) => pages > 0) ? 'fetched' : 'nothing due';
      const lines =
        runs.length > 0
          ? runs.map(describe)
          : ["Nothing is due, since there is no fetcher. Set one up on the app's Fetch screen."];
      if (alerts.sent > 0) lines.push(`Sent ${counted(alerts.sent, 'alert')}.`);
      return { data: { status, runs, alertsSent: alerts.sent, failures }, text: lines.join('\n'), failures };
    });
  } catch (error) {
    if (!(error instanceof BusyError)) throw error;
    return {
      data: { status: 'busy', runs: [], alertsSent: 0, failures: [] },
      text: `${error.message} Nothing was fetched.`,
    };
  }
}

/** An interrupted run is finished first, and pages that have come due since then get a new run. */
async function runFetcher(
  calls: FetchCalls,
  chosen: Chosen,
  everything: boolean,
  terminal: Terminal,
): Promise<Result[]> {
  const { collection, id, fetcher } = chosen;
  const current = async () => (await calls.list(collection.id)).find((view) => view.id === id)?.run;
  const showing = setInterval(async () => {
    const { done = 0, pages = 0 } = (await current()) ?? {};
    terminal.progress(`${fetcher.name}: ${done} of ${counted(pages, 'page')}`);
  }, PROGRESS_EVERY_MS);
  try {
    const isResumed = !['finished', 'cancelled', undefined].includes((await current())?.state);
    const first = await calls.run(collection.id, id, everything);
    const second =
      isResumed &&
      first?.state === 'finished' &&
      (await calls.run(collection.id, id, everything && !first.everything));
    const views = [first, second && second.pages > 0 && second].flatMap((view) => view || []);
    return views.map((view) => ({
      collection: collection.name,
      fetcher: fetcher.name,
      ...view,
      failure: failureOf(view, chosen),
    }));
  } finally {
    clearInterval(showing);
  }
}

function failureOf(
  { state, reason, done, outcomes, lastNote }: RunView,
  { fetcher: { name, provider } }: Chosen,
): string | undefined {
  const lacksKey = provider !== 'direct' && !process.env[keyVariableOf(provider)];
  if (state === 'stopped' && lacksKey && /key/.test(reason ?? ''))
    return `${name} was stopped. ${PROVIDERS[provider].name} needs a key: set ${keyVariableOf(provider)}.`;
  if (state === 'stopped') return `${name} was stopped. ${reason}`;
  // A page that is gone is an answer, and no fault of the run.
  return done > 0 && !outcomes.ok && !outcomes['not found']
    ? `Every page of ${name} failed. ${lastNote ?? ''}`
    : undefined;
}

function describe({ collection, fetcher, state, reason, pages, done, outcomes, spent }: Result): string {
  if (state === 'finished' && pages === 0) return `${collection}, ${fetcher}: nothing is due.`;
  const counts = Object.entries(outcomes).map(([outcome, count]) => `${count} ${outcome}`);
  const facts = [`${done} of ${counted(pages, 'page')}`, ...counts, counted(spent, 'credit')];
  return `${collection}, ${fetcher}: ${facts.join(', ')}.${state === 'capped' ? ` ${reason}` : ''}`;
}
