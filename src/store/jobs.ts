import PQueue from 'p-queue';
import type { JobStatus } from '../core/views.ts';

const REPORT_INTERVAL_MS = 100;

/** A running job's link to the user. */
export interface Job {
  /** Shows progress, and throws if the job was cancelled. */
  progress(step: string, done: number, total: number): void;
  /** Lets reads and a cancel through during long synchronous work. */
  breathe(): Promise<void>;
}

/** The one queue for everything that writes tables or raw files. */
export class Jobs {
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #pending = new Map<string, { status: JobStatus; cancelled: boolean }>();
  readonly #onChange: (jobs: JobStatus[]) => void;

  constructor(onChange: (jobs: JobStatus[]) => void) {
    this.#onChange = onChange;
  }

  list(): JobStatus[] {
    return [...this.#pending.values()].map(({ status }) => status);
  }

  cancel(id: string): void {
    const job = this.#pending.get(id);
    if (job?.status.cancellable) job.cancelled = true;
  }

  /** Runs `work` between jobs, when the tables hold no half-done work. */
  between<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    return this.#queue.add(async () => work());
  }

  run<Result>(
    about: Pick<JobStatus, 'title' | 'cancellable'>,
    work: (job: Job) => Promise<Result>,
  ): Promise<Result> {
    const status: JobStatus = { ...about, id: crypto.randomUUID(), step: 'Waiting', fraction: 0 };
    const pending = { status, cancelled: false };
    let reportedAt = 0;
    let breathedAt = 0;
    const stopIfCancelled = () => {
      if (pending.cancelled) throw new CancelledError(`${about.title} was cancelled. Nothing has changed.`);
    };
    const job: Job = {
      progress: (step, done, total) => {
        stopIfCancelled();
        if (step === status.step && performance.now() - reportedAt < REPORT_INTERVAL_MS) return;
        reportedAt = performance.now();
        Object.assign(status, { step, fraction: total > 0 ? Math.min(1, done / total) : 0 });
        this.#onChange(this.list());
      },
      async breathe() {
        if (performance.now() - breathedAt > REPORT_INTERVAL_MS / 2) {
          await new Promise((resolve) => setTimeout(resolve));
          breathedAt = performance.now();
        }
        stopIfCancelled();
      },
    };
    this.#pending.set(status.id, pending);
    this.#onChange(this.list());
    return this.between(async () => {
      try {
        stopIfCancelled();
        return await work(job);
      } finally {
        this.#pending.delete(status.id);
        this.#onChange(this.list());
      }
    });
  }
}

export class CancelledError extends Error {
  override name = 'CancelledError';
}
