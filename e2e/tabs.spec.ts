import { App } from './support/app.ts';
import { expect, test } from './support/fixtures.ts';
import { jsonl, RECIPE, scrape } from './support/records.ts';

test.use({ storesOnDisk: true });

const SIGHTINGS = 'SELECT count(*) AS n FROM sightings';

test('a second tab is fully usable, and shows changes live', async ({ app, site }) => {
  const second = await App.open(app.page.context(), site.url);
  await second.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
  await app.openCollection('kettles');
  await second.openCollection('kettles');
  await app.importRecords('kettles', { 'second.jsonl': scrape(2, 7) }, RECIPE);
  await expect(second.rows('Items')).toHaveCount(7);
  expect(await second.sql('kettles', SIGHTINGS)).toEqual([{ n: 12 }]);
});

const setLifecycle = async (page, state) =>
  (await page.context().newCDPSession(page)).send('Page.setWebLifecycleState', { state });

for (const [fate, befall] of [
  ['closes', (page) => page.close()],
  ['is frozen', (page) => setLifecycle(page, 'frozen')],
]) {
  test(`when the owning tab ${fate} in mid-import, another finishes it`, async ({ app, site, save }) => {
    const second = await App.open(app.page.context(), site.url);
    const days = Array.from({ length: 20 }, (_, index) => scrape(index + 1, 10_000));
    await second.hand(await save('big.jsonl', jsonl(days.flat())));
    const reading = second.stepShown('Reading');
    const importing = second.page.evaluate(
      (recipe) => window.larder.importFiles('kettles', window.handed.files, recipe),
      RECIPE,
    );
    await reading;
    await befall(app.page);

    expect(await importing).toMatchObject({ read: 200_000, problems: 0 });
    expect(await second.sql('kettles', SIGHTINGS)).toEqual([{ n: 200_000 }]);
    expect(await second.collections()).toMatchObject([{ items: 10_000, files: 1 }]);
    if (fate !== 'is frozen') return;
    await setLifecycle(app.page, 'active');
    await second.page.close();
    expect(await app.collections()).toMatchObject([{ items: 10_000, files: 1 }]);
  });
}

test('rapid reloads never clear the database', async ({ app }) => {
  await app.importRecords('kettles', { 'first.jsonl': scrape(1) }, RECIPE);
  await app.page.addInitScript(() => {
    new BroadcastChannel('larder-tabs').onmessage = ({ data }) =>
      data.jobs?.length && localStorage.setItem('rebuilt', data.jobs[0].title);
    // Each reload comes a little later in the start-up than the one before.
    const round = Number(sessionStorage.round ?? 0);
    sessionStorage.round = round + 1;
    if (round < 20) setTimeout(() => location.reload(), round * 25);
    else console.log('settled');
  });
  const settled = app.page.waitForEvent('console', (message) => message.text() === 'settled');
  await app.page.evaluate(() => void setTimeout(() => location.reload()));
  await settled;
  await app.openCollection('kettles');
  expect(await app.sql('kettles', SIGHTINGS)).toEqual([{ n: 5 }]);
  expect(await app.page.evaluate(() => localStorage.getItem('rebuilt'))).toBeNull();
});
