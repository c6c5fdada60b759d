import { openAsBlob, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readEntries } from '../formats/read.ts';
import { recordReader } from '../recipe/reader.ts';
import { lacksSharedData, sharedData } from '../testing/shared-data.ts';
import { keyDoubt } from './key-doubt.ts';
import { priceDoubt } from './price-doubt.ts';
import { reviewRecipe } from './review.ts';
import { propose, proposeFor, readAll, readProposed, sample } from './testing/samples.ts';

async function recordsIn(path, limit = Number.POSITIVE_INFINITY) {
  const batches = [];
  let count = 0;
  for await (const entries of readEntries(await openAsBlob(sharedData(path)))) {
    batches.push(entries.map(({ record }) => record));
    count += entries.length;
    if (count >= limit) break;
  }
  return batches.flat().slice(0, limit);
}

const cautionsOf = (recipe, records) =>
  reviewRecipe(recipe, [sample(records)]).cautions.map(({ kind }) => kind);

describe.skipIf(lacksSharedData)('on real scrapes', { timeout: 60_000 }, () => {
  test('wines are keyed on their name, from one snapshot or many', async () => {
    const records = await recordsIn('wines/observations.jsonl.gz');
    const recipe = propose(records.slice(0, 60_000));
    expect(recipe).toMatchObject({ key: ['name'], time: '_snapshot_at', fields: { 사진: { track: false } } });
    expect(propose(records.filter((record) => record._snapshot_at === records[0]._snapshot_at))).toEqual(
      recipe,
    );

    const items = new Map();
    for (const { key, time, values } of records.flatMap(recordReader(recipe)(sample([]).file))) {
      items.set(key, (items.get(key) ?? new Map()).set(time, values[1]));
    }
    const prices = [...items.values()].map((sightings) => [...sightings.values()]);
    const changes = prices.flatMap((list) => list.filter((price, i) => i === 0 || price !== list[i - 1]));
    expect([items.size, prices.flat().length, changes.length]).toEqual([2255, 264_299, 8255]);
  });

  test('wines keyed on their image are called unstable', async () => {
    const records = await recordsIn('wines/observations.jsonl.gz', 10_000);
    const doubt = keyDoubt({ ...propose(records), key: ['사진'] }, [sample(records)]);
    expect(doubt.alternatives.map(({ choice }) => choice)).toEqual(['name']);
  });

  test.each([250, 60_000])('fuel is keyed on its key, from %i records', async (count) => {
    const records = await recordsIn('fuel/observations.jsonl.gz', count);
    const recipe = propose(records);
    expect(recipe.key.map((name) => recipe.fields[name].from)).toEqual(['key']);
    expect(recipe.fields).toMatchObject({
      price: { from: 'bensin95' },
      diesel: { type: 'money' },
      geo_lat: { type: 'number' },
    });
    expect(reviewRecipe(recipe, [sample(records)])).toEqual({ questions: [], cautions: [] });
  });

  test.each([
    'fuel/observations.jsonl.gz',
    'wines/observations.jsonl.gz',
    'groceries-eur/productos.csv.gz',
    'flats-pln/otodom.csv',
    'phones-brl/data.jsonl',
    'jsonld/products.jsonl',
    'matches/abt-buy.jsonl',
    'matches/amazon-google.jsonl',
  ])('the recipe proposed for %s raises no doubt', async (path) => {
    const samples = [sample(await recordsIn(path, 30_000))];
    const recipe = proposeFor(samples);
    expect([priceDoubt(recipe, samples), keyDoubt(recipe, samples)]).toEqual([undefined, undefined]);
  });

  test('flats are in złoty, except where they say euros', async () => {
    const records = await recordsIn('flats-pln/otodom.csv');
    const prices = readProposed(records).map(({ price }) => price);
    expect([prices[0], prices[181], prices[722]]).toEqual(['485112 PLN', '883552.8 PLN', '296890 EUR']);
    expect(prices.filter((price) => price === null)).toHaveLength(71);
    expect(propose(records).key).toEqual(['url']);
  });

  test('phones are in reais, and their instalments are pointed out', async () => {
    const records = await recordsIn('phones-brl/data.jsonl');
    const recipe = propose(records);
    expect(readAll(recipe, records)[0]).toMatchObject({ price: '1217 BRL', regular_price: '1435 BRL' });
    expect(recipe.source).toBeUndefined();
    expect(cautionsOf(recipe, records)).toEqual(['shared-key', 'implausible-prices']);
  });

  test('every schema.org product has a price and a stock', async () => {
    const records = await recordsIn('jsonld/products.jsonl');
    const rows = readProposed(records);
    expect([0, 3, 10].map((row) => rows[row].price)).toEqual(['24990 CLP', '13.4 EUR', '50 GBP']);
    expect(rows.filter((row) => row.price && row.in_stock)).toHaveLength(24);
    expect(propose(records).fields.price.currency).toBeUndefined();
  });

  test("a Crawlee dataset's files are in naira", async () => {
    const folder = 'crawlee-js/storage/datasets/default';
    const files = await Promise.all(
      readdirSync(sharedData(folder))
        .sort()
        .map((name) => recordsIn(`${folder}/${name}`)),
    );
    const recipe = proposeFor(files.map((records) => sample(records)));
    expect(recipe.key).toEqual(['sku']);
    expect(readAll(recipe, files.flat().slice(0, 3)).map(({ price }) => price)).toEqual([
      '6475 NGN',
      '5800 NGN',
      '7499 NGN',
    ]);
  });
});
