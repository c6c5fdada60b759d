import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App } from '../support/app.ts';
import { asCsv, RECIPE, Shop, shuffle } from './dumps.ts';
import { expect, expectHistory, test, timedImport, untilOverview } from './fixtures.ts';
import { compare, median, peakMemory, RUNS, race, report, timed, versus } from './measure.ts';
import { duckDbChanges, parseFloor, pythonBaseline } from './peers.ts';

const agreeing = (shop, peer) => async () => {
  const outcome = await peer();
  expect(outcome.result).toBe(shop.history);
  return outcome;
};

const importing =
  (inNewProfile, shop, files, { recipe, isFirstVisit, andThen } = { recipe: RECIPE }) =>
  () =>
    inNewProfile(
      async (app) => {
        const outcome = await timedImport(app, files, recipe);
        await andThen?.(app, outcome);
        await expectHistory(app, shop.history);
        return outcome;
      },
      { isFirstVisit },
    );

test('a first visit', async ({ inNewProfile, folder }) => {
  const shop = new Shop(20_000);
  const dump = shop.scrape(join(folder, 'usual.jsonl'), 50);
  const firstVisit = { isFirstVisit: true };
  const untilAnswered = [];
  async function query(app, { seconds }) {
    const answer = await timed(() => app.sql('bench', 'SELECT day, avg(price) FROM daily GROUP BY day'));
    untilAnswered.push(seconds + answer.seconds);
  }
  async function dropUntilOverview(app) {
    await app.createCollection('bench');
    return timed(async () => {
      await app.drop(dump);
      await app.acceptPreview();
      await app.goTo('Overview');
      await untilOverview(app.page);
    });
  }
  const { jsonl, csv, overview, python } = await race({
    jsonl: importing(inNewProfile, shop, [dump], { ...firstVisit, andThen: query }),
    csv: importing(inNewProfile, shop, [asCsv(dump, join(folder, 'usual.csv'))], firstVisit),
    overview: () => inNewProfile(dropUntilOverview, firstVisit),
    python: agreeing(shop, () => pythonBaseline(dump)),
  });
  report('Import: speed against the Python baseline', python / jsonl, '×', {
    atLeast: 3,
    detail: versus(jsonl, python),
  });
  compare('  until a first grouped query: time against the baseline', median(untilAnswered), python, 0.6);
  compare('  from the drop to the overview: time against the baseline', overview, python, 0.6);
  compare('  as CSV: time against JSONL', csv, jsonl, 1.2);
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
  async function replay({ page }) {
    stored = await page.evaluate(async () => (await navigator.storage.estimate()).usageDetails.fileSystem);
    const setRecipe = () =>
      page.evaluate((recipe) => window.larder.setRecipe('bench', recipe), inOtherDollars);
    replays.push((await timed(setRecipe)).seconds);
  }
  const { larder, shuffled, floor, duckdb } = await race({
    larder: importing(inNewProfile, shop, [dump], { recipe: RECIPE, andThen: replay }),
    shuffled: importing(inNewProfile, shop, [shuffle(dump, join(folder, 'shuffled.jsonl'))]),
    duckdb: agreeing(shop, () => duckDbChanges(dump)),
    floor: () =>
      inNewProfile(async ({ page }) => {
        await page.goto(`${site.url}manifest.webmanifest`);
        await new App(page).hand(dump);
        return parseFloor(page);
      }),
  });
  const { size } = statSync(dump);
  report('Import with a recipe, on a later visit', larder, 's');
  report('  the floor, JSON.parse in a worker', floor, 's');
  report('  native DuckDB, storing nothing', duckdb, 's');
  compare('Replay: time against the import', median(replays), larder, 1);
  compare('Random order: time against ordered', shuffled, larder, 2);
  report('Raw log and database: size against the input', stored / size, '×', {
    atMost: 0.3,
    detail: `${Math.round(stored / 1e6)} of ${Math.round(size / 1e6)} MB`,
  });
});

const WITH_FORMULAS = {
  ...RECIPE,
  fields: {
    ...RECIPE.fields,
    with_tax: { type: 'money', formula: 'round(price * 1.19, 2)' },
    band: { type: 'text', formula: "if(price >= 100, 'dear', 'cheap')" },
    model: { type: 'number', formula: String.raw`capture(name, '(\d+)')` },
  },
};

test('three formulas', async ({ inNewProfile, folder }) => {
  for (const [name, shop, days] of [
    ['the usual size', new Shop(20_000), 50],
    ['200,000 distinct items', new Shop(200_000), 1],
  ]) {
    const dump = shop.scrape(join(folder, `${days}.jsonl`), days);
    const { computed, plain } = await race({
      computed: importing(inNewProfile, shop, [dump], { recipe: WITH_FORMULAS }),
      plain: importing(inNewProfile, shop, [dump]),
    });
    compare(`Three formulas on ${name}: time against none`, computed, plain, 1.25);
  }
});

test('a million distinct items', async ({ inNewProfile, folder }) => {
  const shop = new Shop(1_000_000);
  const dump = shop.scrape(join(folder, 'distinct.jsonl'));
  const { larder, python } = await race({
    larder: importing(inNewProfile, shop, [dump]),
    python: agreeing(shop, () => pythonBaseline(dump)),
  });
  report('A million items: speed against the Python baseline', python / larder, '×', {
    atLeast: 0.8,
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
  compare('365 daily files: time against one file', many, one, 2);
});

test('3,000 files again', ({ inNewProfile, folder }) =>
  inNewProfile(async (app) => {
    const shop = new Shop(333, Date.UTC(2016, 0, 1));
    const days = Array.from({ length: 3000 }, (_, day) =>
      shop.scrape(join(folder, 'daily', `scrape-${day}.jsonl`)),
    );
    const [first, again] = [await timedImport(app, days), await timedImport(app, days)];
    await expectHistory(app, shop.history);
    compare('3,000 files again: time against their first import', again.seconds, first.seconds, 0.3);
  }));

test('20,000 files of one record', async ({ inNewProfile, folder }) => {
  const shop = new Shop(20_000);
  const whole = shop.scrape(join(folder, 'whole.jsonl'));
  const files = readFileSync(whole, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line, index) => {
      const path = join(folder, `item-${index}.json`);
      writeFileSync(path, line);
      return path;
    });
  const { many, one } = await race(
    { many: importing(inNewProfile, shop, files, {}), one: importing(inNewProfile, shop, [whole], {}) },
    1,
  );
  compare('20,000 files of one record: time against one file', many, one, 10);
});

test('a long line', async ({ inNewProfile, folder }) => {
  const ofMegabytes = (size) => () =>
    inNewProfile((app) => {
      const path = join(folder, 'line.jsonl');
      writeFileSync(
        path,
        `${JSON.stringify({ sku: 'A', price: '$1', description: 'Some words '.repeat((size * 1e6) / 11) })}\n`,
      );
      return timedImport(app, [path]);
    });
  const { short, long } = await race({ short: ofMegabytes(3), long: ofMegabytes(30) });
  compare('A line of 30 MB: time against one of 3 MB', long, short, 10);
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
  report('  the first query of a visit, which loads DuckDB', ...against('cold', 3));
});
