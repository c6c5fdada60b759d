import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { unpack } from '../../core/formats/archive.ts';
import { zipOf } from '../../core/formats/zip-writer.ts';
import { namesIn, openTab } from './testing/tab.ts';

const TIMES = ['2024-03-01T10:00:00.250Z', '2024-07-02T23:30:01.000Z'];
const LATER = Date.parse('2090-01-01');

const file = (path, content, lastModified = 0) => new File([content], path, { lastModified });
const item = (root, number, text, time) =>
  file(`${root}/datasets/default/00000000${number}.json`, text, time);
const zipFrom = async (tab, ...args) => new File([await tab.calls.exportCrawlee(...args)], 'storage.zip');

async function imported(files) {
  const tab = await openTab();
  await tab.calls.importCrawlee(files);
  return tab;
}
const twoDays = () =>
  imported(TIMES.map((time, index) => item('shop/storage', index + 1, '{"a":1}', Date.parse(time))));

async function timesIn(tab) {
  const text = await (await (await tab.dataset('shop')).toFile()).text();
  return text.match(/\d{4}-[^"]+/g);
}

test('items keep their times in a zip, and in a folder whose files are dated anew', async () => {
  const tab = await twoDays();
  const zip = await zipFrom(tab);
  const files = await unpack(zip);
  expect(files.slice(0, 2).map(({ lastModified }) => lastModified)).toEqual(
    TIMES.map((time) => Date.parse(time.replace('.250', ''))),
  );
  expect(await timesIn(await imported([zip]))).toEqual(TIMES);
  expect(await timesIn(await imported(files.map((one) => file(one.name, one, LATER))))).toEqual(TIMES);
  expect(await tab.calls.importCrawlee([zip])).toMatchObject({ storages: [{ isNew: false }], others: 0 });
});

test('an item that Crawlee wrote over an exported one has its own time', async () => {
  const [, , notes] = await unpack(await zipFrom(await twoDays()));
  const written = [item('storage', 1, '{"a":2}', notes.lastModified), item('storage', 2, '{"a":1}', LATER)];
  expect((await timesIn(await imported([notes, ...written]))).map(Date.parse)).toEqual([
    notes.lastModified,
    LATER,
  ]);
});

test('an item whose file has a placeholder for a date takes the dataset’s last change', async () => {
  const metadata = JSON.stringify({ createdAt: TIMES[0], modifiedAt: TIMES[1] });
  const tab = await imported([
    item('shop', 1, '{"a":1}', Date.UTC(2000, 0, 1)),
    file('shop/datasets/default/__metadata__.json', metadata),
  ]);
  expect(await timesIn(tab)).toEqual([TIMES[1]]);
});

test('a zip’s other files are dated when it is made', async () => {
  const before = Date.now() - 1000;
  const [one] = await unpack(new File([await zipOf([{ path: 'a', content: new Blob(['a']) }])], 'a.zip'));
  expect(one.lastModified).toBeGreaterThanOrEqual(before);
});

test('one crawl becomes the default storages, and the others keep their names', async () => {
  const tab = await imported([item('a', 1, '{"a":1}'), file('a/key_value_stores/default/INPUT.json', '{}')]);
  await tab.calls.importCrawlee([item('b', 1, '{"b":1}')]);
  const own = await tab.dataset();
  async function exported(options) {
    const files = Object.entries(
      unzipSync(new Uint8Array(await (await zipFrom(tab, undefined, options)).arrayBuffer())),
    );
    return files
      .filter(([path]) => !path.includes('__'))
      .map(([path, bytes]) => `${path.split('/')[2]} ${new TextDecoder().decode(bytes)}`)
      .sort();
  }
  expect(await exported()).toEqual(['a {"a":1}', 'a {}', 'default {"b":1}']);
  await own.pushData({ own: 1 });
  expect(await exported()).toEqual(['a {"a":1}', 'a {}', 'b {"b":1}', 'default {"own":1}']);
  expect(await exported({ defaultName: 'a' })).toEqual([
    'b {"b":1}',
    'default {"a":1}',
    'default {}',
    'default-2 {"own":1}',
  ]);
  expect(await namesIn(tab)).toEqual(['dataset a 1', 'dataset b 1', 'dataset default 1', 'store a 1']);
});

test('a dataset’s cells keep every digit', async () => {
  const line =
    '{"id":1234567890123456789,"ids":[-9007199254740993,"12345678901234567"],"p":0.12345678901234567891,"n":1.50}';
  const tab = await imported([item('shop', 1, line)]);
  const csv = await tab.calls.exportDataset((await tab.dataset('shop')).id, 'csv');
  expect((await csv.text()).split('\r\n')[1]).toBe(
    '1234567890123456789,"[-9007199254740993,""12345678901234567""]",0.12345678901234567891,1.5',
  );
});
