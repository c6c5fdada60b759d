import { forEachStep } from '../../core/health/steps.ts';
import type { Stamp } from '../../core/history/claim.ts';
import type { Database } from '../platform/databases.ts';
import { addToStep } from '../tables/census.ts';
import { addToCurrency, addToSource } from '../tables/sources.ts';

interface SourceTotals {
  added: number;
  lastSeen: number;
  /** By day, then by gap. */
  steps: Map<number, Map<number, number>>;
}

/** What a batch adds to, or takes from, the sums over all items. */
export class Totals {
  readonly #sources = new Map<string, SourceTotals>();
  readonly #currencies = new Map<string, number>();

  constructor(
    private readonly database: Database,
    private readonly isPartial: (file: number) => boolean,
  ) {}

  countItem(source: string, lastSeen: number, isNew: boolean): void {
    const totals = this.#of(source);
    totals.added += Number(isNew);
    totals.lastSeen = Math.max(totals.lastSeen, lastSeen);
  }

  countSteps(source: string, claims: readonly Stamp[], sign: 1 | -1): void {
    const { steps } = this.#of(source);
    forEachStep(claims, this.isPartial, (day, gap) => {
      const gaps = steps.get(day);
      if (gaps) gaps.set(gap, (gaps.get(gap) ?? 0) + sign);
      else steps.set(day, new Map([[gap, sign]]));
    });
  }

  /** An empty code stands for a price with no currency, and null for no price. */
  countCurrency(code: string | null, sign: 1 | -1): void {
    if (code !== null) this.#currencies.set(code, (this.#currencies.get(code) ?? 0) + sign);
  }

  flush(): void {
    const { database } = this;
    for (const [name, { added, lastSeen, steps }] of this.#sources) {
      addToSource(database, name, added, lastSeen);
      for (const [day, gaps] of steps)
        for (const [gap, items] of gaps) if (items !== 0) addToStep(database, name, { day, gap, items });
    }
    for (const [code, items] of this.#currencies) addToCurrency(database, code, items);
    this.#sources.clear();
    this.#currencies.clear();
  }

  #of(source: string): SourceTotals {
    let totals = this.#sources.get(source);
    if (!totals) {
      totals = { added: 0, lastSeen: -Infinity, steps: new Map() };
      this.#sources.set(source, totals);
    }
    return totals;
  }
}
