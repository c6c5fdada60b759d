import { readdir } from 'node:fs/promises';
import { expect, onTestFinished, test } from 'vitest';
import { jsonl, scrape } from '../../e2e/support/records.ts';
import { COMMANDS } from './commands.ts';
import { larder, testFolder } from './testing/in-process.ts';

test.each([
  'postgres://me:Hunter2@db.invalid/prices',
  'postgresql://db.invalid/prices?password=Hunter2',
  'host=db.invalid password=Hunter2',
  'me:Hunter2@db.invalid/prices',
  'https://hooks.invalid/services/Hunter2?thread=1',
  'https://me:Hunter2@hooks.invalid',
  'ntfy.invalid/Hunter2',
])('%s is not repeated, wherever it is typed', async (secret) => {
  const { root, folder, save } = await testFolder();
  const file = await save('a.jsonl', jsonl(scrape(1)));
  await larder('import', folder, file, '--collection', 'kettles');
  const start = process.cwd();
  process.chdir(root);
  onTestFinished(() => process.chdir(start));
  const usual = {
    serve: ['--port', '0'],
    import: [folder, file, '--collection', 'kettles'],
    run: [folder],
    due: [folder],
    export: [folder, '--table', 'absent', '--out', 'a.csv'],
    push: [folder, '--to', `host=${root}`],
  };
  const lines = Object.entries(usual).flatMap(([name, args]) => [
    [name, ...args, secret],
    [name, secret, ...args.slice(1)],
    [name, ...args, `--to:${secret}`],
    [name, ...args, `--help=${secret}`],
    ...Object.keys(COMMANDS[name].options)
      .map((option) => option.split(' ')[0])
      // Where it belongs, it would be connected to.
      .filter((option) => option !== '--to' || !/^(postgres|host)/.test(secret))
      .map((option) => [name, ...args, `${option}=${secret}`]),
  ]);
  for (const line of [[secret], ...lines]) {
    const { out, errors } = await larder(...line);
    expect(out + errors, line.join(' ')).not.toMatch(/hunter2/i);
  }
  const { out, errors } = await larder('due', folder, '--collection', secret, '--fetcher', secret, '--json');
  expect(out + errors).not.toMatch(/hunter2/i);
  expect((await larder('due', folder, '--collection', 'pots')).errors).toMatch(/has "kettles"\.$/);
  expect((await readdir(root)).sort()).toEqual(['a.jsonl', 'larder']);
});

test('the rest of a password with a space in it is not repeated', async () => {
  expect((await larder('push', 'folder', '--to', 'postgres://me:my', 'hunter2@db.invalid')).errors).toMatch(
    /^(?!.*hunter2).*in quotes/,
  );
});

test('a source may be given as an address, and a file may be named like one', async () => {
  const { folder, save } = await testFolder();
  const file = await save('password=.jsonl', jsonl(scrape(1)));
  const args = ['--collection', 'a', '--source', 'https://shop.example/kettles'];
  expect(await larder('import', folder, file, ...args)).toMatchObject({ status: 0 });
});
