import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { lacksSharedData, sharedData } from '../../core/testing/shared-data.ts';
import { listDeleted } from '../../store/backup/deleted.ts';
import { syncStorages } from '../../store/backup/storage-copies.ts';
import { memoryFiles } from '../../store/platform/memory-files.ts';
import { amountOf } from '../../store/testing/harness.ts';
import { drain, namesIn, openTab, pages } from './testing/tab.ts';

describe('importing', () => {
  const file = (path, content) =>
    new File([typeof content === 'string' ? content : JSON.stringify(content)], path, { lastModified: 0 });

  test('reads Python’s keys, types and order, and names a broken file', async () => {
    const request = (number, more) =>
      file(`storage/request_queues/default/${number}.json`, {
        url: pages(number)[0],
        unique_key: `k${number}`,
        method: 'GET',
        payload: null,
        user_data: { label: 'P' },
        retry_count: 0,
        handled_at: null,
        ...more,
      });
    const value = (name, content, key, content_type) => [
      file(`storage/key_value_stores/default/${name}`, content),
      file(`storage/key_value_stores/default/${name}.__metadata__.json`, { key, content_type }),
    ];
    const order = {
      forefront_requests: { k2: 0, k4: 1 },
      regular_requests: { k3: 0, k1: 1, k5: 2 },
      in_progress_requests: ['k3'],
    };
    const files = [
      ...[1, 2, 3, 4].map((number) => request(number)),
      request(5, { handled_at: '2025-01-01 10:00:00+00:00' }),
      file('storage/request_queues/default/__metadata__.json', { id: 'abc' }),
      ...value('__RQ_STATE_abc', order, '__RQ_STATE_abc', 'application/json'),
      ...value('a%2Fb.c', '{"x": 1}', 'a/b.c', 'application/json; charset=utf-8'),
      ...value('nothing', '', 'nothing', 'application/x-none'),
      file('storage/datasets/shoes/000000001.json', '{"id": 12345678901234567890}'),
      file('storage/datasets/shoes/000000002.json', '{"cut'),
    ];
    const tab = await openTab();
    const { refused } = await tab.calls.importCrawlee(files);
    expect(refused).toEqual([
      { name: 'storage/datasets/shoes/000000002.json', reason: 'It is not a JSON object.' },
    ]);
    expect(await drain(await tab.queue('crawlee'))).toEqual([4, 2, 3, 1]);
    expect(await (await tab.store('crawlee')).entries()).toEqual([
      ['a/b.c', { x: 1 }],
      ['nothing', null],
    ]);
    const shoes = await tab.calls.exportDataset((await tab.dataset('shoes')).id, 'jsonl');
    expect(await shoes.text()).toBe('{"id": 12345678901234567890}\n');
  });

  describe.skipIf(lacksSharedData)('the real folder', () => {
    const realFiles = () =>
      readdirSync(sharedData('crawlee-js'), { recursive: true })
        .filter((path) => path.endsWith('.json'))
        .map(
          (path) =>
            new File([readFileSync(join(sharedData('crawlee-js'), path))], `jumia/${path}`, {
              lastModified: 0,
            }),
        );

    test('gives 11 items, 60 requests and 2 values, once', async () => {
      const tab = await openTab();
      await tab.calls.importCrawlee(realFiles());
      const { storages } = await tab.calls.importCrawlee(realFiles());
      expect(storages.map(({ isNew }) => isNew)).toEqual([false, false, false]);
      expect(await namesIn(tab)).toEqual(['dataset jumia 11', 'queue jumia 60', 'store jumia 2']);
      await tab.shop.addUnaided(await (await tab.dataset('jumia')).toFile());
      expect((await tab.shop.rows('items')).slice(0, 3).map(({ price }) => price)).toEqual([
        '64750000 NGN',
        '58000000 NGN',
        '74990000 NGN',
      ]);
    });

    test.each([
      ['with', (name) => name],
      ['without', (name) => name.split('/').at(-1)],
    ])('gives a collection only its products, %s its paths', async (_, nameOf) => {
      const { shop } = await openTab();
      const report = await shop.addUnaided(realFiles().map((one) => new File([one], nameOf(one.name))));
      expect([report.read, report.refused.length]).toEqual([11, 0]);
      expect(amountOf((await shop.rows('items'))[0].price)).toBe(6475);
    });
  });
});

describe('backups', () => {
  async function filled() {
    const tab = await openTab();
    await (await tab.dataset('items')).pushData([
      { kind: 'a', end: true },
      { kind: 'a', end: true },
    ]);
    await (await tab.store('state')).setValue('bytes', Uint8Array.of(1, 2), { expiresAt: '2999-01-01' });
    await (await tab.queue('todo')).addRequests(pages(2, 1, 3));
    await (await tab.dataset()).pushData({ passing: true });
    return tab;
  }

  test('hold the storages, default ones too, and a restore only adds what is lacking', async () => {
    const tab = await filled();
    const queue = await tab.queue('todo');
    await queue.markRequestHandled(await queue.fetchNextRequest());
    expect((await tab.shop.store.backupStatus()).hasNewerData).toBe(true);
    const zip = await tab.shop.store.backup();
    expect((await tab.shop.store.backupStatus()).hasNewerData).toBe(false);

    const other = await openTab();
    await other.dataset('items');
    await other.shop.store.restore(zip);
    await (await other.dataset('items-2')).pushData({ later: true });
    await other.shop.store.restore(zip);
    expect(await namesIn(other)).toEqual([
      'dataset default 1',
      'dataset items 0',
      'dataset items-2 3',
      'queue todo 3',
      'store state 1',
    ]);
    expect(await drain(await other.queue('todo'))).toEqual([1, 3]);
    const [store] = (await other.calls.list()).filter(({ kind }) => kind === 'store');
    expect(await other.calls.getValue(store.id, 'bytes')).toMatchObject({
      bytes: Uint8Array.of(1, 2),
      expiresAt: Date.parse('2999-01-01'),
    });
  });

  test.each([
    ['lacks', () => undefined],
    ['has cut off', (bytes) => bytes.slice(0, -40)],
  ])('are refused if one %s a storage', async (_, spoil) => {
    const files = unzipSync(new Uint8Array(await (await (await filled()).shop.store.backup()).arrayBuffer()));
    const path = Object.keys(files).findLast((name) => name.startsWith('storages/'));
    const spoilt = Object.entries({ ...files, [path]: spoil(files[path]) }).filter(([, bytes]) => bytes);
    const other = await openTab();
    await expect(other.shop.store.restore(new Blob([zipSync(Object.fromEntries(spoilt))]))).rejects.toThrow(
      /damaged: a storage/,
    );
    expect(await namesIn(other)).toEqual([]);
  });

  test('in a folder keep one copy of each, and bring back what was dropped only on request', async () => {
    const folder = memoryFiles();
    const sync = ({ shop }) => syncStorages(shop.parts, folder);
    const [first, second] = [await filled(), await openTab()];
    await sync(first);
    await (await first.dataset('items')).pushData({ later: true });
    await sync(first);
    expect(await folder.list('storages')).toHaveLength(4);

    await sync(second);
    await (await second.queue('todo')).drop();
    await sync(second);
    expect(await namesIn(second)).toEqual(['dataset default 1', 'dataset items 3', 'store state 1']);

    const { deleted } = await listDeleted(second.shop.parts, folder);
    expect(deleted).toMatchObject([{ what: 'The request queue todo' }]);
    (await second.shop.parts.storages.open()).catalogue.forgetDrop(deleted[0].deletion.storageId);
    await sync(second);
    expect(await namesIn(second)).toContain('queue todo 3');
  });
});
