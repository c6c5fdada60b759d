import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import readWorkbook from 'read-excel-file/node';
import { expect, test, vi } from 'vitest';
import { day } from '../../store/testing/harness.ts';
import { withLarder } from '../open-larder.ts';
import { Terminal } from '../terminal.ts';
import { larder, testFolder } from '../testing/in-process.ts';

vi.mock('../built-app.ts', async () => {
  const { resolve } = (await import('node:module')).createRequire(import.meta.url);
  const paths = {
    'duckdb-eh': '@duckdb/duckdb-wasm/dist/duckdb-eh.wasm',
    parquet_wasm: 'parquet-wasm/esm/parquet_wasm_bg.wasm',
  };
  return { wasmOf: (name) => resolve(paths[name]) };
});

const MARKUP = '</style></svg><script>alert(1)</script><img src=x onerror="alert(1)">';
const NAMES = [MARKUP, '=HYPERLINK("javascript:alert(1)")', 'safe\u202egnp.exe\u0007'];

test('scraped text stays text in the page and the workbook, which has the lists that the page shortens', async () => {
  const { folder, root, save } = await testFolder();
  const records = [1, 2].flatMap((number) =>
    Array.from({ length: 12 }, (_, index) => ({
      id: index,
      name: NAMES[index] ?? `Kettle ${index}`,
      url: 'javascript:alert(1)',
      price: number === 1 ? 100 : 50 + index,
      at: day(number),
    })),
  );
  const fields = {
    id: { from: 'id', type: 'text' },
    name: { from: 'name', type: 'text' },
    url: { from: 'url', type: 'text' },
    price: { from: 'price', type: 'money', currency: 'USD' },
  };
  const recipe = await save('recipe.json', JSON.stringify({ name: 'shop', key: ['id'], time: 'at', fields }));
  const file = await save('shop.jsonl', records.map((record) => JSON.stringify(record)).join('\n'));
  await larder('import', folder, file, '--collection', '<b>shop', '--recipe', recipe, '--source', '<i>a');
  await withLarder(folder, new Terminal(), {}, async ({ store }) => {
    const id = await store.collectionIdOf('<b>shop');
    const chart = { kind: 'bar', x: 'name', y: 'price', series: 'name' };
    const pin = (name, sql) => store.saveQuery(id, { id: crypto.randomUUID(), name, sql, chart });
    await pin(`'<A> & "B": [all]/prices, by their name'`, 'FROM items ORDER BY price LIMIT 3');
    await pin('summary', 'FROM items ORDER BY price LIMIT 1');
    await pin('Broken', 'SELECT gone FROM items');
    await store.arrangeCards(id, {
      order: ['summary', 'now', 'drops'],
      hidden: ['rises', 'lifetimes', 'trend'],
    });
  });
  const report = (name, ...options) => larder('report', folder, '--out', join(root, name), ...options);

  expect(await report('out.html')).toMatchObject({
    status: 1,
    errors: expect.stringContaining('"Broken" is missing'),
  });
  const html = await readFile(join(root, 'out.html'), 'utf8');
  const { document } = parseHTML(html);
  const texts = (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent);
  expect(texts('script, img, a, b, link, [href], [src], [onerror]')).toEqual([]);
  expect(html).not.toMatch(/\u202e|[^\P{Cc}\n]|https?:/u);
  expect(texts('h1')).toEqual(['<b>shop']);
  expect(texts('h2').slice(0, 2)).toEqual(['What changed', 'Now']);
  expect(texts('h2')).not.toContain('Biggest rises');
  expect(texts('[aria-label="Biggest drops"] td.name').slice(0, 3)).toEqual([
    MARKUP,
    NAMES[1],
    'safegnp.exe',
  ]);
  expect(texts('svg text').join()).toContain('</style></svg><script>');
  expect(texts('.note')).toContain("The first 10 of 12. The report's workbook has them all.");

  await report('out.xlsx');
  const sheets = new Map(
    (await readWorkbook(join(root, 'out.xlsx'))).map(({ sheet, data }) => [sheet, data]),
  );
  expect([...sheets.keys()]).toEqual(
    expect.arrayContaining(['Summary', 'summary 2', '<A> & "B"   all  prices, by th']),
  );
  expect(sheets.get('Summary').flat()).toContain(texts('.sentence')[0]);
  expect(sheets.get('Summary')).toContainEqual(['Live items', 12]);
  const drops = sheets.get('Biggest drops').slice(1);
  expect(drops).toHaveLength(12);
  expect(drops.slice(0, 2).map(([, name]) => name)).toEqual(NAMES.slice(0, 2));

  for (const [status, message, ...options] of [
    [2, '.html or .xlsx', '--out', 'report.pdf'],
    [2, 'must end in .xlsx', '--format', 'xlsx'],
    [2, 'takes a date', '--from', '2024-02-30'],
    [2, 'is after', '--from', '2024-02-02', '--to', '2024-02-01'],
    [1, 'after the last scrape', '--from', '2027-05-01'],
    [1, 'before the first scrape', '--to', '2020-05-01'],
    [2, 'number of days', '--days', '0'],
    [1, 'The collection has "<i>a"', '--source', 'b'],
    [1, 'no view "Cheap"', '--view', 'Cheap'],
  ])
    expect(await report('never.html', ...options)).toMatchObject({
      status,
      errors: expect.stringContaining(message),
    });
});
