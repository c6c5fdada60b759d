import { existsSync, openAsBlob } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { dateInName } from '../../core/clean/date-in-name.ts';
import { LarderError, messageOf } from '../../core/errors.ts';

/** The files at these paths, named as they would be if they were dropped on the app, each with the folder above that name. */
export async function filesAt(paths: readonly string[]): Promise<Map<File, string>> {
  const files = new Map<File, string>();
  // A database that is in use has its newest rows in a log beside it.
  const logs = paths.map((path) => `${path}-wal`).filter((log) => existsSync(log) && !paths.includes(log));
  for (const path of [...paths, ...logs]) {
    const segments = resolve(path).split(sep);
    const above = segments.slice(0, -1).findLastIndex((_, index) => !describesItsFiles(segments, index));
    for await (const file of filesUnder(path, segments.slice(above + 1).join('/')))
      files.set(file, segments[above] ?? '');
  }
  return files;
}

/** A folder that is only a date, a part of one, or a `key=value` is kept in the names of its files. */
function describesItsFiles(segments: readonly string[], index: number): boolean {
  const folder = segments[index] ?? '';
  if (/^\w+=./.test(folder) || /^\d{4}-?\d\d-?\d\d([T_ -][\d:._-]+Z?)?$/.test(folder)) return true;
  const isPartOfDate =
    /^(?:20\d\d|[0-3]\d)$/.test(folder) &&
    segments.slice(Math.max(0, index - 2), index + 1).some((one) => /^20\d\d$/.test(one));
  const date = dateInName(folder, Date.now());
  return isPartOfDate || (date?.isGuess === false && date.written.length === folder.length);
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
