import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY } from '../../core/days.ts';
import { runs } from '../../core/testing/runs.ts';
import { inOrder, jsonl, openShop } from '../testing/harness.ts';

const sku = { from: 'sku', type: 'text' };
const price = { from: 'price', type: 'money', currency: 'USD' };
const rank = { from: 'rank', type: 'number', track: false };
const RECIPES = {
  list: { name: 'list', key: ['sku'], time: 'at', fields: { sku, price, rank } },
  detail: {
    name: 'detail',
    key: ['sku'],
    time: 'at',
    fields: { sku, price, colour: { from: 'colour', type: 'text' } },
  },
  stock: {
    name: 'stock',
    key: ['sku'],
    time: 'at',
    fields: { sku, in_stock: { from: 'in_stock', type: 'stock' }, rank },
  },
};
const TRACKED = ['sku', 'price', 'colour', 'in_stock'];

// Few items and times, so that records collide often. Prices are within five times of each other.
const records = (lastHalfDay, prices = [10, 12, 20]) =>
  fc.record({
    sku: fc.constantFrom('a', 'b', 'c'),
    at: fc.integer({ min: 0, max: lastHalfDay }).map((half) => Date.UTC(2024, 0, 1) + (half * DAY) / 2),
    price: fc.constantFrom(...prices, null),
    colour: fc.constantFrom('red', 'blue', null),
    in_stock: fc.constantFrom(true, false, null),
    rank: fc.nat(3),
  });

const dumps = (record, maxLength) =>
  fc
    .array(
      fc.record({
        recipe: fc.constantFrom('list', 'list', 'detail', 'stock'),
        modified: fc.nat(2),
        records: fc.array(record, { minLength: 1, maxLength, size: 'max' }),
      }),
      { minLength: 1, maxLength: 5 },
    )
    .map((drawn) =>
      drawn.map((dump, index) => {
        // The marker makes each file's bytes its own.
        const lines = dump.records.map((one) => JSON.stringify({ ...one, marker: index }));
        const sha256 = createHash('sha256')
          .update(`${lines.join('\n')}\n`)
          .digest('hex');
        const name = `dump-${'abcde'[index]}.jsonl`;
        return { ...dump, name, sha256, file: jsonl(lines, name, dump.modified) };
      }),
    );

/** Every file once, in any order, and some of them again. */
const arrivalsOf = (all) =>
  fc
    .subarray(all)
    .chain((again) => fc.shuffledSubarray([...all, ...again], { minLength: all.length + again.length }));

const scenario = (record, maxLength) =>
  dumps(record, maxLength).chain((all) =>
    fc.tuple(fc.constant(all), arrivalsOf(all), fc.constantFrom(1, 1e9)),
  );

async function imported(files, bufferSize) {
  const shop = await openShop({ bufferSize });
  await shop.store.createCollection('id', 'shop');
  for (const recipe of Object.values(RECIPES)) await shop.store.setRecipe('id', recipe);
  for (const { file, recipe, records } of files) {
    const report = await shop.addAnyway(file, RECIPES[recipe]);
    expect(report.read).toBe(records.length);
    expect(report.new + report.changed + report.unchanged + report.repeated + report.rejected).toBe(
      report.read,
    );
  }
  return shop;
}

