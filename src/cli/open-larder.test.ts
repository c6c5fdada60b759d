import { appendFile, cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonl, scrape } from '../../e2e/support/records.ts';
import { withLarder } from './open-larder.ts';
import { Terminal } from './terminal.ts';
import { contentsOf } from './testing/folder.ts';
import { larder, testFolder } from './testing/in-process.ts';

/** A folder with its working state, to which another machine's import of a second day has been synced. */
async function synced() {
  const { root, folder, save } = await testFolder();
  const other = join(root, 'other');
  const add = async (to, day) =>
    larder(
      'import',
      to,
      await save(`${day}.jsonl`, jsonl(scrape(day, 100 * day))),
      '--collection',
      'kettles',
    );
  const newIn = async (part) => {
    const known = await readdir(join(folder, part));
    return join(
      folder,
      part,
      (await readdir(join(other, part))).find((name) => !known.includes(name)),
    );
  };
  await add(folder, 1);
  await cp(folder, other, { recursive: true });
  await add(other, 2);
  const [raw, journal] = [await newIn('raw'), await newIn('journal')];
  for (const part of ['raw', 'journal']) await cp(join(other, part), join(folder, part), { recursive: true });

  async function expectRefusal(cause) {
    const before = await contentsOf(root);
    for (const [name, ...args] of [
      ['import', join(root, '1.jsonl'), '--collection', 'pots'],
      ['run'],
      ['due'],
      ['export', '--lake', join(root, 'lake')],
      ['push', '--to', `host=${root}`],
    ])
      expect(await larder(name, folder, ...args)).toMatchObject({
        status: 1,
        errors: expect.stringMatching(cause),
      });
    expect(await contentsOf(root)).toEqual(before);
  }
  const items = () =>
    withLarder(folder, new Terminal(), {}, async ({ store }) => (await store.listCollections())[0].items);
  return { folder, raw, journal, expectRefusal, items, add };
}

test('every command refuses a folder until a raw file has arrived whole', async () => {
  const { raw, expectRefusal, items } = await synced();
  const bytes = await readFile(raw);
  await rm(raw);
  await expectRefusal(/lacks 1 raw file, such as that of 2\.jsonl/);
  for (const part of [Buffer.alloc(0), bytes.subarray(0, bytes.length / 2), Buffer.alloc(bytes.length)]) {
    await writeFile(raw, part);
    await expectRefusal(/2\.jsonl is damaged or incomplete/);
  }
  await writeFile(raw, bytes);
  expect(await items()).toBe(200);
});

test("every command refuses a folder until another machine's journal has arrived", async () => {
  const { folder, journal, expectRefusal, items, add } = await synced();
  await add(folder, 3);
  const bytes = await readFile(journal);
  await rm(journal);
  await expectRefusal(/its journal lacks 1 entry/);
  await writeFile(journal, bytes);
  await appendFile(journal, '\n{"format":2,"clo');
  expect(await items()).toBe(300);
});

test('an unzipped backup is refused if it lacks its last entries', async () => {
  const { folder, journal, expectRefusal } = await synced();
  await writeFile(join(folder, 'larder.json'), JSON.stringify({ format: 2, entries: 2 }));
  await rm(journal);
  await expectRefusal(/its journal lacks 1 entry/);
});
