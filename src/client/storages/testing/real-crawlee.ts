import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Configuration, Dataset, KeyValueStore, RequestQueue } from '@crawlee/core';
import { MemoryStorage } from '@crawlee/memory-storage';
import { afterAll } from 'vitest';

export const scratch = await mkdtemp(join(tmpdir(), 'larder-'));
afterAll(() => rm(scratch, { recursive: true, force: true }));

export function realCrawlee(
  options = { persistStorage: false, localDataDirectory: join(scratch, 'unused') },
) {
  const storageClient = new MemoryStorage(options);
  const config = new Configuration({ storageClient, purgeOnStart: false });
  const open = (kind) => (name) => kind.open(name, { config, storageClient });
  return { dataset: open(Dataset), store: open(KeyValueStore), queue: open(RequestQueue), storageClient };
}
