import type { Outcome } from '../core/fetching/attempt.ts';
import type { RunView } from '../core/fetching/views.ts';

interface Counted {
  page: string;
  outcome: Outcome;
  cost: number;
  note?: string | null;
}

/** What a run has come to so far. A page counts once, by its last attempt. */
export class Tally {
  readonly #outcomes = new Map<string, Outcome>();
  readonly #notes = new Map<string, string>();
  readonly #counts = new Map<Outcome, number>();
  #spent = 0;

  constructor(attempts: readonly Counted[]) {
    for (const attempt of attempts) this.add(attempt);
  }

  add({ page, outcome, cost, note }: Counted): void {
    this.#spent += cost;
    if (outcome === 'interrupted') return;
    const earlier = this.#outcomes.get(page);
    if (earlier) this.#counts.set(earlier, (this.#counts.get(earlier) ?? 0) - 1);
    this.#counts.set(outcome, (this.#counts.get(outcome) ?? 0) + 1);
    this.#outcomes.set(page, outcome);
    if (note) this.#notes.set(page, note);
    else this.#notes.delete(page);
  }

  view(): Pick<RunView, 'done' | 'spent' | 'outcomes' | 'lastNote'> {
    return {
      done: this.#outcomes.size,
      spent: this.#spent,
      outcomes: Object.fromEntries([...this.#counts].filter(([, count]) => count > 0)),
      lastNote: [...this.#notes.values()].at(-1),
    };
  }
}
