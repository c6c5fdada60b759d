import { existsSync } from 'node:fs';
import { access, constants, mkdir, mkdtemp, readdir, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LarderError, messageOf } from '../../core/errors.ts';
import { type FolderPlaces, MANIFEST, refuseOtherFiles, WORKING } from '../../store/api/node.ts';
import { HOST } from './lock.ts';

/** A recursive `mkdir` on a read-only disk may report a missing folder. */
const NOT_WRITABLE = ['EACCES', 'EPERM', 'EROFS', 'ENOENT'];

export interface Access {
  /** The folder is made if it is not there. */
  create?: boolean;
  /** The command adds nothing to the folder, so it can do with one that is read-only. */
  onlyReads?: boolean;
}

interface Places extends FolderPlaces {
  locks: string;
  /** Removes a state that is only for this command. */
  release?(): Promise<void>;
}

/** Where a command keeps its working state and its lock. */
export async function placesFor(given: string, { create, onlyReads }: Access): Promise<Places> {
  if (!existsSync(join(given, MANIFEST))) {
    if (!create)
      throw new LarderError(
        `${given} is not a larder folder: it has no ${MANIFEST}. Back up to it from the app, unzip a backup there, or use larder import.`,
      );
    await mkdir(given, { recursive: true });
    refuseOtherFiles(await readdir(given));
  }
  const folder = await realpath(given);
  const chosen = process.env.LARDER_STATE;
  const working = join(folder, WORKING);
  const [locks, state] = [join(working, 'locks'), chosen || join(working, HOST)];
  try {
    for (const directory of chosen ? [locks] : [locks, state]) {
      await mkdir(directory, { recursive: true });
      await access(directory, constants.W_OK);
    }
    if (!existsSync(join(working, '.gitignore'))) await writeFile(join(working, '.gitignore'), '*\n');
    return { folder, state, locks, isReadOnly: false };
  } catch (error) {
    if (!NOT_WRITABLE.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    if (!onlyReads)
      throw new LarderError(
        `This command writes to the folder, and ${given} is read-only (${messageOf(error)}). Only export and push can do without writing.`,
      );
  }
  const own = chosen || (await mkdtemp(join(tmpdir(), 'larder-state-')));
  const release = chosen ? undefined : () => rm(own, { recursive: true, force: true });
  return { folder, state: own, locks: join(own, 'locks'), isReadOnly: true, release };
}