/** The rules, spelt out with no thought for speed. */
function model(all) {
  const claims = all
    .toSorted((a, b) => a.modified - b.modified || (a.sha256 < b.sha256 ? -1 : 1))
    .flatMap(({ name, recipe, records }) =>
      records.map((record, index) => {
        const clean = { ...record, price: record.price && `${record.price * 10_000} USD` };
        const values = Object.fromEntries(
          Object.keys(RECIPES[recipe].fields).map((field) => [field, clean[field]]),
        );
        return { key: record.sku, time: record.at, rawFile: name, rawLine: index + 1, values };
      }),
    );
  const tables = { items: [], history: [], sightings: [], daily: [], problems: [] };
  for (const key of new Set(claims.map((claim) => claim.key))) {
    const own = claims.filter((claim) => claim.key === key);
    const times = [...new Set(own.map(({ time }) => time))].sort((a, b) => a - b);
    let now = { sku: null, price: null, colour: null, in_stock: null, rank: null };
    let run = null;
    let open = null;
    for (const time of times) {
      const together = own.filter((claim) => claim.time === time);
      const before = now;
      now = Object.assign({}, now, ...together.map(({ values }) => values));
      const differs = (values, field) => field in values && values[field] !== now[field];
      if (together.some(({ values }) => 'price' in values)) {
        if (now.price !== null && run?.price !== now.price)
          run = { price: now.price, suspect: true, rows: [] };
        if (now.price !== null && !together.some(({ values }) => differs(values, 'price')))
          run.suspect = false;
      }
      for (const { values, rawFile, rawLine } of together) {
        if (TRACKED.some((field) => differs(values, field)))
          tables.problems.push({ rawFile, rawLine, reason: 'conflict' });
      }
      tables.sightings.push({ key, observedAt: time });
      if (TRACKED.some((field) => differs(before, field))) {
        if (open) open.validTo = time;
        const { rank: _, ...tracked } = now;
        open = { key, observedAt: time, validTo: null, suspect: false, ...tracked };
        if (now.price !== null) run.rows.push(open);
        tables.history.push(open);
      }
      for (const row of run?.rows ?? []) row.suspect = run.suspect;
      const day = Math.floor(time / DAY);
      tables.daily = tables.daily.filter((row) => row.key !== key || row.day !== day);
      tables.daily.push({ key, day, changedAt: open.observedAt });
    }
    const daysListed = new Set(times.map((time) => Math.floor(time / DAY))).size;
    tables.items.push({
      key,
      ...now,
      suspect: open.suspect,
      daysListed,
      firstSeen: times[0],
      lastSeen: times.at(-1),
    });
  }
  return Object.fromEntries(Object.entries(tables).map(([name, rows]) => [name, inOrder(rows)]));
}

test.each([
  ['short histories', 6, 12, 150],
  ['histories of several pages', 400, 250, 15],
])(
  'files in any order, with repeats, give the model’s tables: %s',
  async (_, lastHalfDay, maxLength, numRuns) => {
    await fc.assert(
      fc.asyncProperty(scenario(records(lastHalfDay), maxLength), async ([all, files, bufferSize]) => {
        expect(await (await imported(files, bufferSize)).tables()).toMatchObject(model(all));
      }),
      { seed: 1, numRuns: runs(numRuns) },
    );
  },
);

test('order, batch size and a rebuild change nothing in any column, spikes included', async () => {
  await fc.assert(
    fc.asyncProperty(scenario(records(30, [0, 10, 11, 100]), 30), async ([all, files, bufferSize]) => {
      const expected = await (await imported(all, 1e9)).tables();
      const shop = await imported(files, bufferSize);
      expect(await shop.tables()).toEqual(expected);
      await shop.store.rebuild('id');
      expect(await shop.tables()).toEqual(expected);
    }),
    { seed: 2, numRuns: runs(60) },
  );
});

test('a log cut into pieces that overlap gives the tables of the whole', async () => {
  const log = fc.uniqueArray(records(300, [0, 10, 11, 100]), {
    selector: ({ sku, at }) => sku + at,
    minLength: 1,
    maxLength: 400,
    size: 'max',
  });
  const withoutOrigin = async (shop) => {
    const tables = await shop.tables();
    return { ...tables, history: tables.history.map(({ rawFile: _, rawLine: __, ...row }) => row) };
  };
  await fc.assert(
    fc.asyncProperty(
      log,
      fc.integer({ min: 1, max: 8 }),
      fc.nat(5),
      fc.boolean(),
      async (drawn, count, overlap, backwards) => {
        const all = drawn.toSorted((a, b) => a.at - b.at);
        const dumpOf = (records, index) => ({
          records,
          recipe: 'list',
          file: jsonl(records, `part-${index}.jsonl`),
        });
        const size = Math.ceil(all.length / count);
        const pieces = [];
        for (let start = 0; start < all.length; start += size)
          pieces.push(dumpOf(all.slice(start, start + size + overlap), pieces.length));
        const whole = await withoutOrigin(await imported([dumpOf(all, 0)], 1e9));
        expect(await withoutOrigin(await imported(backwards ? pieces.toReversed() : pieces, 1e9))).toEqual(
          whole,
        );
      },
    ),
    { seed: 3, numRuns: runs(30) },
  );
});
