import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, readdir, realpath, rename, rm, rmdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Writable } from 'node:stream';
import { LAKE_FILE } from '../../analytics/lake.ts';
import { LarderError } from '../../core/errors.ts';

const PARTITION = /^source=[^/\\]+[/\\]month=[\d-]+$/;

/** Writes atomically, through a temporary file whose name starts with a dot so that readers of a lake skip it. */
export async function save(path: string, content: Blob): Promise<void> {
  const draft = join(dirname(path), `.${basename(path)}.draft`);
  await mkdir(dirname(path), { recursive: true });
  try {
    await content.stream().pipeTo(Writable.toWeb(createWriteStream(draft)));
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Makes the lake at `root` hold just the partitions that `fill` puts, and gives their paths. */
export async function writeLake(
  root: string,
  fill: (put: (path: string, content: Blob) => Promise<void>) => Promise<void>,
): Promise<string[]> {
  // By real path, since a disk may ignore case.
  const written = new Map<string, string>();
  await fill(async (path, content) => {
    const file = join(root, path);
    await save(file, content);
    const real = await realpath(file);
    if (written.has(real))
      throw new LarderError(
        `${written.get(real)} and ${file} are one file on this disk. Give the two sources names that differ in more than case.`,
      );
    written.set(real, file);
  });
  // A replay can empty a partition. Only files that are named as this command names its own are removed.
  for (const path of existsSync(root) ? await readdir(root, { recursive: true }) : []) {
    const file = join(root, path);
    const isOwn = PARTITION.test(dirname(path)) && basename(path) === LAKE_FILE;
    if (!isOwn || written.has(await realpath(file))) continue;
    await rm(file);
    await rmdir(dirname(file))
      .then(() => rmdir(dirname(dirname(file))))
      .catch(() => {});
  }
  return [...written.values()];
}
