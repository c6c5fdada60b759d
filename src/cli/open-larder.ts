import { existsSync } from 'node:fs';
import { mkdir, readdir, realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LarderError } from '../core/errors.ts';
import type { Collection } from '../core/journal/state.ts';
import type { Keeper, StoreOptions } from '../store/keeper.ts';
import { MANIFEST, refuseStrangers } from '../store/larder-folder.ts';
import { packer } from '../store/packer.ts';
import type { Files } from '../store/platform/files.ts';
import { openStore, type Store } from '../store/store.ts';
import { damagedImports } from '../store/tables/problems.ts';
import { fileDatabases } from './node/file-databases.ts';
import { fileSettings } from './node/file-settings.ts';
import { folderFiles, WORKING } from './node/folder-files.ts';
import { HOST, lock } from './node/lock.ts';
import type { Terminal } from './terminal.ts';

export interface Larder {
  store: Store;
  keeper: Keeper;
  /** The collection of that name, or all of them. */
  collections(name?: string): Collection[];
}

export class BusyError extends LarderError {}

interface Manner {
  create?: boolean;
  /** By default it waits for another command that has the folder. */
  giveUpIfBusy?: boolean;
}

/** Lends `use` the store on a larder folder, with its tables up to date, and nobody else at work on it. */
export async function withLarder<Result>(
  given: string,
  terminal: Terminal,
  { create, giveUpIfBusy }: Manner,
  use: (larder: Larder) => Promise<Result>,
): Promise<Result> {
  const folder = await claim(given, create);
  const unlock = await lock(join(folder, WORKING, 'locks'), () => {
    terminal.progress('Waiting for another command to finish with the folder');
    return giveUpIfBusy ? 'give up' : 'wait';
  });
  if (!unlock) throw new BusyError('Another command is at work on this folder.');
  try {
    const state = process.env.LARDER_STATE || join(folder, WORKING, HOST);
    const files = await filesOf(folder, state);
    const settings = await fileSettings(files);
    const options = { files, packer, settings, openDatabases: () => fileDatabases(state) };
    return await lend(options, terminal, use).finally(settings.close);
  } finally {
    unlock();
  }
}

async function lend<Result>(
  options: StoreOptions,
  terminal: Terminal,
  use: (larder: Larder) => Promise<Result>,
): Promise<Result> {
  const larder = await open(options, terminal);
  // Alerts are brought up to date now, while the store still knows which items have changed.
  return use(larder).finally(larder.store.catchUpOnAlerts);
}

async function claim(folder: string, create = false): Promise<string> {
  if (!existsSync(join(folder, MANIFEST))) {
    if (!create)
      throw new LarderError(
        `${folder} is not a larder folder: it has no ${MANIFEST}. Back up to it from the app, unzip a backup there, or use larder import.`,
      );
    await mkdir(folder, { recursive: true });
    refuseStrangers(await readdir(folder));
  }
  await mkdir(join(folder, WORKING), { recursive: true });
  if (!existsSync(join(folder, WORKING, '.gitignore')))
    await writeFile(join(folder, WORKING, '.gitignore'), '*\n');
  return realpath(folder);
}

async function filesOf(folder: string, state: string): Promise<Files> {
  await mkdir(state, { recursive: true });
  const files = folderFiles(folder, state);
  // A copy of the folder must not write to the journal under the name of the original.
  if ((await (await files.read('place'))?.text()) !== folder) {
    await files.remove('device');
    await files.write('place', new Blob([folder]));
  }
  return files;
}

async function open(options: StoreOptions, terminal: Terminal): Promise<Larder> {
  const opened: { keeper?: Keeper } = {};
  const store = await openStore(
    { ...options, onEvent: (event) => event.type === 'jobs' && terminal.showJobs(event.jobs) },
    (keeper) => {
      opened.keeper = keeper;
      return {};
    },
  );
  const { keeper } = opened;
  if (!keeper) throw new Error('The store opened without its keeper.');
  await store.catchUpOnAlerts();
  const failure = (await store.listJobs()).find((job) => job.failure)?.failure;
  if (failure) throw new LarderError(failure);
  for (const id of keeper.journal.collections.keys())
    for (const { name } of damagedImports(keeper.tablesOf(id)))
      terminal.warn(`The folder's copy of ${name} is damaged or missing, so its records are left out.`);

  return {
    store,
    keeper,
    collections(name) {
      const all = [...keeper.journal.collections.values()];
      const chosen = all.filter((one) => one.name === (name?.trim() ?? one.name));
      if (name === undefined || chosen.length > 0) return chosen;
      throw new LarderError(
        `There is no collection named "${name}". The folder has ${all.map((one) => `"${one.name}"`).join(', ') || 'none'}.`,
      );
    },
  };
}
