/** The currency that each source's prices state, which is assumed for its amounts that state none. */
import type { Database } from '../platform/databases.ts';

export const CREATE_STATED_CURRENCIES = `
  -- How many of a source's prices state each currency. An empty code counts its amounts that state none.
  CREATE TABLE stated_currencies (
    source TEXT, code TEXT, amounts INTEGER NOT NULL,
    PRIMARY KEY (source, code)
  ) WITHOUT ROWID;`;

const PREVAILING = 0.8;

export type SourceCurrencies = ReadonlyMap<string, string>;

/** Amounts were read with an assumed currency that proved wrong. They have to be read again with `currencies`. */
export class CurrenciesChanged extends Error {
  constructor(readonly currencies: SourceCurrencies) {
    super("A source's currency has changed.");
  }
}

export function addStatedAmounts(database: Database, source: string, code: string, amounts: number): void {
  database.run(
    'INSERT INTO stated_currencies VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET amounts = amounts + ?3',
    source,
    code,
    amounts,
  );
}

export const sourcesWithBareAmounts = (database: Database) =>
  database
    .all<{ source: string }>("SELECT source FROM stated_currencies WHERE code = ''")
    .map(({ source }) => source);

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
