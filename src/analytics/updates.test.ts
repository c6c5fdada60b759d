import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY } from '../core/days.ts';
import { runs } from '../core/testing/runs.ts';
import { jsonl, openShop } from '../store/testing/harness.ts';
import { Analytics } from './analytics.ts';
import { nodeEngines } from './testing/node-engines.ts';

const TABLES = ['items', 'history', 'sightings', 'daily', 'problems', 'days', 'turnover', 'price_figures'];
const [updating, fresh] = [await nodeEngines(), await nodeEngines()];

const scrape = fc.record({
  // Mostly later than the last one, as scrapes are, and sometimes on the same day or earlier.
  step: fc.constantFrom(DAY, DAY, DAY, DAY / 3, 0, -2 * DAY),
  records: fc.array(
    fc.record({ sku: fc.constantFrom('a', 'b'), price: fc.constantFrom(10, 10, 10, 10, 10, 12, 100) }),
    { minLength: 1, maxLength: 2 },
  ),
  queried: fc.subarray(TABLES),
});

test('a copy that is kept up to date equals one made afresh', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(scrape, { minLength: 8, maxLength: 16 }), async (scrapes) => {
      const shop = await openShop();
      const kept = new Analytics(updating, shop.store);
      const read = async (analytics, table) => analytics.rows(await shop.id(), `FROM ${table} ORDER BY ALL`);
      let at = Date.UTC(2024, 0, 1);
      for (const [index, { step, records, queried }] of scrapes.entries()) {
        at += step;
        await shop.addAnyway(
          jsonl(
            records.map((record) => ({ ...record, at })),
            `${index}.jsonl`,
          ),
        );
        for (const table of queried) await read(kept, table);
      }
      const remade = new Analytics(fresh, shop.store);
      for (const table of TABLES) expect(await read(kept, table), table).toEqual(await read(remade, table));
    }),
    { seed: 5, numRuns: runs(12), endOnFailure: true },
  );
});

test('one more day moves only its own rows', async () => {
  const shop = await openShop();
  const moved = [];
  const analytics = new Analytics(updating, {
    ...shop.store,
    async readTable(...args) {
      const chunk = await shop.store.readTable(...args);
      moved.push(`${args[1]} ${chunk.columns[0].length}`);
      return chunk;
    },
  });
  for (const days of [100, 101]) {
    await shop.add(
      jsonl(
        Array.from({ length: days }, (_, day) => ({
          sku: 'a',
          price: 5 + (day % 2),
          at: Date.UTC(2024, 0, day + 1),
        })),
      ),
    );
    moved.length = 0;
    expect(await analytics.rows(await shop.id(), 'SELECT count(*) AS n FROM daily')).toEqual([{ n: days }]);
  }
  expect(moved.sort()).toEqual(['daily 1', 'history 2', 'items 1']);
});
