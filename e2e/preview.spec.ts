import { dirname } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, test } from './support/fixtures.ts';

const GOODS = 'Flour Sugar Butter Eggs Coffee Cocoa Honey Pasta Lentils Oats'.split(' ');
const list = (change = (price, _index) => price) =>
  `sku,name,price\n${GOODS.map((good, at) => `G${at},${good},€${change(2.49 + at, at).toFixed(2)}\n`).join('')}`;
const sources = (app, name) => app.sql(name, 'SELECT source, count(*) AS n FROM items GROUP BY 1 ORDER BY 1');

test('the preview leads with the result, and asks for the day before it imports', async ({ app, save }) => {
  const { page, dialog } = app;
  const odd = list().replace('€4.49', 'ask us');
  await app.drop(await save('list 02.05.2024.csv', odd), await save('list 03.05.2024.csv', list()));
  const question = dialog.getByRole('radiogroup', { name: /Which day is "02\.05\.2024"/ });
  await expect(question).toContainText('Scraped on 5 February 2024');
  await expect(question.getByRole('radio', { checked: true })).toHaveCount(0);
  await expect(app.button('Import', dialog)).toBeDisabled();
  await expect(app.rows('Doubtful rows')).toContainText([/not a price.*ask us.*Butter.*line 4/]);

  await question.getByLabel('Month first').check();
  await expect(dialog.getByRole('region', { name: 'Result' })).toContainText(
    '2 scrapes from Feb 5, 2024 to Mar 5, 2024, 10 items, priced in EUR from the column price.',
  );
  await expect(dialog.getByRole('img', { name: 'Scrapes by source' }).locator('svg')).toBeVisible();
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  expect(await app.acceptPreview()).toMatchObject({ New: 10, Problems: 1 });
});

test('a file of a time that is taken is asked about, and its answer holds for the next', async ({
  app,
  save,
}) => {
  const version = (price) =>
    save(
      'list_2024-05-01.csv',
      list((usual, at) => (at === 0 ? price : usual)),
    );
  await app.drop(await version(2));
  await app.acceptPreview();
  await app.drop(await version(3));
  await expect(app.dialog.getByRole('radiogroup')).toContainText('Flour goes from 2 EUR to 3 EUR');
  await app.dialog.getByRole('radio', { name: 'A correction' }).check();
  expect(await app.acceptPreview()).toMatchObject({ Changed: 1, Problems: 0 });
  await app.drop(await version(4));
  expect(await app.report()).toMatchObject({ Changed: 1, Problems: 0 });
  expect(await app.sql('list', "SELECT price FROM history WHERE key = 'G0'")).toEqual([{ price: '4.0000' }]);
});

test('the source is taken from a part of the name by a click', async ({ app, save }) => {
  await save('dumps/aldi/2024-05-01.csv', list());
  await app.drop(dirname(dirname(await save('dumps/lidl/2024-05-02.csv', list()))));
  await app.dialog.getByLabel('Source', { exact: true }).selectOption('Part of the file name');
  const parts = app.dialog.getByRole('group', { name: /Click the part/ });
  await app.button('dumps', parts).click();
  await expect(parts).toContainText('Gives dumps.');
  await app.button('aldi', parts).click();
  await expect(app.dialog.getByRole('region', { name: 'Result' })).toContainText(
    '2 scrapes of aldi and lidl',
  );
  await app.acceptPreview();
  expect(await sources(app, 'dumps')).toEqual([
    { source: 'aldi', n: 10 },
    { source: 'lidl', n: 10 },
  ]);
});

test('an encoding is chosen by its words, and edits outlive a setting that fails', async ({ app, save }) => {
  const { dialog } = app;
  const text =
    'name;price\nMas\xb3o \x9cwie\xbfe;7,49\nJab\xb3ka \xbf\xf3\xb3te;3,99\nM\xb9ka i w\xeadliny;4,29\n';
  await app.drop(await save('ceny.csv', Buffer.from(text, 'latin1')));
  await app.enter(app.field('price').getByLabel('Currency'), 'PLN');
  await app.enter(dialog.getByLabel('Source of ceny.csv'), 'sklep');
  await dialog.getByRole('radio', { name: 'Central European (Windows-1250)' }).click();
  await expect(app.rows('Cleaned rows').first()).toContainText('Masło świeże');
  await app.enter(dialog.getByLabel('Header on line'), '99');
  await expect(dialog.getByRole('alert')).toContainText('no row on line 99');
  await app.acceptPreview();
  expect(
    await app.sql('ceny', 'SELECT source, name, price_currency FROM items ORDER BY price DESC LIMIT 1'),
  ).toEqual([{ source: 'sklep', name: 'Masło świeże', price_currency: 'PLN' }]);
});

test('a field that is read from elsewhere loses its old scale, and a failed import keeps the edits', async ({
  app,
  save,
}) => {
  const { dialog } = app;
  const rows = [28, 35, 41].map(
    (units, at) => `${JSON.stringify({ sku: `A${at}`, price_cents: 1999 + at, units })}\n`,
  );
  await app.drop(await save('hats.jsonl', rows.join('')));
  await expect(app.rows('Cleaned rows').first()).toContainText('19.99');
  await app.field('price').getByLabel('From').selectOption('units');
  await expect(dialog.getByRole('region', { name: 'Result' })).toContainText('from the column units');
  await dialog.getByLabel('New collection').fill(' ');
  for (const radio of await dialog.getByLabel('The price is in units').all()) await radio.check();
  await app.button('Import', dialog).click();
  await expect(dialog.getByRole('alert')).toContainText('A collection needs a name');
  await dialog.getByLabel('New collection').fill('hats');
  await app.acceptPreview();
  expect(await app.sql('hats', 'SELECT min(price) AS low FROM items')).toEqual([{ low: '28.0000' }]);
});
