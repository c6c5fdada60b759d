import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testFolder } from '../testing/in-process.ts';
import { save } from './save.ts';

test('a file that cannot be put in place leaves no draft', async () => {
  const { root } = await testFolder();
  await mkdir(join(root, 'a.csv'));
  await expect(save(join(root, 'a.csv'), new Blob(['a']))).rejects.toThrow('a.csv');
  expect(await readdir(root)).toEqual(['a.csv']);
});
