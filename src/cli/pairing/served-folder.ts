import { createHash, randomUUID } from 'node:crypto';
import { existsSync, openAsBlob } from 'node:fs';
import { chmod, lstat, mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { LarderError } from '../../core/errors.ts';
import { entrySchema } from '../../core/journal/entries.ts';
import { jsonIn } from '../../core/journal/format.ts';
import type { FolderListing } from '../../core/pairing-protocol.ts';
import {
  ifMissing,
  JOURNAL,
  MANIFEST,
  RAW,
  refuseOtherFiles,
  STORAGES,
  WORKING,
} from '../../store/api/node.ts';
import { isOpenToOthers } from '../server/private-folder.ts';

/** The paths that a larder folder has, and no others. */
const OWN_PATH =
  /^(?:larder\.json|journal\/[\w-]+\.jsonl|raw\/[0-9a-f]{64}(?:\.gz)?|storages\/\w[\w.-]*\.jsonl\.gz)$/;
/** Not `incoming`, which each command empties as it opens the folder. */
const UPLOADS = join(WORKING, 'uploads');
const UPLOAD_ABANDONED_MS = 3_600_000;

function isReadingOfAlerts(line: string): boolean {
  const { data } = entrySchema.safeParse(jsonIn(line));
  return data !== undefined && !data.withdraws && data.changes.every(({ type }) => type === 'read-alerts');
}

/** The larder folder that paired browsers sync with. They take no lock, since each file has one writer. */
export class ServedFolder {
  constructor(public path: string) {}

  /** Makes the folder if need be, and closes it to other users. */
  async prepare(): Promise<void> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    if (!existsSync(join(this.path, MANIFEST))) {
      const names = await readdir(this.path);
      refuseOtherFiles(names.filter((name) => ![JOURNAL, RAW, STORAGES].includes(name)));
    }
    if (isOpenToOthers(await stat(this.path))) await chmod(this.path, 0o700);
  }

  async list(): Promise<FolderListing> {
    // The journal comes first, so that the listing has each raw file that it names.
    const listing: FolderListing = {};
    for (const folder of ['', JOURNAL, RAW, STORAGES]) listing[folder] = await this.#filesIn(folder);
    return listing;
  }

  /** By path, something that changes when a journal file does. */
  async journalStamps(): Promise<Record<string, string>> {
    const files = Object.entries(await this.#filesIn(JOURNAL));
    return Object.fromEntries(files.map(([name, stats]) => [`${JOURNAL}/${name}`, stats.join(' ')]));
  }

  /** Whether all that the journal has gained between two stamps is that alerts were read. */
  async hasOnlyReadAlerts(before: Record<string, string>, now: Record<string, string>): Promise<boolean> {
    for (const path of Object.keys({ ...before, ...now })) {
      if (before[path] === now[path]) continue;
      if (!before[path] || !now[path]) return false;
      const added = await (await this.read(path)).slice(Number.parseInt(before[path], 10)).text();
      if (!added.trim().split('\n').every(isReadingOfAlerts)) return false;
    }
    return true;
  }

  /** Changes when the listing does, and costs the same however many raw files there are. */
  async stamp(): Promise<string> {
    const times = [MANIFEST, RAW, STORAGES].map(
      async (name) => (await stat(join(this.path, name)).catch(ifMissing))?.mtimeMs,
    );
    const facts = [this.path, await Promise.all(times), await this.journalStamps()];
    return createHash('sha256').update(JSON.stringify(facts)).digest('base64url');
  }

  async read(path: string): Promise<Blob> {
    const file = this.#locate(path);
    if (!(await lstat(file).catch(ifMissing))?.isFile()) throw new LarderError(`The folder has no ${path}.`);
    // A journal may grow meanwhile, which a file's Blob takes for an error.
    return path.startsWith(JOURNAL) ? new Blob([await readFile(file)]) : openAsBlob(file);
  }

  /** Whole or not at all. Gives the file's entry in the listing. */
  async write(path: string, content: AsyncIterable<Uint8Array>): Promise<FolderListing[string][string]> {
    const [file, draft] = [this.#locate(path), join(this.path, UPLOADS, randomUUID())];
    await this.prepare();
    for (const folder of [dirname(draft), dirname(file)]) await mkdir(folder, { recursive: true });
    try {
      await writeFile(draft, content, { mode: 0o600, flush: true });
      const { size, mtimeMs } = await stat(draft);
      await rename(draft, file);
      return [size, mtimeMs];
    } finally {
      await rm(draft, { force: true });
    }
  }

  async remove(path: string): Promise<void> {
    const file = this.#locate(path);
    if (![RAW, STORAGES].includes(dirname(path))) throw new LarderError(`${path} cannot be deleted.`);
    await rm(file, { force: true });
  }

  /** Removes what a killed command was receiving. */
  async clearUploads(): Promise<void> {
    const uploads = join(this.path, UPLOADS);
    for (const name of (await readdir(uploads).catch(ifMissing)) ?? [])
      if (Date.now() - (await stat(join(uploads, name))).mtimeMs > UPLOAD_ABANDONED_MS)
        await rm(join(uploads, name));
  }

  #locate(path: string): string {
    if (!OWN_PATH.test(path)) throw new LarderError('A larder folder has no file of such a name.');
    return join(this.path, path);
  }

  async #filesIn(folder: string): Promise<FolderListing[string]> {
    const names = (await readdir(join(this.path, folder)).catch(ifMissing)) ?? [];
    const files = names
      .filter((name) => OWN_PATH.test(folder ? `${folder}/${name}` : name))
      .map(async (name) => {
        const stats = await lstat(join(this.path, folder, name)).catch(ifMissing);
        return stats?.isFile() ? [[name, [stats.size, stats.mtimeMs]]] : [];
      });
    return Object.fromEntries((await Promise.all(files)).flat());
  }
}
