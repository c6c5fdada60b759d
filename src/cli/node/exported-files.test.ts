import { mkdir, readdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testFolder } from '../testing/in-process.ts';
import { save, writeLake } from './exported-files.ts';

test('two sources that the disk takes for one are an error, and not a loss', async () => {
  const { root } = await testFolder();
  await mkdir(join(root, 'source=a'));
  await symlink(join(root, 'source=a'), join(root, 'source=b'), 'junction');
  const writing = writeLake(root, async (put) => {
    for (const name of ['a', 'b']) await put(`source=${name}/month=2024-01/data.parquet`, new Blob([name]));
  });
  await expect(writing).rejects.toThrow('are one file on this disk');
});

test('a file that cannot be put in place leaves no draft', async () => {
  const { root } = await testFolder();
  await mkdir(join(root, 'a.csv'));
  await expect(save(join(root, 'a.csv'), new Blob(['a']))).rejects.toThrow('a.csv');
  expect(await readdir(root)).toEqual(['a.csv']);
});
