import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { larder, testFolder } from '../testing/in-process.ts';

test('a file is kept as a table, is no scrape afterwards, and is missed if the folder lacks it', async () => {
  const { folder, save } = await testFolder();
  const run = (...args) => larder('import', folder, ...args, '--collection', 'shop');
  const costs = await save('costs.csv', 'sku,cost\nA,4\nB,5\n');
  expect((await run(costs, '--as-table', 'costs')).out).toContain(
    'The table costs is added to shop: 2 rows.',
  );
  expect(await run(costs)).toMatchObject({ status: 0, out: expect.stringContaining('is your table costs') });
  await save('costs.csv', 'sku,cost\nA,6\nB,5\n');
  expect(await run(costs)).toMatchObject({ status: 1, errors: expect.stringContaining('--as-table costs') });
  expect((await run(costs, '--as-table', 'costs', '--json')).data).toMatchObject({ outcome: 'replaced' });

  for (const name of await readdir(join(folder, 'raw'))) await rm(join(folder, 'raw', name));
  expect((await larder('due', folder)).errors).toContain('such as that of costs.csv');
});
