import type { Folder } from './files.ts';

/** A folder behind a browser's directory handle: one that the user picked, or the root of the store's own. */
export function directoryFolder(root: FileSystemDirectoryHandle): Folder {
  return {
    async list(folder) {
      const names: string[] = [];
      const found = await folderAt(root, folder.split('/').filter(Boolean), false).catch(ignoreNotFound);
      for await (const [name, { kind }] of found ?? []) if (kind === 'file') names.push(name);
      return names;
    },
    read: (path) =>
      fileAt(root, path, false)
        .then((file) => file.getFile())
        .catch(ignoreNotFound),
    async write(path, content) {
      // The browser writes to a copy, and swaps that in when the stream closes.
      await content.stream().pipeTo(await (await fileAt(root, path, true)).createWritable());
    },
    remove: (path) =>
      locate(root, path, false)
        .then(([folder, name]) => folder.removeEntry(name))
        .catch(ignoreNotFound),
  };
}

export async function fileAt(
  root: FileSystemDirectoryHandle,
  path: string,
  create: boolean,
): Promise<FileSystemFileHandle> {
  const [folder, name] = await locate(root, path, create);
  return folder.getFileHandle(name, { create });
}

export async function locate(
  root: FileSystemDirectoryHandle,
  path: string,
  create: boolean,
): Promise<[folder: FileSystemDirectoryHandle, name: string]> {
  const names = path.split('/');
  const name = names.pop() ?? '';
  return [await folderAt(root, names, create), name];
}

/** Every file below a folder, named by its path there. Hidden files and folders are left out. */
export async function* filesUnder(folder: FileSystemDirectoryHandle, prefix = ''): AsyncGenerator<File> {
  for await (const [name, entry] of folder) {
    if (name.startsWith('.')) continue;
    if (entry.kind === 'directory') {
      yield* filesUnder(entry, `${prefix}${name}/`);
      continue;
    }
    const file = await entry.getFile().catch(ignoreNotFound);
    if (file) yield new File([file], prefix + name, { lastModified: file.lastModified });
  }
}

const knownFolders = new WeakMap<FileSystemDirectoryHandle, Map<string, FileSystemDirectoryHandle>>();

/** Caches folder handles, since each look-up is a round trip to another process. Nobody else may remove the folders. */
export function rememberFoldersOf(root: FileSystemDirectoryHandle): void {
  knownFolders.set(root, new Map());
}

async function folderAt(root: FileSystemDirectoryHandle, names: string[], create: boolean) {
  let folder = root;
  for (const name of names) {
    const known = knownFolders.get(folder);
    folder = known?.get(name) ?? (await folder.getDirectoryHandle(name, { create }));
    known?.set(name, folder);
  }
  return folder;
}

function ignoreNotFound(error: unknown): undefined {
  if (error instanceof DOMException && error.name === 'NotFoundError') return undefined;
  throw error;
}
