/** Keeps a browser's schedules and keys the same as the command's. Each side passes on only what it has changed. */
import { DAY, dayOf } from '../../core/days.ts';
import type { RunNote } from '../../core/fetching/views.ts';
import {
  type HandedSchedule,
  PAUSED,
  type PairingChange,
  type PairingNote,
  type PairingStatus,
} from '../../core/pairing-protocol.ts';
import type { PairingStore } from '../../store/api/pairing.ts';

const areSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

const fetchersIn = (store: PairingStore) =>
  [...store.collections().values()].flatMap(({ id: collectionId, fetchers }) =>
    [...fetchers.values()].map((stored) => ({ ...stored, collectionId })),
  );

function notBeforeOf(run: RunNote | undefined): number {
  if (run?.state === 'paused') return PAUSED;
  return run?.state === 'cancelled' ? (dayOf(run.endedAt ?? 0) + 1) * DAY : 0;
}

/** What the command has yet to be told, if anything, and how many schedules still lack the first run that starts them. */
export async function unsentChange(store: PairingStore, agreed: PairingNote, commandAccounts: string[]) {
  const { settings } = store;
  const [scheduled = {}, runs = {}, accounts = {}] = await Promise.all([
    settings.get('scheduled'),
    settings.get('runs'),
    settings.get('accounts'),
  ]);
  const ticked = fetchersIn(store).filter(
    ({ id, fetcher }) => scheduled[id] && fetcher.schedule.mode !== 'manual',
  );
  const on = ticked.filter(({ id }) => runs[id] || agreed.schedules[id]);
  const change: PairingChange = { schedules: {}, accounts: {} };
  for (const id of Object.keys(agreed.schedules))
    if (!on.some((one) => one.id === id)) change.schedules[id] = null;
  for (const { id, fetcher } of on) {
    const { provider } = fetcher;
    const schedule: HandedSchedule = { provider, notBefore: notBeforeOf(runs[id]) };
    if (!areSame(schedule, agreed.schedules[id])) change.schedules[id] = schedule;
    if (provider === 'direct') continue;
    const { key, endpoint } = accounts[provider] ?? {};
    const [account, sent] = [{ key, endpoint }, agreed.accounts[provider]];
    // A browser that never had a key leaves another's alone.
    if (!key && !endpoint && !sent) continue;
    if (!areSame(account, sent) || !commandAccounts.includes(provider)) change.accounts[provider] = account;
  }
  const isEmpty = Object.keys({ ...change.schedules, ...change.accounts }).length === 0;
  return { change: isEmpty ? undefined : change, unstarted: ticked.length - on.length };
}

/** Notes that the command has taken `sent`, and follows what other browsers have turned on or off there. */
export async function agreeWith(
  store: PairingStore,
  before: PairingNote,
  sent: PairingChange | undefined,
  command: PairingStatus,
): Promise<void> {
  const schedules: PairingNote['schedules'] = {};
  const switched: Record<string, boolean> = {};
  for (const { id } of fetchersIn(store)) {
    const [own, theirs] = [{ ...before.schedules, ...sent?.schedules }[id], command.schedules[id]];
    if (theirs) schedules[id] = own ?? theirs;
    if (Boolean(own) !== Boolean(theirs)) switched[id] = Boolean(theirs);
  }
  // A fetcher that was deleted here meanwhile has yet to be turned off there.
  for (const [id, own] of Object.entries({ ...before.schedules, ...sent?.schedules }))
    if (own && command.schedules[id]) schedules[id] ??= own;
  const agreed = { schedules, accounts: { ...before.accounts, ...sent?.accounts } };
  if (!areSame(switched, {})) await store.settings.update('scheduled', (all) => ({ ...all, ...switched }));
  if (!areSame(agreed, before)) await store.settings.update('pairing', () => agreed);
  await closeOvertakenRuns(store, command);
}

/** A run that was cut short here has nothing to resume once the command has finished a later one. */
async function closeOvertakenRuns({ settings }: PairingStore, { fetchers }: PairingStatus): Promise<void> {
  const isOvertaken = ([id, { state, endedAt = 0 }]: [string, RunNote]) => {
    const theirs = fetchers[id]?.run;
    return (
      ['stopped', 'capped'].includes(state) && theirs?.state === 'finished' && theirs.startedAt > endedAt
    );
  };
  if (!Object.entries((await settings.get('runs')) ?? {}).some(isOvertaken)) return;
  await settings.update('runs', (notes = {}) => {
    for (const [id, note] of Object.entries(notes).filter(isOvertaken))
      notes[id] = { ...note, state: 'finished', reason: undefined };
    return notes;
  });
}

/** Ends the pairing here. The schedules go on in the browser that ended it, and in no other. */
export async function endPairing(
  store: PairingStore,
  agreed: PairingNote,
  takesSchedules: boolean,
): Promise<void> {
  const { settings } = store;
  const handed = fetchersIn(store).filter(({ id }) => agreed.schedules[id]);
  if (takesSchedules) {
    // A schedule runs only after a first run, which may have been another browser's.
    const firstRuns = handed.map(({ id, collectionId }): [string, RunNote] => [
      id,
      { collectionId, startedAt: Date.now(), everything: false, state: 'finished' },
    ]);
    await settings.update('runs', (notes) => ({ ...Object.fromEntries(firstRuns), ...notes }));
  } else
    await settings.update('scheduled', (all) => ({
      ...all,
      ...Object.fromEntries(handed.map(({ id }) => [id, false])),
    }));
  await settings.update('pairing', () => undefined);
}
