import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Writable } from 'node:stream';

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
