import type { Database } from '../platform/databases.ts';
import {
  addStatedAmounts,
  CurrenciesChanged,
  prevailingCurrencies,
  type SourceCurrencies,
  sourcesWithBareAmounts,
} from '../tables/source-currencies.ts';

/** Gives amounts their source's currency while files are read, and counts what they state themselves. */
export class CurrencyCounter {
  readonly #counts = new Map<string, Map<string, { amounts: number }>>();
  #last = { source: '', code: '', count: { amounts: 0 } };

  constructor(private readonly assumed: SourceCurrencies) {}

  /** `code` is empty for an amount that states none. */
  readonly currencyFor = (source: string, code: string): string | undefined => {
    if (source !== this.#last.source || code !== this.#last.code) {
      const codes = this.#counts.get(source) ?? new Map<string, { amounts: number }>();
      const count = codes.get(code) ?? { amounts: 0 };
      this.#counts.set(source, codes.set(code, count));
      this.#last = { source, code, count };
    }
    this.#last.count.amounts++;
    return code || this.assumed.get(source);
  };

  /** Throws if an amount that states none, new or old, should have another currency than it was given. */
  save(database: Database): void {
    for (const [source, codes] of this.#counts) {
      for (const [code, { amounts }] of codes) addStatedAmounts(database, source, code, amounts);
    }
    const found = prevailingCurrencies(database);
    if (sourcesWithBareAmounts(database).some((source) => found.get(source) !== this.assumed.get(source)))
      throw new CurrenciesChanged(found);
  }
}
