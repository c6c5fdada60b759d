import { messageOf } from '../core/errors.ts';
import { dueList } from '../core/fetching/due.ts';
import { finishedRun, type RunNote, type RunView } from '../core/fetching/views.ts';
import { type Storages, toUserError } from '../store/api/fetching.ts';
import { type FetchContext, type Spendings, TurnOver } from './context.ts';
import { Run } from './run.ts';
import { RunQueue } from './run-queue.ts';
import { POLL_EVERY_MS, restsUntil } from './run-rests.ts';
import { Site } from './site.ts';
import { Tally } from './tally.ts';
import { Stop } from './visitor.ts';

interface Active {
  controller: AbortController;
  ended: Promise<void>;
  tally?: Tally;
}

/** Starts, stops and resumes runs, at most one for each fetcher. */
export class Runs {
  readonly #active = new Map<string, Active>();
  /** By collection, the pages that are being fetched outside any run. */
  readonly #arriving = new Map<Promise<void>, string>();
  readonly #polledAt = new Map<string, number>();

  private constructor(
    private readonly context: FetchContext,
    private readonly storages: Storages,
    private readonly spendings: Spendings,
  ) {}

  static async open(context: FetchContext, spendings: Spendings): Promise<Runs> {
    await context.store.sealLeftovers();
    return new Runs(context, await context.store.storages(), spendings);
  }

  /** Resumes an unfinished run, or else starts a new one. Resolves once the run has begun. `askedAt` is its start. */
  start(collectionId: string, fetcherId: string, everything = false, askedAt = Date.now()): Promise<void> {
    if (this.#active.has(fetcherId)) return Promise.resolve();
    const controller = new AbortController();
    const begun = this.#begin(collectionId, fetcherId, everything, askedAt);
    const ended = begun
      .then((note) => this.#goInTurn(fetcherId, note, controller.signal))
      .catch(console.warn);
    this.#active.set(fetcherId, {
      controller,
      ended: ended.finally(() => {
        this.#active.delete(fetcherId);
        this.context.store.announceChange();
      }),
    });
    return begun.then(() => {});
  }

