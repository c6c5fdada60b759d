import { dayOf } from '../../core/days.ts';
import type { DayCounts } from '../../core/health/day-facts.ts';
import { forEachStep } from '../../core/health/steps.ts';
import type { Stamp } from '../../core/history/claim.ts';
import type { HistoryRow } from '../../core/history/rows.ts';
import type { Database } from '../platform/databases.ts';
import { addToDay, addToStep } from '../tables/census.ts';
import { addToCurrency, addToSource } from '../tables/sources.ts';

interface SourceTotals {
  added: number;
  lastSeen: number;
  /** By day, then by gap. */
  steps: Map<number, Map<number, number>>;
  days: Map<number, DayCounts>;
}

/** What a write adds to, or takes from, the sums over all items. */
export class Totals {
  readonly #sources = new Map<string, SourceTotals>();
  readonly #currencies = new Map<string, number>();

  constructor(
    private readonly database: Database,
    private readonly isPartial: (file: number) => boolean,
    private readonly stockColumn: number,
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

  /** `claims` are in order, and have all of the item's claims of their times. */
  countDuplicates(source: string, claims: readonly Stamp[], sign: 1 | -1): void {
    claims.forEach(({ time, file }, index) => {
      const before = claims[index - 1];
      if (before?.time === time && before.file === file) this.#dayOf(source, time).duplicates += sign;
    });
  }

  /** Counts the stock changes in the rows from `start` on. */
  countStockFlips(source: string, rows: readonly HistoryRow[], start: number, sign: 1 | -1): void {
    rows.forEach(({ time, values }, index) => {
      const [was, is] = [rows[index - 1]?.values[this.stockColumn], values[this.stockColumn]];
      if (index >= start && typeof was === 'boolean' && is === !was)
        this.#dayOf(source, time).stockFlips += sign;
    });
  }

  /** An empty code stands for a price with no currency, and null for no price. */
  countCurrency(code: string | null, sign: 1 | -1): void {
    if (code !== null) this.#currencies.set(code, (this.#currencies.get(code) ?? 0) + sign);
  }

  flush(): void {
    const { database } = this;
    for (const [name, { added, lastSeen, steps, days }] of this.#sources) {
      for (const counts of days.values()) addToDay(database, name, counts);
      addToSource(database, name, added, lastSeen);
      for (const [day, gaps] of steps)
        for (const [gap, items] of gaps) if (items !== 0) addToStep(database, name, { day, gap, items });
    }
    for (const [code, items] of this.#currencies) addToCurrency(database, code, items);
    this.#sources.clear();
    this.#currencies.clear();
  }

  #dayOf(source: string, time: number): DayCounts {
    const [{ days }, day] = [this.#of(source), dayOf(time)];
    const counts = days.get(day) ?? { day, stockFlips: 0, duplicates: 0 };
    days.set(day, counts);
    return counts;
  }

  #of(source: string): SourceTotals {
    let totals = this.#sources.get(source);
    if (!totals) {
      totals = { added: 0, lastSeen: -Infinity, steps: new Map(), days: new Map() };
      this.#sources.set(source, totals);
    }
    return totals;
  }
}
