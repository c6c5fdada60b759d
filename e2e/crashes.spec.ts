import { join } from 'node:path';
import { App } from './support/app.ts';
import { killBrowser } from './support/browser.ts';
import { expect, IS_SOAK, test } from './support/fixtures.ts';
import { startScrapingBee } from './support/providers/scrapingbee.ts';
import { startShop } from './support/providers/shop.ts';
import { jsonl, RECIPE, scrape } from './support/records.ts';

const KILLS = Number(process.env.LARDER_KILLS ?? (IS_SOAK ? 100 : 5));
const ITEMS = IS_SOAK ? 1000 : 200;
const DAYS_PER_FILE = 15;
const [PAGES, PAGES_AT_ONCE] = [40, 3];
const REPLAYED = {
  ...RECIPE,
  fields: { ...RECIPE.fields, price: { ...RECIPE.fields.price, currency: 'CAD' } },
};

function dumpOf(number) {
  const days = Array.from({ length: DAYS_PER_FILE }, (_, index) => number * DAYS_PER_FILE + index + 1);
  return jsonl(
    days.flatMap((day) =>
      scrape(day, ITEMS, (index) => ({ price: `$${20 + ((index + (day >> 2)) % 7)}.50` })),
    ),
  );
}

async function importFiles(app, files) {
  await app.hand(...files);
  await app.page.evaluate(
    (recipe) => window.larder.importFiles('kettles', window.handed.files, recipe),
    RECIPE,
  );
}

async function restore(app, backup) {
  await app.hand(backup);
  await app.page.evaluate(() => window.larder.restore(window.handed.files[0]));
}

/** A backup of these files, made in another browser. */
async function backupOf(files, { open, save }) {
  const other = await open('other');
  await importFiles(other, files);
  await other.page.getByRole('link', { name: 'Storage' }).click();
  const { bytes } = await other.download(() => other.button('Download a backup').click());
  await other.page.context().close();
  return save('backup.zip', bytes);
}

const tablesOf = (app) => app.fingerprint('kettles');

/**
 * Each gives the `work` to be killed, what must `prepare` an empty larder for it, and the `outcome` that must not
 * depend on a kill. `redo` is what a user does who is told that Larder stopped.
 */
const SCENARIOS = {
  import: async ({ dumps }) => ({
    prepare: (app) => importFiles(app, dumps.slice(1, 2)),
    work: (app) => importFiles(app, dumps),
    redo: (app, notice) =>
      importFiles(
        app,
        dumps.filter((path) => notice.includes(path.slice(-12))),
      ),
  }),
  replay: async ({ dumps }) => ({
    prepare: (app) => importFiles(app, dumps),
    work: (app) => app.page.evaluate((recipe) => window.larder.setRecipe('kettles', recipe), REPLAYED),
  }),
  async restore(given) {
    const backup = await backupOf(given.dumps, given);
    return { work: (app) => restore(app, backup) };
  },
  /** The two sides have each made the collection and its recipe, and have one file in common. */
  async merge(given) {
    const backup = await backupOf(given.dumps.slice(1), given);
    return {
      prepare: (app) => importFiles(app, given.dumps.slice(0, 2)),
      work: (app) => restore(app, backup),
    };
  },
  async fetch({ serve }) {
    const shop = await serve(startShop({ size: PAGES }));
    const bee = await serve(startScrapingBee(shop));
    const urls = Object.keys(shop.products).map(shop.urlOf);
    const fetcher = { name: 'bee', provider: 'scrapingbee', urls, concurrency: PAGES_AT_ONCE, keepDays: 0 };
    const work = (app) => app.page.evaluate(() => window.larder.runFetcher('kettles', 'bee'));
    return {
      async prepare(app) {
        bee.spent = 0;
        await app.page.evaluate(
          ([account, settings]) =>
            window.larder
              .setAccount('scrapingbee', account)
              .then(() => window.larder.setFetcher('kettles', settings)),
          [{ key: bee.key, endpoint: bee.origin }, fetcher],
        );
      },
      work,
      started: () => expect.poll(() => bee.spent, { intervals: [5] }).toBeGreaterThan(0),
      async outcome(app) {
        await work(app);
        const [{ logged }] = await app.sql('kettles', 'SELECT sum(cost) AS logged FROM fetches');
        expect(bee.spent).toBeLessThanOrEqual(Math.min(logged, PAGES + PAGES_AT_ONCE));
        return app.sql(
          'kettles',
          'SELECT key, price, (SELECT count(*) FROM sightings) AS seen FROM items ORDER BY key',
        );
      },
    };
  },
};

