import AxeBuilder from '@axe-core/playwright';
import { findCutOff } from './support/cut-off.ts';
import { expect, IS_SOAK, test } from './support/fixtures.ts';
import { importLongNames } from './support/long-names.ts';

/** A screen's address, within the collection unless it starts with a slash, and something that it shows last. */
const SCREENS = [
  ['overview', '.chart svg'],
  ['items', 'tbody tr'],
  ['items/ITEM', '.chart svg'],
  ['compare?items=ITEM', '.chart svg'],
  ['shops', 'tbody tr'],
  ['shops/pairs', '.chart svg'],
  ['shops/baskets', '.chart svg'],
  ['matches', 'tbody tr'],
  ['deals', 'tbody tr'],
  ['explore', '.chart svg'],
  ['alerts', 'tbody tr'],
  ['health', 'tbody tr'],
  ['watching', 'textarea'],
  ['fetch', '.empty'],
  ['fetch/new', 'textarea'],
  ['backtest', '.empty, tbody tr'],
  ['sql', '.cm-editor'],
  ['files', 'tbody tr'],
  ['problems', 'tbody tr'],
  ['recipes', 'tbody tr'],
  ['/', '.tiles'],
  ['/rates', 'form'],
  ['/crawlee', 'tbody tr'],
  ['/crawlee/DATASET', 'tbody tr'],
  ['/crawlee/STORE', 'pre'],
  ['/crawlee/QUEUE', 'tbody tr'],
  ['/background', '.notice'],
  ['/storage', 'tbody tr'],
];

// Axe is slow, so it looks only at the last width. The narrow screen is the one that things fail to fit.
const LOOKS = [
  ['light', [1920, 1280, 390]],
  ['dark', [390, 1920, 1280]],
];

for (const [colorScheme, widths] of IS_SOAK ? LOOKS : LOOKS.slice(0, 1)) {
  test(`no screen cuts anything off, and axe finds nothing serious in ${colorScheme}`, async ({ app }) => {
    const { page } = app;
    await page.emulateMedia({ colorScheme });
    const name = 'Wine and spirits at department stores';
    await importLongNames(app, name);
    await app.openCollection(name);
    const risen = app.rows('Items').filter({ hasText: '+1,580%' }).first();
    const item = (await risen.getByRole('link').first().getAttribute('href')).split('/').at(-1);
    const [{ id }] = await app.collections();
    await app.visit(`/c/${id}/shops/baskets`);
    await app.button('New basket').click();
    await app.dialog.getByLabel('Name').fill('A cellar for the next twenty years');
    await app.button('Save').click();
    await page.getByLabel('Add an item').fill('Romanée 2002');
    await page.getByRole('button', { name: /Romanée.*Lotte/ }).click();
    await app.enter(page.getByLabel(/^Quantity of/), '120');
    await expect(page.getByText(/is cheapest at/)).toBeVisible();
    const ids = await page.evaluate(async ({ larder } = window) => {
      const [dataset, store, queue] = await Promise.all([
        larder.Dataset.open(),
        larder.KeyValueStore.open(),
        larder.RequestQueue.open(),
      ]);
      await Promise.all([
        dataset.pushData({ a: 1 }),
        store.setValue('a', 1),
        queue.addRequest('https://a.example/'),
      ]);
      return { DATASET: dataset.id, STORE: store.id, QUEUE: queue.id };
    });
    const findings = [];
    for (const [path, landmark] of SCREENS) {
      // By way of an empty screen, so that the last one's landmark is gone.
      await app.visit('/c/none');
      await expect(page.getByText('This collection is not here')).toBeVisible();
      await app.visit(
        path.startsWith('/')
          ? path.replace(/[A-Z]+/, (name) => ids[name])
          : `/c/${id}/${path.replace('ITEM', item)}`,
      );
      await expect(page.locator(landmark).first()).toBeAttached();
      // Some cards wait until they are scrolled to.
      const unfinished = page.getByText('Working it out…').or(page.locator('[aria-busy="true"]'));
      await expect
        .poll(
          () =>
            unfinished.evaluateAll((all) => {
              all[0]?.scrollIntoView();
              return all.length;
            }),
          { intervals: [50] },
        )
        .toBe(0);
      for (const width of widths) {
        await page.setViewportSize({ width, height: 900 });
        for (const fault of await findCutOff(page)) findings.push(`${path} at ${width}: ${fault}`);
      }
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      for (const { id: rule, impact, nodes } of violations)
        if (['serious', 'critical'].includes(impact)) findings.push(`${path}: ${rule} at ${nodes[0].html}`);
    }
    expect(findings).toEqual([]);
  });
}
