import AxeBuilder from '@axe-core/playwright';
import { expect, IS_SOAK, test } from './support/fixtures.ts';

/** A screen's address, within the sample collection unless it starts with a slash, and something that it shows last. */
const SCREENS = [
  ['overview', '[aria-label="Items on sale"] svg'],
  ['items', 'tbody tr'],
  ['items/ITEM', '.chart svg'],
  ['compare?items=ITEM', '.chart svg'],
  ['deals', 'tbody tr'],
  ['explore', '.chart svg'],
  ['alerts', 'tbody tr'],
  ['health', 'tbody tr'],
  ['fetch', '.empty'],
  ['fetch/new', 'textarea'],
  ['backtest', '.empty'],
  ['sql', '.cm-editor'],
  ['files', 'tbody tr'],
  ['problems', '.empty'],
  ['recipes', 'tbody tr'],
  ['/', '.tiles'],
  ['/rates', 'form'],
  ['/crawlee', 'tbody tr'],
  ['/crawlee/DATASET', 'tbody tr'],
  ['/crawlee/STORE', 'pre'],
  ['/crawlee/QUEUE', 'tbody tr'],
  ['/storage', 'tbody tr'],
];

// The narrow screen is the one that things fail to fit.
const LOOKS = [
  ['light', 375],
  ['dark', 1280],
];

for (const [colorScheme, width] of IS_SOAK ? LOOKS : LOOKS.slice(0, 1)) {
  test(`every screen fits ${width} pixels, and axe finds nothing serious in ${colorScheme}`, async ({
    app,
  }) => {
    const { page } = app;
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    await app.button('Try with sample data').click();
    const item = (await app.rows('Biggest drops').getByRole('link').first().getAttribute('href'))
      .split('/')
      .at(-1);
    const [{ id }] = await app.collections();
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
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      for (const { id: rule, impact, nodes } of violations)
        if (['serious', 'critical'].includes(impact)) findings.push(`${path}: ${rule} at ${nodes[0].html}`);
      const overflow = await page.evaluate(() =>
        Math.max(
          ...[...document.querySelectorAll('html, .screen')].map((box) => box.scrollWidth - box.clientWidth),
        ),
      );
      if (overflow > 0) findings.push(`${path}: ${overflow} pixels too wide`);
    }
    expect(findings).toEqual([]);
  });
}
