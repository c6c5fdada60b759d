import { readFile } from 'node:fs/promises';
import { expect, sharedData, test } from './support/fixtures.ts';
import { nativeRows } from './support/native-duckdb.ts';

const FUEL_RECIPE = {
  name: 'fuel',
  key: ['station'],
  time: '_snapshot_at',
  fields: {
    station: { from: 'key', type: 'text' },
    name: { from: 'name', type: 'text', required: true },
    price: { from: 'bensin95', type: 'money', currency: 'ISK' },
    diesel: { from: 'diesel', type: 'money', currency: 'ISK' },
    lat: { from: 'geo.lat', type: 'number', track: false },
  },
};

const COUNTS = `SELECT (FROM items SELECT count(*)) AS items, (FROM sightings SELECT count(*)) AS sightings,
  (FROM history SELECT count(*)) AS history, (FROM items SELECT sum(price)) AS total`;

test.use({ savesOfflineCopy: true, storesOnDisk: true });

test('real dumps go in, and come out offline as SQL answers and Parquet', async ({ app, site }) => {
  const [fuel, wines] = ['fuel', 'wines'].map((set) => sharedData(`${set}/observations.jsonl.gz`));
  const { page } = app;

  await test.step('fuel is dropped on a first visit, with a recipe typed as JSON', async () => {
    await app.drop(fuel);
    await app.dialog.getByLabel('New collection').fill('fuel');
    await app.button('Edit as JSON').click();
    await page.getByLabel('Recipe as JSON').fill(JSON.stringify(FUEL_RECIPE));
    await expect(app.rows('Cleaned rows').first()).toContainText(/ISK\s234.9/);
    expect(await app.acceptPreview()).toMatchObject({
      'Records read': 193_458,
      New: 252,
      Changed: 22_710 - 252,
      Problems: 0,
    });
  });

  await test.step('wines gets its currency in the form', async () => {
    await app.createCollection('wines');
    await app.drop(wines);
    await expect(app.field('name').getByLabel('Key')).toBeChecked();
    await expect(app.field('사진').getByLabel('Tracked')).not.toBeChecked();
    await app.enter(app.field('price').getByLabel('Currency'), 'krw');
    await expect(app.rows('Cleaned rows').first()).toContainText('₩9,900');
    expect(await app.acceptPreview()).toMatchObject({ 'Records read': 265_144, New: 2255, Repeated: 845 });
  });

  await test.step('the network goes before any query has run', async () => {
    await app.readyForOffline();
    site.stop();
    await page.context().setOffline(true);
    await page.reload();
    await app.goTo('SQL');
    await app.query(COUNTS);
    await expect(app.rows('Result').getByRole('cell')).toHaveText(['2255', '264299', '8255', '218092500.00']);
    expect(await app.sql('fuel', COUNTS)).toEqual([
      { items: 252, sightings: 193_458, history: 22_710, total: '81237.4000' },
    ]);
    expect(await app.sql('fuel', 'SELECT count(*) AS n FROM daily')).toEqual([{ n: 46_148 }]);
    expect(
      await app.sql('fuel', 'SELECT key, price, observed_at::DATE AS day FROM history WHERE suspect'),
    ).toEqual([{ key: 'or_045', price: '3410.0000', day: '2022-07-21' }]);
  });

  for (const collection of ['wines', 'fuel']) {
    await test.step(`native DuckDB reads the history of ${collection} back`, async () => {
      await app.openCollection(collection);
      await app.goTo('SQL');
      await app.query('SELECT * FROM history');
      const { name, path } = await app.download(() => app.choose('Export', 'Parquet'));
      expect(name).toBe(`${collection} query.parquet`);
      const exported = `read_parquet('${path}')`;
      const types = (table) => `SELECT column_name, column_type FROM (DESCRIBE FROM ${table})`;
      const asText = (table) => `SELECT COLUMNS(*)::VARCHAR FROM ${table} ORDER BY ALL`;
      expect(await nativeRows(types(exported))).toEqual(await app.sql(collection, types('history')));
      expect(await nativeRows(types(exported))).toContainEqual({
        column_name: 'price',
        column_type: 'DECIMAL(18,4)',
      });
      expect(JSON.stringify(await nativeRows(asText(exported)))).toBe(
        JSON.stringify(await app.sql(collection, asText('history'))),
      );
      expect(await nativeRows(`SELECT DISTINCT compression FROM parquet_metadata('${path}')`)).toEqual([
        { compression: 'ZSTD' },
      ]);
    });
  }

  await test.step('the original is still there, byte for byte', async () => {
    await app.goTo('Files');
    const { bytes } = await app.download(() => app.button('Download original').click());
    expect(bytes.equals(await readFile(fuel))).toBe(true);
  });
});
