import { messageOf } from '../../core/errors.ts';
import { priorityLimit } from '../../core/priority-limit.ts';
import type { JobStatus } from '../../core/views.ts';
import { CancelledError, StorageFullError, toUserError } from './errors.ts';
import { eventLoopYielder } from './yield-to-event-loop.ts';

const REPORT_INTERVAL_MS = 100;
const FIRST_RETRY_MS = 10_000;
const LONGEST_RETRY_MS = 10 * 60_000;

/** What a running job uses to report progress and to notice a cancel. */
export interface Job {
  /** Shows progress, and throws if the job was cancelled. */
  progress(step: string, done: number, total: number): void;
  /** Lets reads and a cancel through during long synchronous work. */
  yieldToEventLoop(): Promise<void>;
  /**
   * Runs two pieces of work at once. If one fails the other stops, and this waits for both.
   * The progress of `ahead` is shown until it waits for `behind`.
   */
  together(
    behind: (job: Job) => Promise<void>,
    ahead: (job: Job, waitForBehind: () => Promise<void>) => Promise<void>,
  ): Promise<void>;
}

export interface About {
  title: string;
  cancellable: boolean;
  /** The name of the collection that it works on. */
  collection?: string;
  /**
   * The job finishes earlier work, so it goes first and any failure stays listed. For other jobs only a full disk does.
   */
  unattended?: boolean;
  /** The job does not hold the queue, and so must do its writing through `between`. */
  runsBeside?: boolean;
}

interface Pending {
  about: About;
  status: JobStatus;
  cancelled: boolean;
  stalled?: { retry(): void; retryAt: number };
}

/** The one queue for everything that writes tables or raw files. */
export class Jobs {
  readonly #queue = priorityLimit(1);
  readonly #pending = new Map<string, Pending>();

  constructor(private readonly onChange: (jobs: JobStatus[]) => void) {}

  list(): JobStatus[] {
    return [...this.#pending.values()].map(({ status }) => status);
  }

  cancel(id: string): void {
    const job = this.#pending.get(id);
    if (job?.stalled) this.#drop(id);
    else if (job?.about.cancellable) job.cancelled = true;
  }

  retry(id: string): void {
    this.#pending.get(id)?.stalled?.retry();
  }

  /** Browsers do not tell how much room there really is, so work that a full disk stopped just tries again. */
  retryStalled(when: 'if due' | 'now'): void {
    const now = when === 'now' ? Number.MAX_VALUE : performance.now();
    for (const { stalled } of [...this.#pending.values()])
      if (stalled && stalled.retryAt <= now) stalled.retry();
  }

  dismiss(isMeant: (about: About) => boolean): void {
    for (const [id, { about, stalled }] of this.#pending) if (stalled && isMeant(about)) this.#drop(id);
  }

  /** Runs `work` between jobs, when the tables hold no half-done work. */
  between<Result>(work: () => Result | Promise<Result>, first = false): Promise<Result> {
    return this.#queue(work, Number(first));
  }

  run<Result>(about: About, work: (job: Job) => Promise<Result>, pause = FIRST_RETRY_MS): Promise<Result> {
    const { title, cancellable } = about;
    const id = crypto.randomUUID();
    const pending: Pending = {
      about,
      cancelled: false,
      status: { id, title, cancellable, step: 'Waiting', fraction: 0 },
    };
    this.dismiss((other) => other.title === title && other.collection === about.collection);
    this.#pending.set(id, pending);
    this.onChange(this.list());
    const perform = async () => {
      try {
        const job = this.#linkTo(pending);
        job.progress('Starting', 0, 1);
        return await work(job);
      } catch (cause) {
        const error = toUserError(cause, title);
        const isFull = error instanceof StorageFullError;
        if (isFull || (about.unattended && !pending.cancelled)) {
          const retry = () =>
            void this.run({ ...about, unattended: true }, work, Math.min(2 * pause, LONGEST_RETRY_MS)).catch(
              () => {},
            );
          pending.stalled = { retry, retryAt: isFull ? performance.now() + pause : Infinity };
          pending.status.failure = messageOf(error);
        }
        throw error;
      } finally {
        if (!pending.stalled) this.#pending.delete(id);
        this.onChange(this.list());
      }
    };
    return about.runsBeside ? perform() : this.between(perform, about.unattended);
  }

  #drop(id: string): void {
    this.#pending.delete(id);
    this.onChange(this.list());
  }

  #linkTo(pending: Pending, isShown = () => true, failure = new AbortController().signal): Job {
    const { status } = pending;
    const yieldToEventLoop = eventLoopYielder();
    let reportedAt = 0;
    const stopIfCancelled = () => {
      if (pending.cancelled) throw new CancelledError(`${status.title} was cancelled. Nothing has changed.`);
      failure.throwIfAborted();
    };
    return {
      progress: (step, done, total) => {
        stopIfCancelled();
        if (!isShown() || (step === status.step && performance.now() - reportedAt < REPORT_INTERVAL_MS))
          return;
        reportedAt = performance.now();
        Object.assign(status, { step, fraction: total > 0 ? Math.min(1, done / total) : 0 });
        this.onChange(this.list());
      },
      async yieldToEventLoop() {
        await yieldToEventLoop();
        stopIfCancelled();
      },
      together: async (behind, ahead) => {
        const failing = new AbortController();
        let isWaiting = false;
        const first = behind(this.#linkTo(pending, () => isWaiting, failing.signal));
        const second = ahead(this.#linkTo(pending, isShown, failing.signal), () => {
          isWaiting = true;
          return first;
        });
        await Promise.all([first, second].map((work) => work.catch((error) => failing.abort(error))));
        failing.signal.throwIfAborted();
      },
    };
  }
}
