import { readFile } from 'node:fs/promises';
import Papa from 'papaparse';
import { expect, sharedData, test } from './support/fixtures.ts';
import { day } from './support/records.ts';

const card = (app, name) => app.page.getByRole('region', { name, exact: true }).first();
const choose = (app, label, option) =>
  app.page.getByRole('combobox', { name: label, exact: true }).selectOption(option);

/** The flats' prices per square metre in zloty, sorted, by their rooms. */
async function pricesPerArea(path) {
  const { data } = Papa.parse(await readFile(path, 'utf8'), { header: true, skipEmptyLines: true });
  const flats = [...new Map(data.map((flat) => [flat.link, flat])).values()]
    .map(({ rooms, price, area }) => ({
      rooms,
      value: Number(price.replace(/\s/g, '').replace(',', '.')) / Number(area),
    }))
    .filter(({ value }) => value > 0 && Number.isFinite(value))
    .sort((a, b) => a.value - b.value);
  return new Map(flats.map(({ rooms }) => [rooms, flats.filter((flat) => flat.rooms === rooms)]));
}

/** A card replaces its placeholder as it comes into view. */
const scrollTo = (page, name) =>
  expect(() => page.getByRole('heading', { name }).scrollIntoViewIfNeeded()).toPass();

test('a formula and Explore give the median price per square metre by rooms, which can be pinned', async ({
  app,
}) => {
  const { page } = app;
  const path = sharedData('flats-pln/otodom.csv');
  await app.createCollection('flats');
  await app.drop(path);
  await app.acceptPreview();
  await app.goTo('Recipes');
  await app.button('Add a computed field').click();
  const editor = page.getByLabel('Computed field', { exact: true });
  await app.enter(editor.getByLabel('Name'), 'per_m2');
  await editor.getByLabel('Type').selectOption('money');
  await editor.getByRole('textbox', { name: 'Formula' }).fill('price / area');
  await app.button('Review changes').click();
  await app.button('Save and replay').click();

  await app.goTo('Explore');
  await choose(app, 'Of', 'Per m2');
  await choose(app, 'By', 'Rooms');
  const figures = card(app, 'Median per m2 by rooms');
  for (const [rooms, flats] of await pricesPerArea(path)) {
    const middle = (flats.length - 1) / 2;
    const median = (flats[Math.floor(middle)].value + flats[Math.ceil(middle)].value) / 2;
    const cells = figures.getByRole('row', { name: new RegExp(`^${rooms} `) }).getByRole('cell');
    await expect(cells.nth(2)).toHaveText(String(flats.length));
    expect(Number((await cells.nth(1).innerText()).replace(/[^\d.]/g, ''))).toBeCloseTo(median, 3);
  }
  await expect(figures).toContainText(/Left out: \d+ items with no per m2, \d+ items? with no rate to PLN/);

  await app.button('Pin to overview').click();
  await app.button('Pin', app.dialog).click();
  await expect(app.button('Unpin from overview')).toBeVisible();
  await app.goTo('Overview');
  await expect(figures.locator('.chart svg')).toContainText('median_per_m2 (PLN)');
});

test('rents that come and go start on the market, and the overview follows a field or none', async ({
  app,
}) => {
  const { page } = app;
  const scrape = (number) =>
    Array.from({ length: 6 }, (_, index) => {
      const id = 3 * (number - 1) + index;
      return { id, rent: 1000 + 40 * id, state: index < 3 ? 'Reserved' : 'Free', at: day(number) };
    });
  await app.importRecords(
    'rents',
    Object.fromEntries([1, 2, 3, 4].map((number) => [`${number}.jsonl`, scrape(number)])),
    {
      name: 'rents',
      key: ['id'],
      time: 'at',
      fields: {
        id: { from: 'id', type: 'text' },
        rent: { from: 'rent', type: 'money', currency: 'EUR' },
        state: { from: 'state', type: 'text' },
      },
    },
  );
  const [{ id }] = await app.collections();
  await app.visit(`/c/${id}/overview?view=gone`);
  await app.button('Show all items').click();
  await expect(app.rows('New').first()).toBeVisible();
  await expect(page.getByText(/^Median|Biggest drops/)).toHaveCount(0);

  await choose(app, 'Follow', 'Rent');
  await expect(card(app, 'Now')).toContainText('Median rent€1,460.00');
  await expect(card(app, 'Rent trend')).toContainText('+32.73%, to €1,460.00');
  await choose(app, 'Trend of', 'Same items');
  await expect(card(app, 'Rent trend').getByRole('listitem')).toHaveText(/ 0%$/);

  await scrollTo(page, 'How long listings last');
  await expect(card(app, 'How long listings last')).toContainText('gone within 2 days');
  await scrollTo(page, 'Fields that changed');
  await expect(app.button('State 9 items')).toBeVisible();
  await expect(app.rows('Changes of state').first()).toContainText('FreeReserved');

  await app.goTo('Items');
  await page.getByRole('searchbox').fill('free');
  await expect(app.rows('Items')).toHaveCount(3);
  await app.button('Save view').click();
  await app.dialog.getByLabel('Name').fill('Free');
  await app.dialog.getByRole('button', { name: /^Save/ }).click();
  await expect(app.dialog).toBeHidden();
  await app.goTo('Overview');
  await choose(app, 'View', 'Free');
  await expect(card(app, 'Now')).toContainText('Median rent€1,520.00');
});
