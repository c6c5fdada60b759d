import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DIST } from '../support/site.ts';
import { RECIPE, Shop } from './dumps.ts';
import { expect, test, timedImport, untilOverview } from './fixtures.ts';
import { median, RUNS, race, report, timed, versus } from './measure.ts';
import { duckDbExport } from './peers.ts';

/** The milliseconds from an action in the page to the first frame in which `selector` has changed its text. */
function reaction(page, selector, act, argument) {
  return page.evaluate(
    async ([watched, source, given]) => {
      const textNow = () => document.querySelector(watched)?.textContent;
      const [before, startedAt] = [textNow(), performance.now()];
      window.actions[source](given);
      do await new Promise(requestAnimationFrame);
      while ([before, undefined, 'Reading…'].includes(textNow()));
      return performance.now() - startedAt;
    },
    [selector, act, argument],
  );
}

const addActions = (page) =>
  page.evaluate(() => {
    window.actions = {
      click: (text) =>
        [...document.querySelectorAll('main a, main button')]
          .find((one) => one.textContent.startsWith(text))
          .click(),
      clickOn: (selector) => document.querySelector(selector).click(),
      filter(condition) {
        const where = JSON.stringify([condition]);
        location.hash = `${location.hash.split('?')[0]}?${new URLSearchParams({ where })}`;
      },
      search(text) {
        const input = document.querySelector('[type=search]');
        Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, text);
        input.dispatchEvent(new Event('input', { bubbles: true }));
      },
    };
  });

const FIRST_ROW = '[aria-label=Items] tbody tr';

test('during and after an import of the usual size', ({ inNewProfile, folder }) =>
  inNewProfile(async (app) => {
    const { page } = app;
    const shop = new Shop(20_000);
    await timedImport(app, [shop.scrape(join(folder, 'first.jsonl'))], RECIPE);
    await app.openCollection('bench');
    await expect(app.rows('Items').first()).toBeVisible();
    await addActions(page);
    await page.evaluate(() => {
      window.longestTask = 0;
      new PerformanceObserver((tasks) => {
        window.longestTask = Math.max(
          window.longestTask,
          ...tasks.getEntries().map(({ duration }) => duration),
        );
      }).observe({ type: 'longtask' });
    });
    await app.drop(shop.scrape(join(folder, 'usual.jsonl'), 50));
    const answers = [];
    while (!(await app.dialog.isVisible())) answers.push(await reaction(page, FIRST_ROW, 'click', 'Price'));
    await app.report();
    report(
      'Longest main-thread task during an import (0: under 50)',
      await page.evaluate(() => window.longestTask),
      'ms',
      { atMost: 100 },
    );
    report('  a sort meanwhile: median', median(answers), 'ms', {
      detail: `slowest ${Math.round(Math.max(...answers))} ms`,
    });

    const [[{ item_id }]] = [
      await app.sql('bench', 'SELECT item_id FROM history ORDER BY raw_line DESC LIMIT 1'),
    ];
    await page.goto(page.url().replace(/items.*/, `items/${item_id}`));
    await expect(app.rows('Changes').first()).toBeVisible();
    report(
      'A raw line at the end of a 200 MB file',
      await reaction(page, 'dialog pre', 'clickOn', '.raw-line-link'),
      'ms',
      { atMost: 1000 },
    );
    await app.button('Close').click();

    await app.goTo('SQL');
    await app.query('SELECT * FROM daily LIMIT 1000000');
    await expect(app.rows('Result').first()).toBeVisible();
    const { path } = await app.download(() => app.choose('Export', 'Parquet'));
    const { larder, duckdb } = await race({
      larder: () =>
        timed(() =>
          page.evaluate(() =>
            window.larder.exportQuery('bench', 'SELECT * FROM daily LIMIT 1000000', 'parquet'),
          ),
        ),
      duckdb: () => duckDbExport(path),
    });
    report('Parquet, a million rows: time against native DuckDB', larder / duckdb, '×', {
      atMost: 3,
      detail: versus(larder, duckdb),
    });
  }));

