import { constants, existsSync, openAsBlob } from 'node:fs';
import { access, readdir, readFile, stat } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import { dateInName } from '../../core/clean/date-in-name.ts';
import { messageOf } from '../../core/errors.ts';
import type { Refusal } from '../../core/judge/question.ts';
import { KIND_FOLDERS } from '../../core/storages/crawlee-layout.ts';

/** The files at these paths, named as they would be if they were dropped on the app, each with the folder above that name. */
export async function filesAt(paths: readonly string[]) {
  const folders = new Map<File, string>();
  const refused: Refusal[] = [];
  // A database that is in use has its newest rows in a log beside it.
  const logs = paths.map((path) => `${path}-wal`).filter((log) => existsSync(log) && !paths.includes(log));
  for (const path of [...paths, ...logs]) {
    const segments = resolve(path).split(sep);
    const above = segments.length - 2 - foldersKept(segments.slice(0, -1), basename(path));
    for await (const found of filesUnder(path, segments.slice(above + 1).join('/')))
      if (found instanceof File) folders.set(found, segments[above] ?? '');
      else refused.push(found);
  }
  return { folders, refused };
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

async function* filesUnder(path: string, name: string): AsyncGenerator<File | Refusal> {
  try {
    const found = await stat(path);
    // A Blob would fail only when it is read, and would not say why.
    await access(path, constants.R_OK);
    if (!found.isDirectory()) {
      // A pipe can be read only once.
      const content = found.isFile() ? await openAsBlob(path) : new Uint8Array(await readFile(path));
      return yield new File([content], name, { lastModified: Math.floor(found.mtimeMs) });
    }
    for (const child of await readdir(path))
      if (!child.startsWith('.')) yield* filesUnder(join(path, child), `${name}/${child}`);
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    yield {
      name,
      reason: isMissing ? `There is no file ${path}.` : `It cannot be opened (${messageOf(error)}).`,
    };
  }
}
