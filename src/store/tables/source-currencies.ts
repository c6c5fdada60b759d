/** The currency that each source's prices state, which its amounts with none take. */
import type { Database } from '../platform/databases.ts';

const PREVAILING = 0.8;

export type SourceCurrencies = ReadonlyMap<string, string>;

/** Amounts were read on an assumption that the files then overturned. They have to be read again with `currencies`. */
export class CurrenciesChanged extends Error {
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
