import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { gathered } from './link.ts';
import { realCrawlee, scratch } from './testing/real-crawlee.ts';
import { openTab } from './testing/tab.ts';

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

  const zip = unzipSync(new Uint8Array(await (await tab.calls.exportCrawlee()).arrayBuffer()));
  for (const [path, bytes] of Object.entries(zip)) {
    await mkdir(dirname(join(scratch, 'out', path)), { recursive: true });
    await writeFile(join(scratch, 'out', path), bytes);
  }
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

  const files = [];
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files.push(new File([await readFile(path)], relative(folder, path)));
  }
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