  /** The collection's runs wait for these pages to be logged, or they would fetch them too. */
  waitFor(collectionId: string, logged: Promise<void>): void {
    this.#arriving.set(logged, collectionId);
    void logged.finally(() => this.#arriving.delete(logged));
  }

  async whenEnded(fetcherId: string): Promise<void> {
    await this.#active.get(fetcherId)?.ended;
  }

  /** Resolves once the requests in flight have finished. */
  async halt(fetcherId: string, state: 'paused' | 'cancelled'): Promise<void> {
    this.#active.get(fetcherId)?.controller.abort(new Stop(state));
    await this.whenEnded(fetcherId);
    const note = await this.#noteOf(fetcherId);
    if (note && !hasEnded(note) && note.state !== state)
      await this.#save(fetcherId, { ...note, state, reason: undefined, decidedAt: nextDecisionAt(note) });
  }

  async view(fetcherId: string): Promise<RunView | null> {
    const note = await this.#noteOf(fetcherId);
    if (!note) return null;
    const tally = (this.#active.get(fetcherId)?.tally ?? this.#storedTally(fetcherId, note)).view();
    return { ...note, ...tally, pages: Math.max(tally.done, this.#queueOf(fetcherId).size) };
  }

  /** Starts a schedule that has nothing due, and so no first run for the user to confirm. */
  async startIfIdle(collectionId: string, fetcherId: string): Promise<void> {
    if ((await this.#noteOf(fetcherId)) || (await this.#hasDuePages(collectionId, fetcherId))) return;
    await this.#save(fetcherId, finishedRun(collectionId, Date.now()));
  }

  async forget(fetcherId: string): Promise<void> {
    await this.halt(fetcherId, 'cancelled');
    this.#queueOf(fetcherId).drop();
    await this.context.store.settings.update('runs', (notes) =>
      Object.fromEntries(Object.entries(notes ?? {}).filter(([id]) => id !== fetcherId)),
    );
  }

  /** Resumes what a closed app or yesterday's cap cut short, and starts what this device's schedules call for. */
  async poll(): Promise<void> {
    const { store } = this.context;
    const { settings } = store;
    // A paired command has the schedules, even while it is stopped.
    const scheduled = (await this.context.pairing?.isPaired())
      ? {}
      : ((await settings.get('scheduled')) ?? {});
    for (const [fetcherId, note] of Object.entries((await settings.get('runs')) ?? {})) {
      const { collectionId, state } = note;
      const stored = store.findCollection(collectionId)?.fetchers.get(fetcherId);
      if (!stored) await this.forget(fetcherId);
      if (!stored || this.#active.has(fetcherId) || !store.hasTables(collectionId)) continue;
      const isScheduled = scheduled[fetcherId] === true && stored.fetcher.schedule.mode !== 'manual';
      const goesOn =
        state === 'running' || (state === 'capped' && isScheduled && restsUntil(note) <= Date.now());
      if (goesOn || (isScheduled && hasEnded(note) && (await this.#isDue(note, fetcherId))))
        await this.start(collectionId, fetcherId);
    }
  }

  async #isDue(note: RunNote, fetcherId: string): Promise<boolean> {
    if (Date.now() < restsUntil(note)) return false;
    if (Math.abs(Date.now() - (this.#polledAt.get(fetcherId) ?? 0)) < POLL_EVERY_MS) return false;
    this.#polledAt.set(fetcherId, Date.now());
    return this.#hasDuePages(note.collectionId, fetcherId);
  }

  async #hasDuePages(collectionId: string, fetcherId: string): Promise<boolean> {
    const { store } = this.context;
    const stored = store.fetcher(collectionId, fetcherId);
    const pages = await (await Site.open(store, collectionId, stored)).pages();
    return dueList(stored.fetcher, pages, Date.now(), stored.since).due.length > 0;
  }

  async #begin(
    collectionId: string,
    fetcherId: string,
    everything: boolean,
    askedAt: number,
  ): Promise<RunNote> {
    this.context.store.fetcher(collectionId, fetcherId);
    const earlier = await this.#noteOf(fetcherId);
    const isResumed = earlier !== undefined && !hasEnded(earlier);
    if (!isResumed) this.#queueOf(fetcherId).purge();
    const { startedAt, everything: all } = isResumed
      ? earlier
      : { startedAt: Math.max(askedAt, (earlier?.startedAt ?? 0) + 1), everything };
    const decidedAt = nextDecisionAt(earlier);
    const note: RunNote = { collectionId, startedAt, decidedAt, everything: all, state: 'running' };
    await this.#save(fetcherId, note);
    return note;
  }

  async #goInTurn(fetcherId: string, note: RunNote, signal: AbortSignal): Promise<void> {
    const { pairing } = this.context;
    if (!pairing) return this.#go(fetcherId, note, signal);
    do
      await pairing.exclusively(({ ready, lost }) =>
        this.#go(fetcherId, note, AbortSignal.any([signal, lost]), ready),
      );
    while (!signal.aborted && (await this.#noteOf(fetcherId))?.state === 'running');
  }

  async #go(fetcherId: string, note: RunNote, signal: AbortSignal, turn?: Promise<void>): Promise<void> {
    const { store } = this.context;
    try {
      if (turn) await Promise.race([turn, rejectionOf(signal)]);
      const arriving = [...this.#arriving].flatMap(([logged, id]) =>
        id === note.collectionId ? [logged] : [],
      );
      if (arriving.length > 0) await Promise.race([Promise.all(arriving), rejectionOf(signal)]);
      // The tables may still be catching up.
      await store.jobs.between(() => {});
      const stored = store.fetcher(note.collectionId, fetcherId);
      const tally = this.#storedTally(fetcherId, note);
      Object.assign(this.#active.get(fetcherId) ?? {}, { tally });
      const parts = { context: this.context, stored, note, tally, queue: this.#queueOf(fetcherId) };
      const ending = await this.spendings.use(note.collectionId, fetcherId, (spending) =>
        Run.go({ ...parts, spending, hasWaited: arriving.length > 0 }, signal),
      );
      await this.#save(fetcherId, { ...note, ...ending, state: 'finished' });
    } catch (error) {
      if (error instanceof TurnOver) return;
      const state = error instanceof Stop ? error.state : 'stopped';
      await this.#save(fetcherId, {
        ...note,
        state,
        decidedAt: state === 'paused' || state === 'cancelled' ? nextDecisionAt(note) : note.decidedAt,
        reason: messageOf(toUserError(error, 'The run')) || undefined,
        cause: error instanceof Stop ? error.cause : undefined,
      });
    }
  }

  #queueOf(fetcherId: string): RunQueue {
    return new RunQueue(this.storages, fetcherId);
  }

  #storedTally(fetcherId: string, { collectionId, startedAt }: RunNote): Tally {
    return new Tally(this.context.store.attemptsOfRun(collectionId, fetcherId, startedAt));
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

export const rejectionOf = (signal: AbortSignal) =>
  new Promise((_, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
  });

const nextDecisionAt = (note?: RunNote) => Math.max(Date.now(), (note?.decidedAt ?? 0) + 1);

const hasEnded = ({ state }: RunNote) => state === 'finished' || state === 'cancelled';
