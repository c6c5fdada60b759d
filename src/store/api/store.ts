import { Inbox } from '../derive/alerts/inbox.ts';
import { isCorruption } from '../platform/errors.ts';
import { alertingCalls } from './alerting.ts';
import { backupCalls } from './backups.ts';
import { collectionCalls } from './collections.ts';
import { comparingCalls } from './comparing.ts';
import { importingCalls } from './importing.ts';
import { lookupCalls } from './lookups.ts';
import { mergingCalls } from './merging.ts';
import { overviewCalls } from './overview.ts';
import { openParts, type StoreOptions, type StoreParts } from './parts.ts';
import { planningCalls } from './planning.ts';
import { rateCalls } from './rates.ts';
import { readingCalls } from './reading.ts';
import { repairingCalls } from './repairing.ts';
import { storingCalls } from './storing.ts';

export type Calls = Record<string, (...args: never[]) => Promise<unknown>>;

/**
 * Everything that can be asked of the store. Arguments and results are plain data, so that any tab can call,
 * and a call does no harm when it is repeated, which happens if the owning tab closes before it answers.
 * `moreCalls` are those of the layers above.
 */
export async function openStore<More extends Calls = Record<never, never>>(
  options: StoreOptions,
  moreCalls?: (parts: StoreParts) => More,
) {
  let inbox: Inbox | undefined;
  const refreshInbox = () => inbox?.refresh().catch(console.warn);
  const parts = await openParts({
    ...options,
    onEvent(event) {
      options.onEvent?.(event);
      if (event.type === 'changed') refreshInbox();
    },
  });
  inbox = new Inbox(parts, options.onEvent);
  refreshInbox();
  return withRebuildOnDamage(parts, {
    ...collectionCalls(parts),
    ...importingCalls(parts),
    ...readingCalls(parts),
    ...overviewCalls(parts),
    ...alertingCalls(parts, inbox),
    ...comparingCalls(parts),
    ...rateCalls(parts),
    ...lookupCalls(parts),
    ...storingCalls(parts),
    ...planningCalls(parts),
    ...repairingCalls(parts),
    ...backupCalls(parts),
    ...mergingCalls(parts),
    ...(moreCalls?.(parts) as More),
    listJobs: async () => parts.jobs.list(),
    cancelJob: async (id: string) => parts.jobs.cancel(id),
    retryJob: async (id: string) => parts.jobs.retry(id),
  });
}

export type Store = Awaited<ReturnType<typeof openStore<Record<never, never>>>>;

/** A call that runs into a damaged database has it rebuilt, and is made once more. */
function withRebuildOnDamage<Some extends Calls>(parts: StoreParts, calls: Some): Some {
  let rebuilding: Promise<void> | undefined;
  async function rebuild() {
    const { dropDamagedTables } = await import('../derive/integrity.ts');
    const { caughtUp } = await parts.jobs.between(() => {
      dropDamagedTables(parts);
      parts.announceChange();
      return { caughtUp: parts.deriver.catchUp() };
    });
    await caughtUp;
  }
  const guarded = Object.entries(calls).map(([name, call]) => [
    name,
    (...args: never[]) =>
      call(...args).catch(async (error) => {
        // Stored JSON that does not parse is damage that SQLite cannot see.
        if (!isCorruption(error) && !(error instanceof SyntaxError)) throw error;
        rebuilding ??= rebuild().finally(() => {
          rebuilding = undefined;
        });
        await rebuilding;
        return call(...args);
      }),
  ]);
  return Object.fromEntries(guarded);
}
