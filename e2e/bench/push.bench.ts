import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { hasPostgres, startPostgres } from '../support/postgres.ts';
import { RECIPE, Shop } from './dumps.ts';
import { expect, test } from './fixtures.ts';
import { report, timed, versus } from './measure.ts';

const COMMAND = join(import.meta.dirname, '../../.cli/larder.js');
const [ITEMS, DAYS] = [50_000, 10];
/** The upserts are stopped once they have taken this many times as long as the push. */
const PATIENCE = 6;
const KEYS = { items: 'collection, item_id', history: 'collection, item_id, observed_at' };

const larder = (...args) => promisify(execFile)(process.execPath, [COMMAND, ...args]);

/** What a scraper's own pipeline does: a statement and a commit for each row. The rows are in memory beforehand. */
async function upsertEach(url, rows, seconds) {
  const deadline = performance.now() + seconds * 1000;
  let written = 0;
  const client = new pg.Client(url);
  await client.connect();
  for (const [table, key] of Object.entries(KEYS)) {
    const names = Object.keys(rows[table][0]);
    const text = `INSERT INTO ${table} (${names}) VALUES (${names.map((_, index) => `$${index + 1}`)})
      ON CONFLICT (${key}) DO UPDATE SET ${names.map((name) => `${name} = excluded.${name}`)}`;
    for (const row of rows[table]) {
      if (performance.now() > deadline) break;
      await client.query(text, Object.values(row));
      written++;
    }
  }
  await client.end();
  return written;
}

test('a push to PostgreSQL', async ({ folder }) => {
  test.skip(!hasPostgres);
  const shop = new Shop(ITEMS);
  const [kept, recipe] = [join(folder, 'larder'), join(folder, 'recipe.json')];
  writeFileSync(recipe, JSON.stringify(RECIPE));
  const dump = shop.scrape(join(folder, 'dump.jsonl'), DAYS);
  await larder('import', kept, dump, '--collection', 'bench', '--recipe', recipe);

  const count = ITEMS + shop.history;
  // On is how servers are run. Off is the best case for a commit a row.
  for (const fsync of ['on', 'off']) {
    const { url, query, stop } = await startPostgres({ fsync });
    try {
      const push = await timed(() => larder('push', kept, '--to', url));
      const rows = { items: await query('TABLE items'), history: await query('TABLE history') };
      expect([rows.items.length, rows.history.length]).toEqual([ITEMS, shop.history]);
      await query('TRUNCATE items, history');
      const upserts = await timed(() => upsertEach(url, rows, PATIENCE * push.seconds));
      const stopped = upserts.result < count ? `, when they were stopped with ${upserts.result} written` : '';
      report(
        `Push of ${count} rows, fsync ${fsync}: speed against upserts`,
        upserts.seconds / push.seconds,
        '×',
        {
          atLeast: 5,
          detail: versus(push.seconds, upserts.seconds) + stopped,
        },
      );
    } finally {
      await stop();
    }
  }
});
