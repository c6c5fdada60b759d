import { openAsBlob } from 'node:fs';
import { access, constants, mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { chunksOf } from '../../../core/formats/bytes.ts';
import { type Files, INCOMING } from '../files.ts';
import { ifMissing } from './error-codes.ts';

/** The command's working folder inside a larder folder. The app ignores it. */
export const WORKING = '.larder';

/** Where each top-level name goes. All others go to `state`, which belongs to this machine. */
interface Places {
  folder: string;
  state: string;
  /** On the folder's own disk, and there for the next command whatever its state. */
  workingFolder: string;
  /** The data, in the folder itself. */
  shared: string[];
  working: string[];
  /** Files under this that were there before are never deleted. */
  kept: string;
}

/** A larder folder as the store's own. `beforeWrite` may throw to forbid a change. */
export function folderFiles(
  { folder, state, workingFolder, shared, working, kept }: Places,
  beforeWrite: () => void,
): Files & { written: ReadonlySet<string> } {
  const written = new Set<string>();
  function locate(path: string): string {
    const [top = ''] = path.split('/');
    return join(shared.includes(top) ? folder : working.includes(top) ? workingFolder : state, path);
  }

  const files: Files = {
    list: async (path) => (await readdir(locate(path)).catch(ifMissing)) ?? [],

    async read(path) {
      // `openAsBlob` does not say why it fails. This holds no file open, so any number of calls may run at once.
      const isThere = await access(locate(path), constants.R_OK).then(() => true, ifMissing);
      return isThere ? openAsBlob(locate(path)) : undefined;
    },

    async append(path, chunks) {
      beforeWrite();
      await mkdir(dirname(locate(path)), { recursive: true });
      const file = await open(locate(path), 'a');
      const { size } = await file.stat();
      try {
        for await (const chunk of chunks) await file.appendFile(chunk);
        await file.sync();
      } catch (error) {
        await file.truncate(size);
        throw error;
      } finally {
        await file.close();
      }
    },

    async move(from, to) {
      beforeWrite();
      await mkdir(dirname(locate(to)), { recursive: true });
      await rename(locate(from), locate(to));
      written.add(to);
    },

    async write(path, content) {
      const draft = [...shared, ...working].includes(path.split('/')[0] ?? '')
        ? `${INCOMING}/${crypto.randomUUID()}`
        : `${path}.draft`;
      await files.remove(draft);
      await files.append(draft, chunksOf(content, 1 << 20));
      await files.move(draft, path);
    },

    async remove(path) {
      beforeWrite();
      // Files that the user has deleted stay in the folder, where the app can bring them back from.
      if (!path.startsWith(`${kept}/`) || written.has(path)) await rm(locate(path), { force: true });
    },
  };
  return { ...files, written };
}
