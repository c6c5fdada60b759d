import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../core/testing/runs.ts';
import { day, openShop, SHOP_RECIPE } from '../testing/harness.ts';
import { BlockReader } from './block-reader.ts';

/** Readers that take turns, and are spoken to in copies as workers are. */
function threads(count, blockSize) {
  const readers = [];
  const done = { blocks: 0, declined: 0, sent: 0 };
  return {
    done,
    threads: count,
    blockSize,
    async read(task, block) {
      const thread = done.blocks++ % count;
      if (readers[thread]?.task.id !== task.id) readers[thread] = new BlockReader(structuredClone(task));
      const result = structuredClone(readers[thread].read(structuredClone(block)));
      done.declined += Number(!result);
      done.sent += result?.added.length ?? 0;
      return result;
    },
  };
}

const COLUMNS = ['sku', 'at', 'price', 'stock', 'rank'];
const SPELLINGS = {
  jsonl: (rows) => rows.map((row) => (typeof row === 'string' ? row : JSON.stringify(row))),
  csv: (rows) => [
    'Prices,,,,',
    COLUMNS.join(),
    ...rows.map((row) => (typeof row === 'string' ? row : COLUMNS.map((name) => `"${row[name]}"`).join())),
  ],
};

const { time: _, ...UNTIMED } = SHOP_RECIPE;
const withFields = (fields) => ({ ...SHOP_RECIPE, fields: { ...SHOP_RECIPE.fields, ...fields } });
const RECIPES = [
  SHOP_RECIPE,
  UNTIMED,
  withFields({ price: { from: 'price', type: 'money' } }),
  withFields({ seen: { from: 'AT', type: 'text' } }),
];

const scrapes = (days, items) =>
  Array.from({ length: days * items }, (_, index) => ({
    sku: `K-${index % items}`,
    at: day(1 + Math.floor(index / items)),
    price: '€10.00',
    stock: 'yes',
    rank: 1,
  }));

async function outcomeOf(file, recipe, blockReaders) {
  const shop = await openShop({ blockReaders, bufferSize: 1500 });
  const { read, new: added, changed, unchanged, repeated, rejected } = await shop.addAnyway(file, recipe);
  const [report, imported] = [{ read, added, changed, unchanged, repeated, rejected }, await shop.tables()];
  const days = await shop.rows('days');
  await shop.store.setRecipe(await shop.id(), { ...recipe, key: ['sku', 'in_stock'] });
  return { report, imported, days, replayed: await shop.tables() };
}

test('a file that threads share gives what one reader does, whatever is in it', async () => {
  const change = fc.constantFrom(
    ...[
      { price: '€12.00' },
      { price: '11' },
      { price: '$9' },
      { price: 'ask' },
      { stock: 'no' },
      { rank: 2 },
    ],
    ...[
      { sku: '' },
      { sku: 'Crème' },
      { sku: day(2) },
      { sku: 'two\nlines' },
      { at: 'never' },
      { at: day(2) },
    ],
  );
  const oddLine = fc.constantFrom(
    '',
    '{"sku":',
    'at,sku,price,stock,rank',
    'Total,,99,,',
    '"open,,,,',
    'a\rb',
  );
  const place = fc.integer({ min: 8, max: 47 });
  await fc.assert(
    fc.asyncProperty(
      fc.record({
        kind: fc.constantFrom('jsonl', 'csv'),
        recipe: fc.constantFrom(...RECIPES),
        changes: fc.array(fc.tuple(place, change), { maxLength: 8 }),
        odd: fc.option(fc.tuple(place, oddLine), { freq: 2 }),
        lineEnd: fc.constantFrom('\n', '\r\n'),
        cut: fc.constantFrom(0, 0, 1, 9),
        count: fc.integer({ min: 1, max: 3 }),
        blockSize: fc.constantFrom(40, 300, 500),
      }),
      async ({ kind, recipe, changes, odd, lineEnd, cut, count, blockSize }) => {
        const rows = scrapes(12, 4);
        for (const [at, changed] of changes) Object.assign(rows[at], changed);
        if (odd) rows.splice(odd[0], 0, odd[1]);
        const text = SPELLINGS[kind](rows).join(lineEnd) + lineEnd;
        const file = new File([text.slice(0, text.length - cut)], `dump.${kind}`, { lastModified: 0 });
        expect(await outcomeOf(file, recipe, threads(count, blockSize))).toEqual(
          await outcomeOf(file, recipe),
        );
      },
    ),
    { seed: 14, numRuns: runs(60), endOnFailure: true },
  );
});

test.each(['jsonl', 'csv'])(
  'threads read all of a plain %s file, and send a repeated reading once',
  async (kind) => {
    const blockReaders = threads(2, 400);
    const shop = await openShop({ blockReaders });
    const file = new File([SPELLINGS[kind](scrapes(30, 4)).join('\n')], `dump.${kind}`);
    expect(await shop.add(file)).toMatchObject({ read: 120, new: 4, unchanged: 116 });
    expect(blockReaders.done).toMatchObject({ declined: 0, sent: 8 });
  },
);
