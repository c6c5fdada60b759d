import { join } from 'node:path';
import { App } from './support/app.ts';
import { killBrowser } from './support/browser.ts';
import { expect, IS_SOAK, test } from './support/fixtures.ts';
import { jsonl, RECIPE, scrape } from './support/records.ts';

const KILLS = IS_SOAK ? 100 : 3;
const ITEMS = 5000;
const DAYS_PER_FILE = 15;
const REPLAYED = {
  ...RECIPE,
  fields: { ...RECIPE.fields, price: { ...RECIPE.fields.price, currency: 'CAD' } },
};

/** Each is run in the page, on the files that it was handed. */
const WORK = {
  import: (recipe) => window.larder.importFiles('kettles', window.handed.files, recipe),
  replay: (recipe) => window.larder.setRecipe('kettles', recipe),
  restore: () => window.larder.restore(window.handed.files[0]),
};

function dumpOf(number) {
  const days = Array.from({ length: DAYS_PER_FILE }, (_, index) => number * DAYS_PER_FILE + index + 1);
  return jsonl(
    days.flatMap((day) =>
      scrape(day, ITEMS, (index) => ({ price: `$${20 + ((index + (day >> 2)) % 7)}.50` })),
    ),
  );
}

for (const [offset, kind] of Object.keys(WORK).entries()) {
  test(`a kill at any moment of ${kind} ends as an uninterrupted run does`, async ({
    launch,
    site,
    save,
    folder,
  }) => {
    const rounds = Math.ceil((KILLS - offset) / 3);
    test.setTimeout(180_000 + rounds * 60_000);
    const dumps = await Promise.all(
      [0, 1, 2].map((number) => save(`dump-${'abc'[number]}.jsonl`, dumpOf(number))),
    );
    const damage = [];
    async function open() {
      const context = await launch();
      context.on('console', (message) => message.text().includes('damaged') && damage.push(message.text()));
      return App.open(context, site.url);
    }
    let app = await open();
    const run = async (work, files, recipe) => {
      await app.hand(...files);
      return app.page.evaluate(work, recipe);
    };

    let inputs = dumps;
    if (kind === 'restore') {
      await run(WORK.import, dumps, RECIPE);
      await app.page.getByRole('link', { name: 'Storage' }).click();
      inputs = [
        await save('backup.zip', (await app.download(() => app.button('Download a backup').click())).bytes),
      ];
    }
    async function prepare() {
      if ((await app.collections()).length > 0) {
        await app.openCollection('kettles');
        await app.choose('Collection actions', 'Delete');
        await app.button('Delete', app.dialog).click();
        await expect.poll(() => app.collections()).toEqual([]);
      }
      if (kind !== 'restore') await run(WORK.import, kind === 'replay' ? dumps : dumps.slice(1, 2), RECIPE);
    }
    const work = () => run(WORK[kind], inputs, kind === 'replay' ? REPLAYED : RECIPE);

    await prepare();
    const startedAt = performance.now();
    await work();
    const duration = performance.now() - startedAt;
    const expected = await app.fingerprint('kettles');

    for (let round = 0; round < rounds; round++) {
      await prepare();
      const worker = app.page.workers().find((one) => one.url().includes('/store-'));
      const started = app.stepShown('Starting', 'Opening', 'Looking', 'Storing', 'Reading', 'Checking');
      const working = work().catch(() => {});
      await started;
      // Not a wait for anything: whichever moment this turns out to be, the rest must hold.
      await new Promise((resolve) => setTimeout(resolve, duration * ((0.618 * (round + offset + 1)) % 1)));

      if ((round + offset) % 2 === 1) {
        await worker.evaluate(() => void setTimeout(close));
        await working;
      } else {
        await killBrowser(app.page.context(), join(folder, 'profile'));
        app = await open();
        const outcome = await app.fingerprint('kettles').catch(() => null);
        if (JSON.stringify(outcome) !== JSON.stringify(expected)) {
          const notice = app.page.getByRole('alert').filter({ hasText: 'Larder stopped' });
          const text = await notice.innerText();
          if (kind === 'import')
            await run(
              WORK.import,
              dumps.filter((path) => text.includes(path.slice(-12))),
              RECIPE,
            );
          else await work();
          await expect(notice).toBeHidden();
        }
      }
      expect(await app.fingerprint('kettles'), `round ${round}`).toEqual(expected);
      expect(await app.page.evaluate(() => window.larder.check())).toEqual({
        databases: [{ collection: 'kettles', result: 'ok' }],
        damagedFiles: [],
      });
      expect(damage).toEqual([]);
    }
  });
}

test('no import hangs when the garbage collector runs at every turn', async ({ launch, site }) => {
  const app = await App.open(await launch('profile', { args: ['--js-flags=--expose-gc'] }), site.url);
  await app.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
  for (const worker of app.page.workers())
    await worker.evaluate(() => void setInterval(() => gc({ execution: 'async' }), 10));
  for (let day = 2; day <= 12; day++) {
    const { files } = await app.importRecords('kettles', { [`day-${day}.jsonl`]: scrape(day, 500) }, RECIPE);
    if (day % 4 === 0)
      await app.page.evaluate((id) => window.larder.removeImport('kettles', id), files[0].importId);
  }
  await app.page.evaluate(async () => window.larder.restore(await window.larder.backup()));
  expect(await app.collections()).toMatchObject([{ files: 9 }]);
});
