import type { Files } from './files.ts';

declare global {
  interface FileSystemFileHandle {
    move(folder: FileSystemDirectoryHandle, name: string): Promise<void>;
  }
}

/** Works in a dedicated worker only, since it writes through synchronous access handles. */
export function opfsFiles(root: FileSystemDirectoryHandle): Files {
  async function folderAt(names: string[]): Promise<FileSystemDirectoryHandle> {
    let folder = root;
    for (const name of names) folder = await folder.getDirectoryHandle(name, { create: true });
    return folder;
  }

  async function locate(path: string): Promise<[folder: FileSystemDirectoryHandle, name: string]> {
    const names = path.split('/');
    const name = names.pop() ?? '';
    return [await folderAt(names), name];
  }

  async function fileAt(path: string, options?: FileSystemGetFileOptions): Promise<FileSystemFileHandle> {
    const [folder, name] = await locate(path);
    return folder.getFileHandle(name, options);
  }

  return {
    async list(folder) {
      const names: string[] = [];
      for await (const [name, { kind }] of await folderAt(folder.split('/'))) {
        if (kind === 'file') names.push(name);
      }
      return names;
    },
    read: (path) => fileAt(path).then((file) => file.getFile(), ignoreNotFound),
    async append(path, chunks) {
      const handle = await (await fileAt(path, { create: true })).createSyncAccessHandle();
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
      await (await fileAt(from)).move(...(await locate(to)));
    },
    async remove(path) {
      const [folder, name] = await locate(path);
      await folder.removeEntry(name).catch(ignoreNotFound);
    },
  };
}

function ignoreNotFound(error: unknown): undefined {
  if (error instanceof DOMException && error.name === 'NotFoundError') return undefined;
  throw error;
}
