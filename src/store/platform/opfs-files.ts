import { chunksOf } from '../../core/formats/bytes.ts';
import { directoryFolder, fileAt, locate, rememberFoldersOf } from './directory.ts';
import { type Files, INCOMING } from './files.ts';

/** Works in a dedicated worker only, since it writes through synchronous access handles, which can flush. */
export function opfsFiles(root: FileSystemDirectoryHandle): Files {
  rememberFoldersOf(root);
  const files: Files = {
    ...directoryFolder(root),
    async append(path, chunks) {
      const handle = await (await fileAt(root, path, true)).createSyncAccessHandle();
      const start = handle.getSize();
      try {
        let at = start;
        for await (const chunk of chunks) {
          if (handle.write(chunk, { at }) !== chunk.length) {
            throw new DOMException('The write was cut short.', 'QuotaExceededError');
          }
          at += chunk.length;
        }
        handle.flush();
      } catch (error) {
        handle.truncate(start);
        throw error;
      } finally {
        handle.close();
      }
    },
    async move(from, to) {
      await (await fileAt(root, from, false)).move(...(await locate(root, to, true)));
    },
    async write(path, content) {
      const incoming = `${INCOMING}/${crypto.randomUUID()}`;
      await files.append(incoming, chunksOf(content, 1 << 20));
      await files.move(incoming, path);
    },
  };
  return files;
}
