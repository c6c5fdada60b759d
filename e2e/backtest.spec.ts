import { expect, test } from './support/fixtures.ts';
import { RECIPE, scrape } from './support/records.ts';

test('the backtest says when history is short, and prices the fetches that were saved', async ({ app }) => {
  const { page } = app;
  const records = Array.from({ length: 13 }, (_, day) =>
    scrape(day + 1, 100, (index) => (index < 5 ? { price: `$${20 + Math.floor(day / 4)}` } : {})),
  );
  await app.importRecords('kettles', { 'days.jsonl': records.flat() }, RECIPE);
  const { planner, roundRobin } = await page.evaluate(() =>
    window.larder.backtest('kettles', { budget: 0.2, warmupDays: 3 }),
  );
  expect(roundRobin.fetches).toBe(200);

  await app.openCollection('kettles');
  await app.goTo('Backtest');
  await expect(page.getByRole('heading', { name: 'Backtest of the planner' })).toBeVisible();
  await app.button('Run the test').click();
  await expect(page.getByRole('alert')).toContainText('needs 15 days, and it spans 13');

  await page.getByLabel('Warm-up').selectOption('3');
  await app.button('Run the test').click();
  await expect(page.getByText('The test covers only 10 days')).toBeVisible();
  await expect(page.getByRole('img', { name: 'Budget against freshness' }).locator('circle')).toHaveCount(8);
  await page.getByLabel('Price per 1,000 pages').fill('10');
  const saved = 1000 - planner.fetches;
  await expect(app.rows('Savings by budget').nth(2).locator('td')).toContainText([
    '20%',
    String(planner.fetches),
    String(saved),
    (saved / 100).toFixed(2),
  ]);
});
