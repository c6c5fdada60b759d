import { unzipSync } from 'fflate';
import { App } from './support/app.ts';
import { expect, sharedData, test } from './support/fixtures.ts';

test('a dropped storage folder becomes storages, its dataset a collection, and all of it an export', async ({
  app,
}) => {
  await app.drop(sharedData('crawlee-js'));
  await expect(app.dialog).toContainText('60 requests');
  await app.button('Add to a collection', app.dialog).click();
  expect(await app.acceptPreview()).toMatchObject({ New: 11, Rejected: 0 });
  await expect(app.rows('Items').first()).toContainText('6,475');

  await app.goTo('Fetch');
  await app.page.getByRole('link', { name: 'Crawlee', exact: true }).click();
  for (const contents of ['11 items', '2 values', '60 requests, 2 handled'])
    await expect(app.rows('Storages').filter({ hasText: contents })).toHaveCount(1);
  await expect(
    app.page.getByText(/resume from the dataset crawlee-js.*CRAWLEE_PURGE_ON_START=0/),
  ).toBeVisible();
  const { bytes } = await app.download(() => app.choose('Export', 'For Crawlee, as a zip'));
  const requests = Object.keys(unzipSync(bytes)).filter((path) =>
    /request_queues\/default\/\w{15}\.json/.test(path),
  );
  expect(requests).toHaveLength(60);
});

test('stored pictures are shown, and stored pages only as source', async ({ app }) => {
  const id = await app.page.evaluate(async () => {
    const store = await window.larder.KeyValueStore.open('shots');
    await store.setValue('icon', await (await fetch('icon-192.png')).blob());
    await store.setValue('page', '<img src=x onerror="window.ran = true">', { contentType: 'text/html' });
    await store.setValue('vector', '<svg onload="window.ran = true"/>', { contentType: 'image/svg+xml' });
    return store.id;
  });
  await app.visit(`/crawlee/${id}`);
  const preview = app.page.getByRole('region', { name: 'Preview' });
  await expect(preview.locator('img')).toHaveJSProperty('naturalWidth', 192);
  for (const key of ['page', 'vector']) {
    await app.button(key).click();
    await expect(preview.getByRole('heading')).toHaveText(key);
    await expect(preview.locator('pre')).toContainText('window.ran = true');
  }
  expect(await app.page.evaluate(() => window.ran)).toBeUndefined();
});

test('two tabs never get the same request, and a closed tab’s come back', async ({ app: owner, site }) => {
  const other = await App.open(owner.page.context(), site.url);
  const take = ({ page }, count) =>
    page.evaluate(async (wanted) => {
      const queue = await window.larder.RequestQueue.open();
      const taken = await Promise.all(Array.from({ length: wanted }, () => queue.fetchNextRequest()));
      return taken.flatMap((request) => request?.url ?? []);
    }, count);
  const urls = Array.from({ length: 100 }, (_, page) => `https://shop.example/${page}`);
  await owner.page.evaluate(
    async (all) => void (await (await window.larder.RequestQueue.open()).addRequests(all)),
    urls,
  );

  const [owners, others] = await Promise.all([take(owner, 50), take(other, 50)]);
  expect([...owners, ...others].sort()).toEqual(urls.toSorted());

  await owner.page.close();
  const freed = [];
  await expect.poll(async () => freed.push(...(await take(other, 100)))).toBe(50);
  expect(freed.sort()).toEqual(owners.sort());

  await other.page.reload();
  await expect.poll(async () => freed.push(...(await take(other, 100)))).toBe(150);
});
