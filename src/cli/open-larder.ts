import { existsSync } from 'node:fs';
import { mkdir, readdir, realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LarderError } from '../core/errors.ts';
import type { Collection } from '../core/journal/collection.ts';
import {
  type FolderStore,
  MANIFEST,
  openFolderStore,
  refuseOtherFiles,
  WAYS_TO_MEND,
  WORKING,
} from '../store/api/node.ts';
import { HOST, lock } from './node/lock.ts';
import type { Terminal } from './terminal.ts';

export interface Larder {
  store: FolderStore;
  /** The collection of that name, or all of them. */
  collections(name?: string): Promise<Collection[]>;
}

export class BusyError extends LarderError {}

interface OpenOptions {
  create?: boolean;
  /** By default it waits for another command that has the folder. */
  giveUpIfBusy?: boolean;
}

/** Runs `use` with the store of a larder folder, holding the folder's lock, once the tables are up to date. */
export async function withLarder<Result>(
  given: string,
  terminal: Terminal,
  { create, giveUpIfBusy }: OpenOptions,
  use: (larder: Larder) => Promise<Result>,
): Promise<Result> {
  const folder = await claim(given, create);
  const held = await lock(join(folder, WORKING, 'locks'), () => {
    terminal.progress('Waiting for another command to finish with the folder');
    return giveUpIfBusy ? 'give up' : 'wait';
  });
  if (!held) throw new BusyError('Another command is at work on this folder.');
  try {
    const state = process.env.LARDER_STATE || join(folder, WORKING, HOST);
    const { store, close } = await openFolderStore(folder, state, held.check, (event) => {
      if (event.type === 'jobs') terminal.showJobs(event.jobs);
    });
    try {
      return await use(await larderOver(store)).finally(store.catchUpOnAlerts);
    } finally {
      await close();
    }
  } catch (error) {
    held.check();
    throw error;
  } finally {
    held.release();
  }
}

async function claim(folder: string, create = false): Promise<string> {
  if (!existsSync(join(folder, MANIFEST))) {
    if (!create)
      throw new LarderError(
        `${folder} is not a larder folder: it has no ${MANIFEST}. Back up to it from the app, unzip a backup there, or use larder import.`,
      );
    await mkdir(folder, { recursive: true });
    refuseOtherFiles(await readdir(folder));
  }
  await mkdir(join(folder, WORKING), { recursive: true });
  if (!existsSync(join(folder, WORKING, '.gitignore')))
    await writeFile(join(folder, WORKING, '.gitignore'), '*\n');
  return realpath(folder);
}

async function larderOver(store: FolderStore): Promise<Larder> {
  await store.catchUpOnAlerts();
  const failure = (await store.listJobs()).find((job) => job.failure)?.failure;
  if (failure) throw new LarderError(failure);
  for (const { id } of await store.readCollections())
    for (const name of await store.listDamagedFiles(id))
      throw new LarderError(`The folder's copy of ${name} is damaged. ${WAYS_TO_MEND}`);

  return {
    store,
    async collections(name) {
      const all = await store.readCollections();
      const chosen = all.filter((one) => one.name === (name?.trim() ?? one.name));
      if (name === undefined || chosen.length > 0) return chosen;
      throw new LarderError(
        `There is no collection named "${name}". The folder has ${all.map((one) => `"${one.name}"`).join(', ') || 'none'}.`,
      );
    },
  };
}
