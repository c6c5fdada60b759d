/** Keeps a browser's schedules and keys the same as the command's. Each side passes on only what it has changed. */
import { finishedRun, type RunNote } from '../../core/fetching/views.ts';
import {
  PAUSED,
  type PairingChange,
  type PairingNote,
  type PairingStatus,
} from '../../core/pairing-protocol.ts';
import type { PairingStore } from '../../store/api/pairing.ts';
import { restsUntil } from '../run-rests.ts';

const areSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

const fetchersIn = (store: PairingStore) =>
  [...store.collections().values()].flatMap(({ id: collectionId, fetchers }) =>
    [...fetchers.values()].map((stored) => ({ ...stored, collectionId })),
  );

function notBeforeOf(run: RunNote | undefined): number {
  if (run?.state === 'paused') return PAUSED;
  return run?.state === 'cancelled' ? restsUntil(run) : 0;
}

/** The note that a pairing begins with. What was decided here before it undoes no other browser's pause. */
export async function firstNote({ settings }: PairingStore): Promise<PairingNote> {
  const runs = Object.entries((await settings.get('runs')) ?? {});
  const decisions = Object.fromEntries(runs.map(([id, { decidedAt = 0 }]) => [id, decidedAt]));
  return { schedules: {}, accounts: {}, decisions };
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
  const change: PairingChange = { schedules: {}, accounts: {}, decisions: {} };
  for (const id of Object.keys(agreed.schedules))
    if (!on.some((one) => one.id === id)) change.schedules[id] = null;
  for (const { id, fetcher } of on) {
    const { provider } = fetcher;
    const decidedAt = runs[id]?.decidedAt ?? 0;
    const isDecided = decidedAt !== (agreed.decisions?.[id] ?? 0);
    if (isDecided) change.decisions[id] = decidedAt;
    if (isDecided || provider !== agreed.schedules[id]?.provider)
      change.schedules[id] = { provider, notBefore: notBeforeOf(runs[id]) };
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
    if (theirs) schedules[id] = { ...theirs, provider: (own ?? theirs).provider };
    if (Boolean(own) !== Boolean(theirs)) switched[id] = Boolean(theirs);
  }
  // A fetcher that was deleted here meanwhile has yet to be turned off there.
  for (const [id, own] of Object.entries({ ...before.schedules, ...sent?.schedules }))
    if (own && command.schedules[id]) schedules[id] ??= own;
  const agreed: PairingNote = {
    schedules,
    accounts: { ...before.accounts, ...sent?.accounts },
    decisions: { ...before.decisions, ...sent?.decisions },
    settingsId: command.settingsId,
    webhookHost: command.webhook?.host,
    lostWebhook: command.webhook ? undefined : before.lostWebhook,
  };
  if (!areSame(switched, {})) await store.settings.update('scheduled', (all) => ({ ...all, ...switched }));
  if (!areSame(agreed, before)) await store.settings.update('pairing', () => agreed);
  await closeOvertakenRuns(store, agreed, command);
}

/** A run has nothing to resume here once the command has finished a later one, or another browser has ended its pause. */
async function closeOvertakenRuns(
  { settings }: PairingStore,
  { decisions }: PairingNote,
  { fetchers, schedules }: PairingStatus,
): Promise<void> {
  const isOvertaken = ([id, { state, endedAt = 0, decidedAt = 0 }]: [string, RunNote]) => {
    if (state === 'paused')
      return decidedAt === decisions?.[id] && (schedules[id]?.notBefore ?? PAUSED) !== PAUSED;
    const theirs = fetchers[id]?.run;
    return (
      ['stopped', 'capped'].includes(state) && theirs?.state === 'finished' && theirs.startedAt >= endedAt
    );
  };
  if (!Object.entries((await settings.get('runs')) ?? {}).some(isOvertaken)) return;
  await settings.update('runs', (notes = {}) => {
    for (const [id, note] of Object.entries(notes).filter(isOvertaken))
      notes[id] = { ...note, state: 'finished', reason: undefined };
    return notes;
  });
}

/** When a pairing ends, the schedules go on in the browser that ended it, and in no other. */
export async function settleSchedules(
  store: PairingStore,
  agreed: PairingNote,
  takesSchedules: boolean,
): Promise<void> {
  const { settings } = store;
  const handed = fetchersIn(store).filter(({ id }) => agreed.schedules[id]);
  if (takesSchedules) {
    await settings.update('runs', (notes = {}) => {
      for (const { id, collectionId } of handed) {
        // The first run may have been another browser's. So may a pause.
        const note = notes[id] ?? finishedRun(collectionId, Date.now());
        const isPaused =
          agreed.schedules[id]?.notBefore === PAUSED &&
          (note.decidedAt ?? 0) === (agreed.decisions?.[id] ?? 0);
        notes[id] = isPaused ? { ...note, state: 'paused' } : note;
      }
      return notes;
    });
  } else
    await settings.update('scheduled', (all) => ({
      ...all,
      ...Object.fromEntries(handed.map(({ id }) => [id, false])),
    }));
}
