/** How many of a source's amounts state a currency. The code is empty for those that state none. */
export interface AmountCount {
  source: string;
  code: string;
  amounts: number;
}

/** Gives amounts their source's currency while files are read, and counts the currencies that they state. */
export class CurrencyCounter {
  readonly #counts = new Map<string, AmountCount>();
  #last: AmountCount | undefined;

  constructor(readonly assumed: ReadonlyMap<string, string>) {}

  readonly currencyFor = (source: string, code: string): string | undefined => {
    if (source !== this.#last?.source || code !== this.#last.code) this.#last = this.#countOf(source, code);
    this.#last.amounts++;
    return code || this.assumed.get(source);
  };

  add(counts: readonly AmountCount[]): void {
    for (const { source, code, amounts } of counts) this.#countOf(source, code).amounts += amounts;
  }

  /** Returns the counts and resets them. */
  take(): AmountCount[] {
    const counts = [...this.#counts.values()];
    this.#counts.clear();
    this.#last = undefined;
    return counts;
  }

  #countOf(source: string, code: string): AmountCount {
    const key = `${code} ${source}`;
    const count = this.#counts.get(key) ?? { source, code, amounts: 0 };
    this.#counts.set(key, count);
    return count;
  }
}
