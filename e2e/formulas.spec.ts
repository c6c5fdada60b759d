import { expect, test } from './support/fixtures.ts';

const flats = (day, rise = 0) =>
  [50, 40, 0, 25].map((area, index) => ({
    link: `https://flats.example/ad/${index}-seen-${day}`,
    title: `Flat ${'ABCD'[index]}`,
    price: `${400_000 + rise} zł`,
    area,
    stamp: `run of 2024-03-0${day}`,
  }));

const RECIPE = {
  name: 'flats',
  key: ['ad'],
  time: 'seen',
  fields: {
    name: { formula: "join(', ', title, area)", type: 'text' },
    title: { from: 'title', type: 'text' },
    price: { from: 'price', type: 'money' },
    area: { from: 'area', type: 'number' },
    link: { from: 'link', type: 'url', track: false },
    stamp: { from: 'stamp', type: 'text', track: false },
    ad: { formula: String.raw`capture(link, '/ad/(\d+)')`, type: 'text' },
    seen: { formula: 'right(stamp, 10)', type: 'time', track: false },
  },
};

test('a computed field is written with completions, tried on real rows, and replayed', async ({
  app,
  save,
}) => {
  const { page } = app;
  await app.importRecords('flats', { 'first.jsonl': flats(1) }, RECIPE);
  await app.openCollection('flats');

  await test.step('a later file finds its items and its day by their formulas', async () => {
    await app.drop(
      await save(
        'second.jsonl',
        flats(2, 1000)
          .map((one) => `${JSON.stringify(one)}\n`)
          .join(''),
      ),
    );
    expect(await app.report()).toMatchObject({ New: 0, Changed: 4 });
  });

  await app.goTo('Recipes');
  await app.button('Add a computed field').click();
  const editor = page.getByRole('group', { name: 'Computed field' });
  const formula = editor.getByRole('textbox', { name: 'Formula' });
  await expect(formula).toBeFocused();
  await formula.pressSequentially('price / ara');
  await expect(editor.getByRole('alert')).toContainText('At character 9, the recipe has no field "ara"');
  await editor.getByRole('option', { name: /^area/ }).click();
  await expect(app.rows('Cleaned rows').first()).toContainText('8,000');
  await expect(app.rows('Cleaned rows').nth(2)).toContainText('it divides by zero');
  await app.enter(editor.getByLabel('Name'), 'per_m2');
  await app.button('Review changes').click();
  await expect(app.dialog).toContainText('per_m2');
  await app.button('Save and replay').click();

  const history = `SELECT name, observed_at::DATE::TEXT AS day, per_m2::TEXT AS per_m2, per_m2_currency FROM history WHERE key = '0' ORDER BY 2`;
  await expect
    .poll(() => app.sql('flats', history).catch(() => []))
    .toEqual([
      { name: 'Flat A, 50', day: '2024-03-01', per_m2: '8000.0000', per_m2_currency: 'PLN' },
      { name: 'Flat A, 50', day: '2024-03-02', per_m2: '8020.0000', per_m2_currency: 'PLN' },
    ]);
  expect(await app.sql('flats', 'SELECT DISTINCT field, reason, raw_line FROM problems')).toEqual([
    { field: 'per_m2', reason: 'the formula failed', raw_line: 3 },
  ]);
});
