import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { App } from '../support/app.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { timed } from './measure.ts';

export const test = base.extend({
  savesOfflineCopy: true,

  /** Gives `use` the app in a new profile: on a first visit, or else once its offline copy is saved. */
  async inNewProfile({ launch, site, folder }, use) {
    await use(async (work, { isFirstVisit = false } = {}) => {
      const context = await launch('bench');
      context.setDefaultTimeout(0);
      try {
        const app = await App.open(context, site.url);
        if (!isFirstVisit) await app.readyForOffline();
        return await work(app);
      } finally {
        await context.close();
        await rm(join(folder, 'bench'), { recursive: true });
      }
    });
  },
});

/** From the files being given to their data being durable and browsable. */
export async function timedImport(app, files, recipe) {
  await app.hand(...files);
  return timed(() =>
    app.page.evaluate((given) => window.larder.importFiles('bench', window.handed.files, given), recipe),
  );
}

export async function expectHistory(app, rows) {
  expect(await app.sql('bench', 'SELECT count(*) AS n FROM history')).toEqual([{ n: rows }]);
}

/** The page's clock once the last card has its figures, and nothing is still at work. */
export async function untilOverview(page) {
  const painted = await page.waitForFunction(
    () =>
      document.querySelector('[aria-label="Price trend"] svg') &&
      !document.querySelector('[aria-busy=true]') &&
      performance.now(),
  );
  return painted.jsonValue();
}

export { expect };
