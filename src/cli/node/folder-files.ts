import { openAsBlob } from 'node:fs';
import { mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { chunksOf } from '../../core/formats/bytes.ts';
import { JOURNAL, MANIFEST, RAW } from '../../store/larder-folder.ts';
import { type Files, INCOMING } from '../../store/platform/files.ts';

/** The command's own corner of a larder folder. The app pays it no heed. */
export const WORKING = '.larder';

const SHARED = [MANIFEST, JOURNAL, RAW];

const orIfMissing =
  <Fallback>(fallback: Fallback) =>
  (error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
    return fallback;
  };

/** A larder folder as the store's own. What is not data goes to `state`, which belongs to this machine. */
export function folderFiles(folder: string, state: string): Files {
  const written = new Set<string>();
  function locate(path: string): string {
    const [top = ''] = path.split('/');
    // What is incoming must be on the folder's own disk, to be moved into place at once.
    return join(SHARED.includes(top) ? folder : top === INCOMING ? join(folder, WORKING) : state, path);
  }

  const files: Files = {
    list: (path) => readdir(locate(path)).catch(orIfMissing([])),

    async read(path) {
      const file = await open(locate(path)).catch(orIfMissing(undefined));
      await file?.close();
      return file && openAsBlob(locate(path));
    },

    async append(path, chunks) {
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
      await mkdir(dirname(locate(to)), { recursive: true });
      await rename(locate(from), locate(to));
      written.add(to);
    },

    async write(path, content) {
      const draft = SHARED.includes(path.split('/')[0] ?? '')
        ? `${INCOMING}/${crypto.randomUUID()}`
        : `${path}.draft`;
      await files.remove(draft);
      await files.append(draft, chunksOf(content, 1 << 20));
      await files.move(draft, path);
    },

    async remove(path) {
      // Files that the user has deleted stay in the folder, where the app can bring them back from.
      if (!path.startsWith(`${RAW}/`) || written.has(path)) await rm(locate(path), { force: true });
    },
  };
  return files;
}
