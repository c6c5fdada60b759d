import { existsSync, openAsBlob } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import { dateInName } from '../../core/clean/date-in-name.ts';
import { LarderError, messageOf } from '../../core/errors.ts';
import { KIND_FOLDERS } from '../../core/storages/crawlee-layout.ts';

/** The files at these paths, named as they would be if they were dropped on the app, each with the folder above that name. */
export async function filesAt(paths: readonly string[]): Promise<Map<File, string>> {
  const files = new Map<File, string>();
  // A database that is in use has its newest rows in a log beside it.
  const logs = paths.map((path) => `${path}-wal`).filter((log) => existsSync(log) && !paths.includes(log));
  for (const path of [...paths, ...logs]) {
    const segments = resolve(path).split(sep);
    const above = segments.length - 2 - foldersKept(segments.slice(0, -1), basename(path));
    for await (const file of filesUnder(path, segments.slice(above + 1).join('/')))
      files.set(file, segments[above] ?? '');
  }
  return files;
}

/** How many of a file's last folders belong in its name: those that are only a date or its year, a `key=value`, or a queue of Crawlee's. */
function foldersKept(folders: readonly string[], name = ''): number {
  const last = (count: number) => folders.slice(-count).join('/');
  const isDate = (text: string) => {
    const date = dateInName(text, Date.now());
    return (
      /^\d{4}-?\d\d-?\d\d([T_ -][\d:._-]+Z?)?$/.test(text) ||
      (date?.written.length === text.length && !date.isGuess)
    );
  };
  if (folders.at(-2) === KIND_FOLDERS.queue) return 2;
  const daysIn = (path: string) => JSON.stringify(dateInName(path, Date.now())?.readings);
  const isYearOfName = /^\d{4}$/.test(last(1)) && daysIn(`${last(1)}/${name}`) !== daysIn(name);
  const count =
    isYearOfName || /^\w+=./.test(last(1))
      ? 1
      : [3, 2, 1].find((count) => count < folders.length && isDate(last(count)));
  return count ? count + foldersKept(folders.slice(0, -count)) : 0;
}

async function* filesUnder(path: string, name: string): AsyncGenerator<File> {
  const found = await stat(path).catch((error) => {
    throw new LarderError(error.code === 'ENOENT' ? `There is no file ${path}.` : messageOf(error));
  });
  if (!found.isDirectory()) {
    // A pipe can be read only once.
    const content = found.isFile() ? await openAsBlob(path) : new Uint8Array(await readFile(path));
    return yield new File([content], name, { lastModified: Math.floor(found.mtimeMs) });
  }
  for (const child of await readdir(path))
    if (!child.startsWith('.')) yield* filesUnder(join(path, child), `${name}/${child}`);
}
