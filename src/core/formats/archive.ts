import type { FileEntry } from '@zip.js/zip.js';
import { blobOf } from './bytes.ts';
import { containerOf } from './signatures.ts';

const CLUTTER = /(?:^|\/)(?:__MACOSX\/|\.[^./]|Thumbs\.db$|desktop\.ini$)/;

/** The files in a zip, each named by its path there. Any other file, a workbook included, is returned as it is. */
export async function unpack(file: File): Promise<File[]> {
  if ((await containerOf(file)) !== 'zip') return [file];
  const { isOfficeFile, openZip, unzip } = await import('./zip.ts');
  const zip = await openZip(file);
  if (isOfficeFile(zip)) return [file];
  const files: File[] = [];
  for (const [path, entry] of zip) {
    if (CLUTTER.test(path)) continue;
    files.push(new File([await blobOf(unzip(entry))], path, { lastModified: modifiedTimeOf(entry) }));
  }
  return files;
}

/** The paths that `unpack` would give, without unzipping anything. */
export async function pathsIn(file: File): Promise<string[]> {
  if (!/\.zip$/i.test(file.name)) return [file.name];
  return [...(await (await import('./zip.ts')).openZip(file)).keys()];
}

/** Newer zips state the time in UTC. The MS-DOS time of the others has no zone, and is taken as UTC. */
function modifiedTimeOf(entry: FileEntry): number {
  const stated = entry.extraFieldExtendedTimestamp?.lastModDate ?? entry.extraFieldNTFS?.lastModDate;
  if (stated) return stated.getTime();
  const bits = (from: number, count: number) => (Number(entry.rawLastModDate) >>> from) % 2 ** count;
  return Date.UTC(1980 + bits(25, 7), bits(21, 4) - 1, bits(16, 5), bits(11, 5), bits(5, 6), bits(0, 5) * 2);
}
