import { Inbox } from './alerts/inbox.ts';
import { alertingCalls } from './calls/alerting.ts';
import { collectionCalls } from './calls/collections.ts';
import { comparingCalls } from './calls/comparing.ts';
import { importingCalls } from './calls/importing.ts';
import { overviewCalls } from './calls/overview.ts';
import { planningCalls } from './calls/planning.ts';
import { rateCalls } from './calls/rates.ts';
import { readingCalls } from './calls/reading.ts';
import { repairingCalls } from './calls/repairing.ts';
import { safekeepingCalls } from './calls/safekeeping.ts';
import { storingCalls } from './calls/storing.ts';
import { dropDamagedTables } from './check.ts';
import { isCorruption } from './faults.ts';
import { Keeper, type StoreOptions } from './keeper.ts';

type Calls = Record<string, (...args: never[]) => Promise<unknown>>;

/**
 * Everything that can be asked of the store. Arguments and results are plain data, so that any tab can call,
 * and a call does no harm when it is repeated, which happens if the owning tab closes before it answers.
 * `moreCalls` are those of the layers above.
 */
export async function openStore<More extends Calls = Record<never, never>>(
  options: StoreOptions,
  moreCalls?: (keeper: Keeper) => More,
) {
  let inbox: Inbox | undefined;
  const refreshInbox = () => inbox?.refresh().catch(console.warn);
  const keeper = await Keeper.open({
    ...options,
    onEvent(event) {
      options.onEvent?.(event);
      if (event.type === 'changed') refreshInbox();
    },
  });
  inbox = new Inbox(keeper, options.onEvent);
  refreshInbox();
  return selfMending(keeper, {
    ...collectionCalls(keeper),
    ...importingCalls(keeper),
    ...readingCalls(keeper),
    ...overviewCalls(keeper),
    ...alertingCalls(keeper, inbox),
    ...comparingCalls(keeper),
    ...rateCalls(keeper),
    ...storingCalls(keeper),
    ...planningCalls(keeper),
    ...repairingCalls(keeper),
    ...safekeepingCalls(keeper),
    ...(moreCalls?.(keeper) as More),
    listJobs: async () => keeper.jobs.list(),
    cancelJob: async (id: string) => keeper.jobs.cancel(id),
    retryJob: async (id: string) => keeper.jobs.retry(id),
  });
}

export type Store = Awaited<ReturnType<typeof openStore<Record<never, never>>>>;

/** A call that runs into a damaged database has it rebuilt, and is made once more. */
function selfMending<Some extends Calls>(keeper: Keeper, calls: Some): Some {
  let mending: Promise<void> | undefined;
  async function mend() {
    const { caughtUp } = await keeper.jobs.between(() => {
      dropDamagedTables(keeper);
      keeper.announceChange();
      return { caughtUp: keeper.catchUp() };
    });
    await caughtUp;
  }
  const guarded = Object.entries(calls).map(([name, call]) => [
    name,
    (...args: never[]) =>
      call(...args).catch(async (error) => {
        // Stored JSON that does not parse is damage that SQLite cannot see.
        if (!isCorruption(error) && !(error instanceof SyntaxError)) throw error;
        mending ??= mend().finally(() => {
          mending = undefined;
        });
        await mending;
        return call(...args);
      }),
  ]);
  return Object.fromEntries(guarded);
}
