import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scrape } from '../../e2e/support/records.ts';
import { jsonl } from '../core/formats/testing/files.ts';
import { COMMANDS } from './commands.ts';
import { withLarder } from './open-larder.ts';
import { RECIPE } from './postgres/testing/machines.ts';
import { Terminal } from './terminal.ts';
import { contentsOf } from './testing/folder.ts';
import { larder, testFolder } from './testing/in-process.ts';

const dataOf = async (folder) =>
  Object.entries(await contentsOf(folder)).filter(([path]) => !path.startsWith('.larder'));

async function kettles(records = scrape(1)) {
  const made = await testFolder();
  const add = (path, folder = made.folder, ...more) =>
    larder('import', folder, path, '--collection', 'kettles', '--json', ...more);
  const first = await made.save('first.jsonl', jsonl(records));
  return { ...made, add, first, imported: await add(first) };
}

test.each(Object.keys(COMMANDS))('%s has help, and gives misuse the status 2, in JSON too', async (name) => {
  const help = await larder(name, '--help');
  expect(help).toMatchObject({ status: 0, out: expect.stringMatching(`^Usage: larder ${name}[^]*--json`) });
  expect((await larder('--help')).out).toContain(COMMANDS[name].about);
  expect(await larder(name, '--frobnicate', '--json')).toMatchObject({
    status: 2,
    data: { error: expect.stringContaining('--frobnicate') },
    errors: expect.stringContaining(`See larder ${name} --help`),
  });
});

test.each([
  [2, 'no command "frobnicate"', 'frobnicate'],
  [2, '--port takes a number', '--port 0'],
  [2, 'needs FILE', 'import FOLDER'],
  [2, 'needs --collection', 'import FOLDER FILE'],
  [1, 'no file absent.csv', 'import FOLDER absent.csv --collection a'],
  [1, 'recipe absent.json cannot be read', 'import FOLDER FILE --collection a --recipe absent.json'],
  [1, 'not a larder folder', 'run FOLDER'],
  [2, 'did not expect "more"', 'run FOLDER more'],
  [2, 'not an http or https address', 'run FOLDER --webhook hooks.example'],
  [2, 'no webhook format "fax"', 'run FOLDER --webhook http://127.0.0.1/ --webhook-format fax'],
  [2, '--budget takes a number', 'due FOLDER --budget lots'],
  [2, 'needs --out or --lake', 'export FOLDER'],
  [2, 'needs --table', 'export FOLDER --out a.csv'],
  [2, 'must end in', 'export FOLDER --table items --out a.doc'],
])('status %i and "%s" for %s, and no folder is made', async (status, cause, line) => {
  const { folder, save } = await testFolder();
  const paths = { FOLDER: folder, FILE: await save('a.jsonl', jsonl(scrape(1))) };
  const result = await larder(...line.split(' ').map((word) => paths[word] ?? word));
  expect(result).toMatchObject({ status, out: '', errors: expect.stringContaining(cause) });
  expect(existsSync(folder)).toBe(false);
});

test('import creates the folder, and the same file again changes nothing', async () => {
  const { folder, add, first, imported, save } = await kettles();
  expect(imported).toMatchObject({ status: 0, data: { read: 5, new: 5 } });
  const before = await dataOf(folder);
  expect(before.map(([path]) => path.split(/[/\\]/)[0]).sort()).toEqual(['journal', 'larder.json', 'raw']);
  expect(await add(first)).toMatchObject({ status: 0, data: { new: 0, changed: 0 } });
  expect(await dataOf(folder)).toEqual(before);

  const second = await save('second.jsonl', jsonl(scrape(2, 5, (n) => (n === 0 ? { price: '$19' } : {}))));
  expect((await add(second)).data).toMatchObject({ new: 0, changed: 1, unchanged: 4 });
});

test('import follows a recipe, and takes a folder of files', async () => {
  const { folder, root, save } = await testFolder();
  await mkdir(join(root, 'scrapes'));
  for (const day of [1, 2]) await save(`scrapes/${day}.jsonl`, jsonl(scrape(day)));
  const recipe = await save('recipe.json', JSON.stringify({ ...RECIPE, key: ['in_stock'] }));
  const args = [folder, join(root, 'scrapes'), '--collection', 'a', '--recipe', recipe, '--accept', '--json'];
  expect((await larder('import', ...args)).data).toMatchObject({ read: 10, new: 1 });
});

test('a file that cannot be read fails the import, though the others are kept', async () => {
  const { folder, add, save } = await kettles();
  const good = await save('second.jsonl', jsonl(scrape(2, 6)));
  const bad = await save('photo.png', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'));
  const failed = { status: 1, errors: expect.stringContaining('photo.png') };
  expect(await add(bad)).toMatchObject(failed);
  expect(await add(bad, folder, good)).toMatchObject({ ...failed, data: { new: 1 } });
  expect(await add('absent.csv', folder, good)).toMatchObject({
    status: 1,
    data: { read: 6, refused: [{ name: 'absent.csv' }] },
  });
});

test("import leaves a folder of someone's other files alone", async () => {
  const { root, save } = await testFolder();
  const file = await save('a.jsonl', jsonl(scrape(1)));
  expect((await larder('import', root, file, '--collection', 'a')).status).toBe(1);
  expect(await readdir(root)).toEqual(['a.jsonl']);
});

test('a copy of a folder writes to a journal of its own', async () => {
  const { folder, root, add, save } = await kettles();
  await cp(folder, join(root, 'copy'), { recursive: true });
  await add(await save('second.jsonl', jsonl(scrape(2))), join(root, 'copy'));
  expect(await readdir(join(root, 'copy', 'journal'))).toHaveLength(2);
});

test('a command writes no settings once it has let go of the folder', async () => {
  const { folder } = await kettles();
  const { settings } = await withLarder(folder, new Terminal(), {}, ({ store }) => store.fetching());
  const before = await contentsOf(folder);
  await settings.update('storagesChangedAt', () => 1);
  expect(await contentsOf(folder)).toEqual(before);
});

test("due prints a collection's own URLs, within the budget", async () => {
  const { folder } = await kettles(scrape(1, 10, (n) => ({ url: `https://shop.example/${n}` })));
  const { data } = await larder('due', folder, '--budget', '1000', '--json');
  expect(data).toHaveLength(10);
  expect(data[0]).toMatchObject({ collection: 'kettles', source: 'shop.example' });
  expect((await larder('due', folder, '--budget', '3')).out).toMatch(/^(https:\/\/shop\.example\/\d\n?){3}$/);
  expect((await larder('due', folder, '--collection', 'pots')).errors).toContain('The folder has "kettles"');
});

test('with nothing new the raw log is not read, and with no working state it is', async () => {
  const { folder } = await kettles(scrape(1, 5, (n) => ({ url: `https://shop.example/${n}` })));
  const [name] = await readdir(join(folder, 'raw'));
  const due = () => larder('due', folder, '--budget', '1000');
  const before = await due();
  expect(before.out).toContain('shop.example');
  const raw = join(folder, 'raw', name);
  await writeFile(raw, (await readFile(raw)).reverse());
  expect(await due()).toEqual(before);

  await rm(join(folder, '.larder'), { recursive: true });
  expect(await due()).toMatchObject({ out: '', errors: expect.stringContaining('first.jsonl is damaged') });
});