for (const [offset, kind] of Object.keys(SCENARIOS).entries()) {
  test(`a kill at any moment of ${kind} ends as an uninterrupted run does`, async ({
    launch,
    site,
    save,
    serve,
    folder,
  }) => {
    const rounds = Math.ceil((KILLS - offset) / Object.keys(SCENARIOS).length);
    test.setTimeout(180_000 + rounds * 60_000);
    const damage = [];
    async function open(profile = 'profile') {
      const context = await launch(profile);
      context.on('console', (message) => message.text().includes('damaged') && damage.push(message.text()));
      return App.open(context, site.url);
    }
    const dumps = await Promise.all(
      [0, 1, 2].map((number) => save(`dump-${'abc'[number]}.jsonl`, dumpOf(number))),
    );
    const scenario = await SCENARIOS[kind]({ dumps, open, save, serve });
    const { work, redo = work, outcome = tablesOf } = scenario;
    let app = await open();
    async function prepare() {
      if ((await app.collections()).length > 0) {
        await app.openCollection('kettles');
        await app.choose('Collection actions', 'Delete');
        await app.button('Delete', app.dialog).click();
        await expect.poll(() => app.collections()).toEqual([]);
      }
      await scenario.prepare?.(app);
    }

    await prepare();
    const startedAt = performance.now();
    await work(app);
    const duration = performance.now() - startedAt;
    const expected = await outcome(app);

    for (let round = 0; round < rounds; round++) {
      await prepare();
      const worker = app.page.workers().find((one) => one.url().includes('/store-'));
      const started =
        scenario.started?.() ??
        app.stepShown('Starting', 'Opening', 'Looking', 'Storing', 'Reading', 'Checking');
      const working = work(app).catch(() => {});
      await started;
      // Not a wait for anything: whichever moment this turns out to be, the rest must hold.
      await new Promise((resolve) => setTimeout(resolve, duration * ((0.618 * (round + offset + 1)) % 1)));

      if ((round + offset) % 2 === 1) {
        await worker.evaluate(() => void setTimeout(close));
        await working;
      } else {
        await killBrowser(app.page.context(), join(folder, 'profile'));
        app = await open();
        if (JSON.stringify(await outcome(app).catch(() => null)) !== JSON.stringify(expected)) {
          const notice = app.page.getByRole('alert').filter({ hasText: 'Larder stopped' });
          await redo(app, await notice.innerText());
          await expect(notice).toBeHidden();
        }
      }
      expect(await outcome(app), `round ${round}`).toEqual(expected);
      expect(await app.page.evaluate(() => window.larder.check())).toEqual({
        databases: [{ collection: 'kettles', result: 'ok' }],
        damagedFiles: [],
      });
      expect(damage).toEqual([]);
      if (IS_SOAK && (round + 1) % 10 === 0) console.log(`${kind}: ${round + 1} of ${rounds} kills`);
    }
  });
}

test('no import hangs when the garbage collector runs at every turn', async ({ launch, site }) => {
  const app = await App.open(await launch('profile', { args: ['--js-flags=--expose-gc'] }), site.url);
  await app.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
  for (const worker of app.page.workers())
    await worker.evaluate(() => void setInterval(() => gc({ execution: 'async' }), 10));
  for (let day = 2; day <= (IS_SOAK ? 8 : 4); day++) {
    const { files } = await app.importRecords('kettles', { [`day-${day}.jsonl`]: scrape(day, 500) }, RECIPE);
    if (day % 4 === 0)
      await app.page.evaluate((id) => window.larder.removeImport('kettles', id), files[0].importId);
  }
  await app.page.evaluate(async () => window.larder.restore(await window.larder.backup()));
  expect(await app.collections()).toMatchObject([{ files: IS_SOAK ? 6 : 3 }]);
});
