import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../core/testing/runs.ts';
import { day, jsonl, openShop, pricesOf, SHOP_RECIPE } from '../testing/harness.ts';
import { wholeLinesOf } from './watch/whole-lines.ts';

const records = pricesOf([10.25, 10.25, 12.5, 'soon', 11.75, 11.75, 13.25, 14.5]);
const lines = records.map((record) => `${JSON.stringify(record)}\n`);
const LOGS = {
  JSONL: Buffer.from(lines.join('')),
  'gzipped JSONL': Buffer.concat(lines.map((line) => gzipSync(line))),
  CSV: Buffer.from(
    `sku,at,price\r\n${records.map(({ sku, at, price }) => `${sku},${at},${price}\r\n`).join('')}`,
  ),
  'a JSON array': Buffer.from(`[\n${records.map((record) => JSON.stringify(record)).join(',\n')}\n]`),
};

test.each(Object.entries(LOGS))(
  '%s that is imported as it grows, cut anywhere, ends as if it came whole',
  async (_, log) => {
    const whole = await openShop();
    await whole.add(new File([log], 'log'));
    const cuts = fc.uniqueArray(fc.integer({ min: Math.ceil(log.length / 3), max: log.length - 1 }), {
      minLength: 1,
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(cuts, async (drawn) => {
        const ends = [...drawn.toSorted((a, b) => a - b), log.length];
        const shop = await openShop();
        for (const end of ends) await shop.add(new File([log.subarray(0, end)], 'log'));
        expect(await shop.tables()).toEqual(await whole.tables());

        const tails = ends.map((end, index) =>
          createHash('sha256')
            .update(log.subarray(ends[index - 1], end))
            .digest('hex'),
        );
        expect((await shop.storage.files.list('raw')).map((name) => name.slice(0, 64)).sort()).toEqual(
          [...new Set(tails)].sort(),
        );
        const [id, [only, ...others]] = [await shop.id(), await shop.store.listImports(await shop.id())];
        expect([others, only.tally.read]).toEqual([[], records.length]);
        expect(Buffer.from(await (await shop.store.originalFile(id, only.id)).arrayBuffer())).toEqual(log);
        await shop.store.rebuild(id);
        expect(await shop.tables()).toEqual(await whole.tables());
      }),
      { seed: 4, numRuns: runs(40) },
    );
  },
);

test('the report on a grown log counts its old lines as repeated, and an older copy changes nothing', async () => {
  const shop = await openShop();
  await shop.add(jsonl(records.slice(0, 2)));
  expect(await shop.add(jsonl(records.slice(0, 3)))).toMatchObject({ read: 3, repeated: 2, changed: 1 });
  expect(await shop.add(jsonl(records.slice(0, 2)))).toMatchObject({ read: 2, repeated: 2 });
  expect(await shop.store.listCollections()).toMatchObject([{ files: 1 }]);
});

test('lines with no time were seen when they were appended', async () => {
  const shop = await openShop();
  const untimed = { ...SHOP_RECIPE, time: undefined };
  const [first, second] = [1, 2].map((price) => ({ sku: 'A', price }));
  await shop.add(jsonl([first], 'log.jsonl', Date.parse(day(1))), untimed);
  await shop.add(jsonl([first, second], 'log.jsonl', Date.parse(day(2))), untimed);
  await shop.store.rebuild(await shop.id());
  expect(await shop.tables()).toMatchObject({
    history: [1, 2].map((n) => ({ observedAt: Date.parse(day(n)), rawLine: n })),
    problems: [],
  });
});

test('importing a log again mends a damaged part of it', async () => {
  const shop = await openShop();
  await shop.add(jsonl(records.slice(0, 2)));
  await shop.storage.files.remove(`raw/${(await shop.storage.files.list('raw'))[0]}`);
  await shop.add(jsonl(records.slice(0, 3)));
  expect(await shop.store.rebuild(await shop.id())).toMatchObject({ read: 3, problems: 0 });
});

const HOUR = 3_600_000;
test.each([
  ['half a record', '{"a":1}\n{"a":', HOUR, '{"a":1}\n'],
  ['a whole record', '{"a":1}\n{"a":2}', 0, '{"a":1}\n{"a":2}'],
  ['a row that was just written', 'sku,price\nA,24', 0, 'sku,price\n'],
  ['a row that has long been at rest', 'sku,price\nA,24', HOUR, 'sku,price\nA,24'],
])('in a watched file that ends in %s', async (_, text, age, expected) => {
  expect(await (await wholeLinesOf(new File([text], 'log', { lastModified: 0 }), age)).text()).toBe(expected);
});

test('two grown copies of a log in one drop both count', async () => {
  const shop = await openShop();
  await shop.add(jsonl(records.slice(0, 2), 'log.jsonl'));
  const report = await shop.add([
    jsonl(records.slice(0, 3), 'a/log.jsonl'),
    jsonl(records.slice(0, 5), 'b/log.jsonl'),
  ]);
  expect([report.read, (await shop.rows('sightings')).length]).toEqual([8, 5]);
});

test('a log goes on growing after an older copy of it was dropped', async () => {
  const shop = await openShop();
  for (const count of [3, 2, 5]) await shop.add(jsonl(records.slice(0, count)));
  expect((await shop.store.listImports(await shop.id())).map(({ tally }) => tally.read)).toEqual([2, 5]);
});
