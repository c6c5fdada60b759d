import { App } from './support/app.ts';
import { expect, test } from './support/fixtures.ts';
import { RECIPE, scrape } from './support/records.ts';

test('a second tab is fully usable, shows changes live, and takes over when the first closes', async ({
  app,
  site,
}) => {
  const second = await App.open(app.page.context(), site.url);
  await second.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
  await app.openCollection('kettles');
  await second.openCollection('kettles');
  await app.importRecords('kettles', { 'second.jsonl': scrape(2, 7) }, RECIPE);
  await expect(second.rows('Items')).toHaveCount(7);

  await app.page.close();
  await second.importRecords('kettles', { 'third.jsonl': scrape(3, 9) }, RECIPE);
  await expect(second.rows('Items')).toHaveCount(9);
  expect(await second.sql('kettles', 'SELECT count(*) AS n FROM sightings')).toEqual([{ n: 21 }]);
});
