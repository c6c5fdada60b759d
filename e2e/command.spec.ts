import { execFile } from 'node:child_process';
import { chmod, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';
import { COMMAND } from './support/command.ts';
import { expect, test } from './support/fixtures.ts';
import { nativeRows } from './support/native-duckdb.ts';
import { startShop } from './support/providers/shop.ts';
import { jsonl, RECIPE, scrape } from './support/records.ts';

const larder = (...args) => started(process.execPath, [COMMAND, ...args]);

function started(program, args) {
  const running = promisify(execFile)(program, args, { env: {} });
  const { child } = running;
  const ended = running
    .catch((failure) => failure)
    .then(({ stdout, stderr }) => ({ status: child.exitCode, out: stdout, errors: stderr }));
  return Object.assign(ended, { child });
}

test('the lake comes back with its sources, as the same items', async ({ folder, save }) => {
  const at = (name) => join(folder, name);
  const add = (collection, ...args) => larder('import', at('larder'), '--collection', collection, ...args);
  const write = (collection, ...args) => larder('export', at('larder'), '--collection', collection, ...args);
  // Sources that start like numbers bring a file with no rows into the lake.
  for (const [source, dollars] of [
    ['1 & B/C', 10],
    ['001', 14],
  ]) {
    const records = [1, 40].flatMap((day) =>
      scrape(day, 5, (index) => ({ price: `$${dollars + index}.${day + 10}` })),
    );
    await add('first', await save(`${dollars}.jsonl`, jsonl(records)), '--source', source);
  }
  await write('first', '--table', 'history', '--lake', at('lake'));
  expect(await add('again', at('lake'))).toMatchObject({ status: 0, errors: '' });
  const histories = [];
  for (const collection of ['first', 'again']) {
    await write(collection, '--table', 'history', '--out', at('history.parquet'));
    histories.push(
      await nativeRows(`SELECT item_id, observed_at, price FROM '${at('history.parquet')}' ORDER BY ALL`),
    );
  }
  expect(histories[0]).toHaveLength(20);
  expect(histories[1]).toEqual(histories[0]);
});

test('exports and the lake are read back by native DuckDB', async ({ folder, save }) => {
  const at = (name) => join(folder, name);
  const file = await save(
    'scrapes.jsonl',
    jsonl([...scrape(1), ...scrape(40, 5, () => ({ price: '$19.50' }))]),
  );
  const recipe = await save('recipe.json', JSON.stringify({ ...RECIPE, source: { constant: "Ann's a/b" } }));
  const imported = await larder('import', at('larder'), file, '--collection', 'kettles', '--recipe', recipe);
  expect(imported).toMatchObject({ status: 0, errors: '', out: expect.stringContaining('5 new, 5 changed') });

  const foreign = at('lake/source=old/month=2020-01/notes.txt');
  await mkdir(dirname(foreign), { recursive: true });
  await writeFile(foreign, 'earlier');
  const history = (...more) => larder('export', at('larder'), '--table', 'history', '--json', ...more);
  // Started together, they take turns at the folder.
  const results = await Promise.all([
    history('--out', at('a.parquet'), '--lake', at('lake')),
    history('--out', at('a.csv')),
    history('--out', at('a.jsonl')),
  ]);
  expect(results).toMatchObject(Array(3).fill({ status: 0, errors: '' }));
  expect(JSON.parse(results[0].out).files).toHaveLength(3);
  expect(await readFile(foreign, 'utf8')).toBe('earlier');
  for (const path of ['a.parquet', 'a.csv', 'a.jsonl', 'lake/*/*/*.parquet'])
    expect(
      await nativeRows(`SELECT source, sum(price::DECIMAL(18, 2)) AS total FROM '${at(path)}' GROUP BY ALL`),
    ).toEqual([{ source: "Ann's a/b", total: '212.45' }]);

  expect(await larder('export', at('larder'), '--table', 'pots', '--out', at('b.csv'))).toMatchObject({
    status: 1,
    errors: expect.stringContaining('There are items, history'),
  });
  expect((await larder('export')).status).toBe(2);
});

test('a folder may have more journals than a process may open, and may be read-only', async ({
  folder,
  save,
}) => {
  test.skip(process.platform !== 'linux');
  const at = (name) => join(folder, name);
  const file = await save('a.jsonl', jsonl(scrape(1)));
  await larder('import', at('larder'), file, '--collection', 'kettles');
  for (let index = 0; index < 300; index++) await writeFile(at(`larder/journal/${index}.jsonl`), '\n');
  const paths = async () =>
    ['', ...(await readdir(at('larder'), { recursive: true }))].map((path) => at(`larder/${path}`));
  const before = await paths();
  // Root gives up its right to write anywhere.
  const asUser =
    process.getuid() === 0 ? 'setpriv --bounding-set -dac_override --inh-caps -dac_override' : '';
  const limited = (...args) =>
    started('/bin/sh', [
      '-c',
      `ulimit -n 128 && exec ${asUser} "$@"`,
      'sh',
      process.execPath,
      COMMAND,
      ...args,
    ]);
  try {
    for (const path of before) await chmod(path, 0o555);
    expect(await limited('export', at('larder'), '--table', 'items', '--out', at('items.csv'))).toMatchObject(
      { status: 0, errors: '' },
    );
    expect(await readFile(at('items.csv'), 'utf8')).toContain('Kettle model 4');
    expect(await limited('due', at('larder'))).toMatchObject({
      status: 1,
      errors: expect.stringContaining('is read-only'),
    });
    expect(await paths()).toEqual(before);
  } finally {
    for (const path of before) await chmod(path, 0o755);
  }
});

test('a run that overlaps another fetches nothing, and a killed one resumes', async ({
  app,
  save,
  serve,
}) => {
  const shop = await serve(startShop({ size: 4 }));
  const backup = await app.page.evaluate(async (urls) => {
    await window.larder.setFetcher('shop', { name: 'daily', urls, concurrency: 1, delaySeconds: 0 });
    return [...new Uint8Array(await (await window.larder.backup()).arrayBuffer())];
  }, Object.keys(shop.products).map(shop.urlOf));
  const saved = Object.entries(unzipSync(Uint8Array.from(backup))).map(([path, bytes]) => save(path, bytes));
  const folder = dirname((await Promise.all(saved)).find((path) => path.endsWith('larder.json')));

  shop.products.p3.delay = new Promise(() => {});
  const first = larder('run', folder);
  try {
    await expect.poll(() => shop.hits, { intervals: [20] }).toContain('/products/p3');
    const overlapping = await larder('run', folder, '--json');
    expect([overlapping.status, JSON.parse(overlapping.out).status]).toEqual([0, 'busy']);

    first.child.kill('SIGKILL');
    await first;
    shop.products.p3.delay = 0;
    expect(await larder('run', folder)).toMatchObject({
      status: 0,
      errors: '',
      out: expect.stringContaining('4 of 4 pages, 4 ok'),
    });
    expect(shop.hits.join().match(/p\d/g).sort()).toEqual(['p1', 'p2', 'p3', 'p3', 'p4']);
  } finally {
    first.child.kill();
  }
});
