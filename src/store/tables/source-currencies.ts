/** The currency that each source's prices state, which its amounts with none take. */
import type { Database } from '../platform/databases.ts';

const PREVAILING = 0.8;

export type SourceCurrencies = ReadonlyMap<string, string>;

/** Amounts were read on an assumption that the files then overturned. They have to be read again with `currencies`. */
class CurrenciesChanged extends Error {
  constructor(readonly currencies: SourceCurrencies) {
    super("A source's currency has changed.");
  }
}

export function prevailingCurrencies(database: Database): SourceCurrencies {
  const rows = database.all<{ source: string; code: string }>(
    `SELECT source, code FROM stated_currencies AS own
     WHERE code <> '' AND amounts >= ? * (SELECT sum(amounts) FROM stated_currencies WHERE source = own.source AND code <> '')`,
    PREVAILING,
  );
  return new Map(rows.map(({ source, code }) => [source, code]));
}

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
      for (const [code, { amounts }] of codes)
        database.run(
          'INSERT INTO stated_currencies VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET amounts = amounts + ?3',
          source,
          code,
          amounts,
        );
    }
    const found = prevailingCurrencies(database);
    const bare = database.all<{ source: string }>("SELECT source FROM stated_currencies WHERE code = ''");
    if (bare.some(({ source }) => found.get(source) !== this.assumed.get(source)))
      throw new CurrenciesChanged(found);
  }
}

/** Runs `read`, and once more if it turns out to have assumed the wrong currencies. */
export async function withRightCurrencies<Result>(
  read: () => Promise<Result>,
  readAgain: (currencies: SourceCurrencies) => Promise<Result>,
): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof CurrenciesChanged) return readAgain(error.currencies);
    throw error;
  }
}
