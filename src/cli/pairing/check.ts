import { messageOf } from '../../core/errors.ts';
import type { AccountId } from '../../core/fetching/providers.ts';
import { PAUSED, type ScheduleStatus, TURN_MS } from '../../core/pairing-protocol.ts';
import type { FetchCalls } from '../../fetch/calls.ts';
import { POLL_EVERY_MS } from '../../fetch/run-rests.ts';
import { Site } from '../../fetch/site.ts';
import { journalPath } from '../../store/api/node.ts';
import { accountInEnvironment, openFetching } from '../fetching.ts';
import { withInterruption } from '../node/interruption.ts';
import { type Larder, withLarder } from '../open-larder.ts';
import { type Chosen, runFetcher } from '../run-fetcher.ts';
import { sendAlerts } from '../send-alerts.ts';
import { Terminal } from '../terminal.ts';
import { webhookOf } from '../webhook.ts';
import type { CheckOrder, CheckResult, Progress } from './check-messages.ts';
import { firstDueAt, restAfterRun } from './next-check.ts';
import { ServedFolder } from './served-folder.ts';

interface Parts {
  larder: Larder;
  calls: FetchCalls;
  order: CheckOrder;
  stop: AbortSignal;
  onProgress: Progress;
}

/** What `larder run` does, for the schedules that paired browsers have handed over. */
export const check = (
  order: CheckOrder,
  asked: AbortSignal,
  onProgress: Progress,
  terminal = new Terminal(),
) =>
  withLarder(order.folder, terminal, { signal: asked }, (larder) =>
    withInterruption(async ({ stop, abandon }) => {
      asked.throwIfAborted();
      const accountOf = async (id: AccountId) =>
        (id !== 'apify' && order.accounts[id]) || accountInEnvironment(id);
      const calls = await openFetching(larder, abandon, { accountOf });
      return checkAll({ larder, calls, order, stop, onProgress });
    }, asked),
  );

async function checkAll(parts: Parts): Promise<CheckResult> {
  const { larder, order } = parts;
  const result: CheckResult = { fetchers: {}, ran: [], failures: [], webhookFailures: [], ownJournal: {} };
  const webhook = order.webhook && webhookOf(order.webhook.address, order.webhook.format);
  /** No alert waits for a later run. A webhook that has failed is left until the next check. */
  async function send() {
    if (webhook && result.webhookFailures.length === 0)
      result.webhookFailures.push(
        ...(await sendAlerts(larder, await larder.collections(), webhook)).failures,
      );
  }
  await send();
  for (const collection of await larder.collections())
    for (const stored of collection.fetchers.values()) {
      if (!Object.hasOwn(order.schedules, stored.id) || stored.fetcher.schedule.mode === 'manual') continue;
      try {
        const { status, hasRun } = await checkFetcher(parts, { collection, ...stored });
        result.fetchers[stored.id] = status;
        if (!hasRun) continue;
        parts.onProgress(stored.id, status);
        result.ran.push(stored.id);
      } catch (error) {
        result.failures.push(`${stored.fetcher.name}: ${messageOf(error)}`);
      }
      await send();
    }
  const own = journalPath((await larder.store.fetching()).device);
  const stamp = (await new ServedFolder(order.folder).journalStamps())[own];
  return { ...result, ownJournal: stamp ? { [own]: stamp } : {} };
}

async function checkFetcher(
  parts: Parts,
  chosen: Chosen,
): Promise<{ status: ScheduleStatus; hasRun: boolean }> {
  const { calls, order, stop, onProgress } = parts;
  const { id, fetcher } = chosen;
  const { askedAt } = order;
  const isAsked = askedAt !== undefined;
  const before = await statusOf(parts, chosen, isAsked || order.isChanged);
  // Asking for a check spends neither credits nor the planner's budget.
  const everything =
    isAsked &&
    order.schedules[id]?.notBefore !== PAUSED &&
    fetcher.provider === 'direct' &&
    fetcher.schedule.mode === 'interval';
  const isDue = everything || (before.nextAt !== null && before.nextAt <= Date.now());
  if (!isDue || stop.aborted) return { status: before, hasRun: false };

  const [turn, turnEndsAt] = [new AbortController(), Date.now() + TURN_MS];
  const ending = AbortSignal.any([stop, turn.signal]);
  const runs = await runFetcher(calls, chosen, {
    everything,
    askedAt,
    stop: ending,
    onProgress(run) {
      onProgress(id, { ...before, run });
      // The next check goes on with it.
      if (Date.now() >= turnEndsAt) turn.abort();
    },
    keyAdvice: (provider) =>
      order.accounts[provider]?.key ? undefined : "give it in the fetcher's settings",
  });
  const after = await statusOf(parts, chosen, false);
  // Pages that a whole run has left due are no reason to begin another at once.
  const nextAt = after.nextAt && Math.max(after.nextAt, ending.aborted ? 0 : Date.now() + POLL_EVERY_MS);
  return { status: { ...after, nextAt, failure: runs.at(-1)?.failure }, hasRun: true };
}

async function statusOf(
  { larder, calls, order }: Parts,
  chosen: Chosen,
  skipsRest: boolean,
): Promise<ScheduleStatus> {
  const { id, collection, fetcher } = chosen;
  const pages = await (await Site.open(await larder.store.fetching(), collection.id, chosen)).pages();
  const run = await calls.viewRun(id);
  const notBefore = order.schedules[id]?.notBefore ?? 0;
  const from = Math.max(Date.now(), notBefore, run && !skipsRest ? restAfterRun(chosen, run) : 0);
  // The rest of a run that was cut short need not be due, if it was told to fetch everything.
  const isCutShort = run?.state === 'paused' || run?.state === 'running';
  return {
    collection: collection.name,
    collectionId: collection.id,
    name: fetcher.name,
    run,
    lastAt: pages.reduce((latest, { attempts }) => Math.max(latest, attempts.at(-1)?.at ?? 0), 0) || null,
    nextAt: notBefore === PAUSED ? null : isCutShort ? from : firstDueAt(chosen, pages, from),
  };
}
