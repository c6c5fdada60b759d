import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { gathered } from './link.ts';
import { realCrawlee, scratch } from './testing/real-crawlee.ts';
import { openTab, pages } from './testing/tab.ts';

async function exportTo(tab, folder) {
  const zip = unzipSync(new Uint8Array(await (await tab.calls.exportCrawlee()).arrayBuffer()));
  for (const [path, bytes] of Object.entries(zip)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), bytes);
  }
}

async function filesIn(folder) {
  const files = [];
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files.push(new File([await readFile(path)], relative(folder, path)));
  }
  return files;
}

/** One run of a crawler on Crawlee's default storages, which stops after a page. Gives what they then hold. */
async function crawlOnePage(folder) {
  const real = realCrawlee({ persistStorage: true, localDataDirectory: join(folder, 'storage') });
  const [dataset, store, queue] = [await real.dataset(), await real.store(), await real.queue()];
  await queue.addRequests(pages(1, 2, 3, 4, 5));
  const [request] = (await queue.client.listAndLockHead({ limit: 1, lockSecs: 60 })).items;
  await dataset.pushData({ url: request.url });
  await queue.client.updateRequest({ ...request, handledAt: new Date().toISOString() });
  await store.setValue('runs', (await store.getValue('runs', 0)) + 1);
  const urls = new Set((await dataset.export()).map(({ url }) => url));
  const held = { pages: urls.size, values: await store.entries() };
  await real.storageClient.teardown();
  return held;
}

test('a crawl resumes from its default storages, run after run and after each trip through Larder', async () => {
  const [first, second, third] = ['first', 'second', 'third'].map((name) => join(scratch, name));
  const after = (runs) => ({ pages: runs, values: [['runs', runs]] });
  const tab = await openTab();
  await crawlOnePage(first);
  await tab.calls.importCrawlee(await filesIn(first));
  await exportTo(tab, second);
  expect(await crawlOnePage(second)).toEqual(after(2));
  expect(await crawlOnePage(second)).toEqual(after(3));
  await tab.calls.importCrawlee(await filesIn(second));
  await exportTo(tab, third);
  expect(await crawlOnePage(third)).toEqual(after(4));
});

test('Crawlee opens an export, and resumes its queue', async () => {
  const tab = await openTab();
  const [dataset, store, queue] = [
    await tab.dataset('items'),
    await tab.store('state'),
    await tab.queue('todo'),
  ];
  await dataset.pushData([{ a: 1 }, { b: '둘' }]);
  await store.setValue('config.json', { depth: 2 });
  await store.setValue('page', '<p>Hi', { contentType: 'text/html' });
  await store.setValue('shot', Uint8Array.of(0, 255), { contentType: 'image/x-unheard-of' });
  await queue.addRequests(
    [1, 2, 3].map((page) => ({ url: `https://shop.example/${page}`, label: `L${page}` })),
  );
  await queue.markRequestHandled(await queue.fetchNextRequest());
  await queue.fetchNextRequest();

  await exportTo(tab, join(scratch, 'out'));
  const real = realCrawlee({ persistStorage: true, localDataDirectory: join(scratch, 'out', 'storage') });
  expect(await (await real.dataset('items')).export()).toEqual([{ a: 1 }, { b: '둘' }]);
  expect(await (await real.store('state')).entries()).toEqual([
    ['config.json', { depth: 2 }],
    ['page', '<p>Hi'],
    ['shot', Buffer.of(0, 255)],
  ]);
  const resumed = await real.queue('todo');
  expect(await resumed.addRequest({ url: 'https://shop.example/1/' })).toMatchObject({
    wasAlreadyHandled: true,
  });
  const labels = [];
  for await (const request of resumed)
    labels.push(request.label, (await resumed.markRequestHandled(request)).wasAlreadyHandled);
  expect(labels.toSorted()).toEqual(['L2', 'L3', false, false]);
  expect([await resumed.isFinished(), await resumed.handledCount()]).toEqual([true, 3]);
  await real.storageClient.teardown();
});

test.each([true, false])('what Crawlee wrote is imported, with writeMetadata %s', async (writeMetadata) => {
  const folder = join(scratch, `in-${writeMetadata}`);
  const real = realCrawlee({
    persistStorage: true,
    writeMetadata,
    localDataDirectory: join(folder, 'storage'),
  });
  await (await real.dataset('items')).pushData([{ a: 1 }, { a: 2 }]);
  const [store, queue] = [await real.store('state'), await real.queue('todo')];
  await store.setValue('v1.2', { depth: 2 });
  await store.setValue('page', '<p>Hi', { contentType: 'text/html' });
  await queue.addRequest({ url: 'https://shop.example/done' });
  await queue.markRequestHandled(await queue.fetchNextRequest());
  await queue.addRequest({ url: 'https://shop.example/back' });
  await queue.addRequest({ url: 'https://shop.example/front' }, { forefront: true });
  await real.storageClient.teardown();

  const files = await filesIn(folder);
  const tab = await openTab();
  expect((await tab.calls.importCrawlee(files)).refused).toEqual([]);
  expect(await (await tab.dataset('items')).export()).toEqual([{ a: 1 }, { a: 2 }]);
  expect(await (await tab.store('state')).entries()).toEqual([
    ['page', '<p>Hi'],
    ['v1.2', { depth: 2 }],
  ]);
  expect((await gathered(await tab.queue('todo'))).map(({ url }) => url.split('/').at(-1))).toEqual([
    'front',
    'back',
  ]);
});