test('the overview of a million records', ({ inNewProfile, folder, launch }) =>
  inNewProfile(async (app) => {
    await timedImport(app, [new Shop(20_000).scrape(join(folder, 'usual.jsonl'), 50)], RECIPE);
    const [{ id }] = await app.collections();
    const openedAt = await app.page.evaluate(() => performance.now());
    await app.visit(`/c/${id}/overview`);
    report('The overview, worked out after an import', (await untilOverview(app.page)) - openedAt, 'ms');
    const url = app.page.url();
    await app.page.context().close();

    const visits = [];
    for (let run = 0; run < RUNS; run++) {
      const context = await launch('bench');
      const page = await context.newPage();
      await page.goto(url, { waitUntil: 'commit' });
      visits.push(await untilOverview(page));
      await context.close();
    }
    report('A return visit, until the whole overview shows', median(visits), 'ms', {
      atMost: 1000,
      detail: visits.map(Math.round).join(' '),
    });
  }));

test('with a million items', ({ inNewProfile, folder, launch, site }) =>
  inNewProfile(async (app) => {
    await timedImport(app, [new Shop(1_000_000).scrape(join(folder, 'distinct.jsonl'))], RECIPE);
    await app.openCollection('bench');
    await expect(app.rows('Items').first()).toBeVisible();
    const itemsUrl = app.page.url();
    await app.page.context().close();

    const visits = [];
    const times = { search: [], sort: [], 'sort by another field': [], filter: [], open: [] };
    const scripts = new Set();
    for (let run = 0; run < RUNS; run++) {
      const context = await launch('bench');
      const page = await context.newPage();
      const requested = [];
      page.on('request', (request) => requested.push(request.url().replace(site.url, '')));
      await page.goto(itemsUrl, { waitUntil: 'commit' });
      visits.push(
        await (
          await page.waitForFunction((row) => document.querySelector(row) && performance.now(), FIRST_ROW)
        ).jsonValue(),
      );
      expect(requested.join()).not.toMatch(/duckdb|analytics/);
      for (const path of requested) if (path.endsWith('.js')) scripts.add(path);

      await addActions(page);
      for (const column of ['Price', 'Price', 'Name', 'Name', 'Price'])
        times.sort.push(await reaction(page, FIRST_ROW, 'click', column));
      for (const text of ['corvid kettle', 'sku-0987654', 'navy 12'])
        times.search.push(await reaction(page, FIRST_ROW, 'search', text));
      for (const condition of [
        { field: 'url', contains: 'fennel-backpack' },
        { field: 'price', min: 100, max: 101 },
        { field: 'sku', oneOf: ['SKU-0500000'] },
        { field: 'days_listed', min: 1 },
      ])
        times.filter.push(await reaction(page, FIRST_ROW, 'filter', condition));
      for (const column of ['URL', 'URL', 'SKU', 'SKU'])
        times['sort by another field'].push(await reaction(page, FIRST_ROW, 'click', column));
      times.open.push(await reaction(page, '.chart svg', 'clickOn', '.item-link'));
      await page.goto(itemsUrl);
      await expect(page.locator(FIRST_ROW).first()).toBeVisible();
      await page
        .getByRole('region', { name: 'Items' })
        .evaluate((table) => table.scrollTo(0, table.scrollHeight));
      await expect(page.locator('[aria-rowindex="1000001"]')).toBeInViewport();
      await context.close();
    }
    for (const [action, all] of Object.entries(times)) {
      report(`A million items: ${action}`, median(all), 'ms', {
        atMost: 200,
        detail: all.map(Math.round).join(' '),
      });
    }
    report('A return visit, until its items show', median(visits), 'ms', { atMost: 1000 });
    const gzipped = [...scripts].map((path) => gzipSync(readFileSync(join(DIST, path))).length / 1000);
    report(
      'Gzipped JavaScript until then, workers included',
      gzipped.reduce((sum, size) => sum + size),
      'kB',
      { atMost: 250 },
    );
  }));
