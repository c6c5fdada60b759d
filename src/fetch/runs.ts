import { dayOf } from '../core/days.ts';
import { messageOf } from '../core/errors.ts';
import { dueList } from '../core/fetching/due.ts';
import type { RunNote, RunView } from '../core/fetching/views.ts';
import { type Storages, toUserError } from '../store/api/fetching.ts';
import type { FetchContext } from './context.ts';
import { queueOf, Run, tallyOf } from './run.ts';
import { Site } from './site.ts';
import { Stop } from './visitor.ts';

const POLL_EVERY_MS = 5 * 60_000;

interface Active {
  controller: AbortController;
  ended: Promise<void>;
  run?: Run;
}

/** Starts, stops and resumes runs, at most one for each fetcher. */
export class Runs {
  readonly #active = new Map<string, Active>();
  readonly #polledAt = new Map<string, number>();

  private constructor(
    private readonly context: FetchContext,
    private readonly storages: Storages,
  ) {}

  static async open(context: FetchContext): Promise<Runs> {
    await context.store.sealLeftovers();
    return new Runs(context, await context.store.storages());
  }

  /** Resumes an unfinished run, or else starts a new one. Resolves once the run has begun. */
  start(collectionId: string, fetcherId: string, everything = false): Promise<void> {
    if (this.#active.has(fetcherId)) return Promise.resolve();
    const controller = new AbortController();
    const begun = this.#begin(collectionId, fetcherId, everything);
    const ended = begun.then((note) => this.#go(fetcherId, note, controller.signal)).catch(console.warn);
    this.#active.set(fetcherId, {
      controller,
      ended: ended.finally(() => {
        this.#active.delete(fetcherId);
        this.context.store.announceChange();
      }),
    });
    return begun.then(() => {});
  }

  async whenEnded(fetcherId: string): Promise<void> {
    await this.#active.get(fetcherId)?.ended;
  }

  /** Resolves once the requests in flight have finished. */
  async halt(fetcherId: string, state: 'paused' | 'cancelled'): Promise<void> {
    this.#active.get(fetcherId)?.controller.abort(new Stop(state));
    await this.whenEnded(fetcherId);
    const note = await this.#noteOf(fetcherId);
    if (note && !hasEnded(note)) await this.#save(fetcherId, { ...note, state, reason: undefined });
  }

  async view(fetcherId: string): Promise<RunView | null> {
    const note = await this.#noteOf(fetcherId);
    if (!note) return null;
    const { count, handled } = queueOf(this.storages, fetcherId);
    const tally =
      this.#active.get(fetcherId)?.run?.tally ??
      tallyOf(this.context.store, note.collectionId, fetcherId, note.startedAt);
    return { ...note, ...tally, pages: count, done: handled };
  }

  async forget(fetcherId: string): Promise<void> {
    await this.halt(fetcherId, 'cancelled');
    this.storages.catalogue.drop(queueOf(this.storages, fetcherId).id);
    await this.context.store.settings.update('runs', (notes) =>
      Object.fromEntries(Object.entries(notes ?? {}).filter(([id]) => id !== fetcherId)),
    );
  }

  /** Resumes what a closed app or yesterday's cap cut short, and starts what this device's schedules call for. */
  async poll(): Promise<void> {
    const { store } = this.context;
    const { settings } = store;
    const scheduled = (await settings.get('scheduled')) ?? {};
    for (const [fetcherId, note] of Object.entries((await settings.get('runs')) ?? {})) {
      const { collectionId, state, endedAt = 0 } = note;
      const stored = store.collections().get(collectionId)?.fetchers.get(fetcherId);
      if (!stored) await this.forget(fetcherId);
      if (!stored || this.#active.has(fetcherId) || !store.hasTables(collectionId)) continue;
      const isScheduled = scheduled[fetcherId] === true && stored.fetcher.schedule.mode !== 'manual';
      const goesOn =
        state === 'running' || (state === 'capped' && isScheduled && dayOf(endedAt) < dayOf(Date.now()));
      if (goesOn || (isScheduled && hasEnded(note) && (await this.#hasDue(note, fetcherId))))
        await this.start(collectionId, fetcherId);
    }
  }

  async #hasDue({ collectionId, state, endedAt = 0 }: RunNote, fetcherId: string): Promise<boolean> {
    const { store } = this.context;
    // A run that the user has cancelled is not begun again that day.
    if (state === 'cancelled' && dayOf(endedAt) === dayOf(Date.now())) return false;
    if (Math.abs(Date.now() - (this.#polledAt.get(fetcherId) ?? 0)) < POLL_EVERY_MS) return false;
    this.#polledAt.set(fetcherId, Date.now());
    const stored = store.fetcher(collectionId, fetcherId);
    const pages = await (await Site.open(store, collectionId, stored)).pages();
    return dueList(stored.fetcher, pages, Date.now(), stored.since).due.length > 0;
  }

  async #begin(collectionId: string, fetcherId: string, everything: boolean): Promise<RunNote> {
    this.context.store.fetcher(collectionId, fetcherId);
    const earlier = await this.#noteOf(fetcherId);
    const isResumed = earlier !== undefined && !hasEnded(earlier);
    if (!isResumed) this.storages.catalogue.purge(queueOf(this.storages, fetcherId).id);
    const { startedAt, everything: all } = isResumed
      ? earlier
      : { startedAt: Math.max(Date.now(), (earlier?.startedAt ?? 0) + 1), everything };
    const note: RunNote = { collectionId, startedAt, everything: all, state: 'running' };
    await this.#save(fetcherId, note);
    return note;
  }

  async #go(fetcherId: string, note: RunNote, signal: AbortSignal): Promise<void> {
    const { store } = this.context;
    try {
      // The tables may still be catching up.
      await store.jobs.between(() => {});
      const run = new Run(this.context, this.storages, store.fetcher(note.collectionId, fetcherId), note);
      Object.assign(this.#active.get(fetcherId) ?? {}, { run });
      await run.go(signal);
      await this.#save(fetcherId, { ...note, state: 'finished' });
    } catch (error) {
      const state = error instanceof Stop ? error.state : 'stopped';
      await this.#save(fetcherId, {
        ...note,
        state,
        reason: messageOf(toUserError(error, 'The run')) || undefined,
      });
    }
  }

  async #noteOf(fetcherId: string): Promise<RunNote | undefined> {
    return (await this.context.store.settings.get('runs'))?.[fetcherId];
  }

  async #save(fetcherId: string, note: RunNote): Promise<void> {
    const { settings, announceChange } = this.context.store;
    const endedAt = note.state === 'running' ? undefined : Date.now();
    await settings.update('runs', (notes) => ({ ...notes, [fetcherId]: { ...note, endedAt } }));
    announceChange();
  }
}

const hasEnded = ({ state }: RunNote) => state === 'finished' || state === 'cancelled';
