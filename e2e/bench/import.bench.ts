import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App } from '../support/app.ts';
import { RECIPE, Shop, shuffle } from './dumps.ts';
import { expect, expectHistory, test, timedImport } from './fixtures.ts';
import { median, peakMemory, RUNS, race, report, timed, versus } from './measure.ts';
import { duckDbChanges, parseFloor, pythonBaseline } from './peers.ts';

const agreeing = (shop, peer) => async () => {
  const outcome = await peer();
  expect(outcome.result).toBe(shop.history);
  return outcome;
};

const importing =
  (inNewProfile, shop, files, andThen = () => {}) =>
  () =>
    inNewProfile(async (app) => {
      const outcome = await timedImport(app, files);
      await andThen(app);
      await expectHistory(app, shop.history);
      return outcome;
    });

test('the usual size', async ({ inNewProfile, folder, site }) => {
  const shop = new Shop(20_000);
  const dump = shop.scrape(join(folder, 'usual.jsonl'), 50);
  const replays = [];
  let stored = 0;
  const inOtherDollars = {
    ...RECIPE,
    fields: { ...RECIPE.fields, price: { ...RECIPE.fields.price, currency: 'CAD' } },
  };
  const seconds = await race({
    larder: importing(inNewProfile, shop, [dump], async ({ page }) => {
      stored = await page.evaluate(async () => (await navigator.storage.estimate()).usageDetails.fileSystem);
      replays.push(
        (
          await timed(() =>
            page.evaluate((recipe) => window.larder.setRecipe('bench', recipe), inOtherDollars),
          )
        ).seconds,
      );
    }),
    shuffled: importing(inNewProfile, shop, [shuffle(dump, join(folder, 'shuffled.jsonl'))]),
    python: agreeing(shop, () => pythonBaseline(dump)),
    duckdb: agreeing(shop, () => duckDbChanges(dump)),
    floor: () =>
      inNewProfile(async ({ page }) => {
        await page.goto(`${site.url}manifest.webmanifest`);
        await new App(page).hand(dump);
        return parseFloor(page);
      }),
  });
  const { larder, python, shuffled } = seconds;
  const { size } = statSync(dump);
  report('Import: speed against the Python baseline', python / larder, '×', {
    atLeast: 2.5,
    detail: versus(larder, python),
  });
  report('  the floor, JSON.parse in a worker', seconds.floor, 's');
  report('  native DuckDB, storing nothing', seconds.duckdb, 's');
  report('Replay: time against the import', median(replays) / larder, '×', {
    atMost: 1,
    detail: versus(median(replays), larder),
  });
  report('Random order: time against ordered', shuffled / larder, '×', {
    atMost: 2,
    detail: versus(shuffled, larder),
  });
  report('Raw log and database: size against the input', stored / size, '×', {
    atMost: 0.25,
    detail: `${Math.round(stored / 1e6)} of ${Math.round(size / 1e6)} MB`,
  });
});

test('a million distinct items', async ({ inNewProfile, folder }) => {
  const shop = new Shop(1_000_000);
  const dump = shop.scrape(join(folder, 'distinct.jsonl'));
  const { larder, python } = await race({
    larder: importing(inNewProfile, shop, [dump]),
    python: agreeing(shop, () => pythonBaseline(dump)),
  });
  report('A million items: speed against the Python baseline', python / larder, '×', {
    atLeast: 1,
    detail: versus(larder, python),
  });
});

test('365 daily files', async ({ inNewProfile, folder }) => {
  const shop = new Shop(2740);
  const days = Array.from({ length: 365 }, (_, day) =>
    shop.scrape(join(folder, 'daily', `scrape-${day}.jsonl`)),
  );
  const whole = join(folder, 'year.jsonl');
  writeFileSync(whole, Buffer.concat(days.map((path) => readFileSync(path))));
  const { many, one } = await race({
    many: importing(inNewProfile, shop, days),
    one: importing(inNewProfile, shop, [whole]),
  });
  report('365 daily files: time against one file', many / one, '×', { atMost: 2, detail: versus(many, one) });
});

test('ten million records', async ({ inNewProfile, folder }) => {
  const measure = (days) =>
    inNewProfile(async (app) => {
      const shop = new Shop(20_000);
      const dump = shop.scrape(join(folder, `${days}`, 'past.jsonl'), days);
      const whole = await peakMemory(app.page.context(), () => timedImport(app, [dump]));
      const cold = await timed(() => expectHistory(app, shop.history));
      const [imports, queries] = [[], []];
      for (let run = 0; run < RUNS + 2; run++) {
        imports.push(
          (await timedImport(app, [shop.scrape(join(folder, `${days}`, `day-${run}.jsonl`))])).seconds,
        );
        queries.push((await timed(() => expectHistory(app, shop.history))).seconds);
      }
      return { ...whole, cold: cold.seconds, day: median(imports), query: median(queries) };
    });
  const [small, large] = [await measure(50), await measure(500)];
  const against = (name, atMost) => [
    large[name] / small[name],
    '×',
    { atMost, detail: versus(large[name], small[name]) },
  ];
  report('Ten million records: time against one million', ...against('seconds', 12));
  report('  peak memory of the page and its workers', large.peak, 'MB', { atMost: 1500 });
  report('  one more day', ...against('day', 2));
  report('  the first query after it', ...against('query', 2));
  report('  the first query of a visit, which loads DuckDB', ...against('cold'));
});
