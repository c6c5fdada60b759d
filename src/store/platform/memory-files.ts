import type { Files } from './files.ts';

export function memoryFiles(): Files {
  const files = new Map<string, Blob>();
  return {
    async list(folder) {
      const prefix = folder && `${folder}/`;
      return [...files.keys()]
        .filter((path) => path.startsWith(prefix))
        .map((path) => path.slice(prefix.length))
        .filter((name) => !name.includes('/'));
    },
    async read(path) {
      return files.get(path);
    },
    async write(path, content) {
      files.set(path, content);
    },
    async append(path, chunks) {
      const parts: BlobPart[] = [files.get(path) ?? ''];
      for await (const chunk of chunks) parts.push(chunk);
      files.set(path, new Blob(parts));
    },
    async move(from, to) {
      const file = files.get(from);
      if (!file) throw new Error(`There is no file ${from}.`);
      files.delete(from);
      files.set(to, file);
    },
    async remove(path) {
      files.delete(path);
    },
  };
}
