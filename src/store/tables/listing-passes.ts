/** Which items a fetcher has found in its listings, and its passes over them. */

import type { ListingPass } from '../../core/fetching/listing-pass.ts';
import { NEAR_THE_END } from '../../core/health/calendar.ts';
import { countedPasses } from '../../core/health/counted-passes.ts';
import type { Miss } from '../../core/health/turnover.ts';
import type { Database } from '../platform/databases.ts';

export const CREATE_LISTING_PASSES = `
  CREATE TABLE listing_passes (fetcher TEXT NOT NULL, file INTEGER NOT NULL, time INTEGER NOT NULL, pass TEXT NOT NULL);
  CREATE TABLE listed_items (
    source TEXT, key TEXT, fetcher TEXT, start TEXT, first INTEGER NOT NULL, last INTEGER NOT NULL, position REAL NOT NULL,
    PRIMARY KEY (source, key, fetcher, start)
  ) WITHOUT ROWID;`;

interface Listed {
  source: string;
  key: string;
  fetcher: string;
  /** The listed page from which its page was reached. */
  start: string;
  time: number;
  /** How far down its page it is, up to 1. */
  position: number;
}

export function addListed(database: Database, { source, key, fetcher, start, time, position }: Listed): void {
  database.run(
    `INSERT INTO listed_items VALUES (?, ?, ?, ?, ?5, ?5, ?6) ON CONFLICT DO UPDATE SET
       first = min(first, ?5), last = max(last, ?5), position = iif((?5, ?6) > (last, position), ?6, position)`,
    ...[source, key, fetcher, start, time, position],
  );
}

export function addPass(database: Database, file: number, fetcherId: string, pass: ListingPass): void {
  database.run(
    'INSERT INTO listing_passes VALUES (?, ?, ?, ?)',
    fetcherId,
    file,
    pass.at,
    JSON.stringify(pass),
  );
}

type CountedPass = Required<Miss> & Pick<ListingPass, 'watchedApart'> & { isCapped: boolean };

/** The passes that would have found an item, had it still been listed. */
export class ListingPasses {
  /** When the latest began. */
  readonly latest: number = -Infinity;
  readonly #byStart = new Map<string, CountedPass[]>();

  constructor(private readonly database: Database) {
    const listings = database.all<{ fetcher: string; passes: string }>(
      `SELECT fetcher, json_group_array(json_set(pass, '$.file', file) ORDER BY time, pass) AS passes
       FROM listing_passes GROUP BY fetcher, pass ->> 'site'`,
    );
    for (const { fetcher, passes } of listings) {
      for (const { starts, since, at, file, isCapped, watchedApart } of countedPasses<ListingPass & Miss>(
        JSON.parse(passes),
      )) {
        const pass = { since, time: at, file, isCapped, watchedApart };
        this.latest = Math.max(this.latest, since);
        for (const key of starts.map((start) => `${fetcher} ${start}`))
          if (!this.#byStart.get(key)?.push(pass)) this.#byStart.set(key, [pass]);
      }
    }
  }

  over({ source, key }: Pick<Listed, 'source' | 'key'>): Miss[] {
    if (this.#byStart.size === 0) return [];
    const listings = this.database.all<Listed>(
      'SELECT fetcher, start, first AS time, position FROM listed_items WHERE source = ? AND key = ?',
      ...[source, key],
    );
    const passes = listings.flatMap(({ fetcher, start, time, position }) =>
      (this.#byStart.get(`${fetcher} ${start}`) ?? []).filter(
        // An item at the end of a capped listing may only have been pushed off it.
        ({ since, isCapped, watchedApart }) =>
          since > time && !watchedApart?.includes(key) && !(isCapped && position > 1 - NEAR_THE_END),
      ),
    );
    return [...new Set(passes)];
  }
}
