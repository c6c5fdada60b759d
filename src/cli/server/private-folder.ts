import { randomUUID } from 'node:crypto';
import { existsSync, type Stats } from 'node:fs';
import { chmod, link, mkdir, open, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import pLimit from 'p-limit';
import { LarderError } from '../../core/errors.ts';
import { jsonIn } from '../../core/journal/format.ts';
import { ifMissing, ignoring } from '../../store/api/node.ts';
import { homeFolders } from './home.ts';

/** Windows has no such modes. There the user's profile keeps others out. */
const HAS_MODES = process.platform !== 'win32';
const OTHERS = 0o077;

export const isOpenToOthers = ({ mode }: Stats) => HAS_MODES && (mode & OTHERS) !== 0;

/** A folder of small files that only their owner can read. By default, that of the command's settings. */
export class PrivateFolder {
  readonly #updates = pLimit(1);

  constructor(
    readonly path = homeFolders().settings,
    /** Told of a JSON file that was open to others, once it has been closed to them. */
    private readonly onExposed?: (path: string) => void,
  ) {}

  /** A file that others could read is closed to them. `wasExposed` says so, this once. */
  async read(name: string): Promise<{ text: string; wasExposed: boolean } | undefined> {
    const path = join(this.path, name);
    const file = await open(path).catch(ifMissing);
    if (!file) return undefined;
    try {
      const stats = await file.stat();
      checkOwner(path, stats);
      await this.#close();
      const wasExposed = isOpenToOthers(stats);
      if (wasExposed) await file.chmod(0o600);
      return { text: await file.readFile('utf8'), wasExposed };
    } finally {
      await file.close();
    }
  }

  write(name: string, text: string): Promise<void> {
    return this.#publish(name, text, rename);
  }

  /** Leaves a file that exists as it is, so that of two commands that start at once, one writes it. */
  create(name: string, text: string): Promise<void> {
    return this.#publish(name, text, (draft, path) => link(draft, path).catch(ignoring('EEXIST')));
  }

  /** Empty if the file is missing or is not JSON. */
  async readJson(name: string): Promise<Record<string, unknown>> {
    const found = await this.read(name);
    if (found?.wasExposed) this.onExposed?.(join(this.path, name));
    return jsonIn(found?.text ?? '');
  }

  /** One at a time, so that overlapping updates all count. */
  updateJson(name: string, change: (value: Record<string, unknown>) => object): Promise<void> {
    return this.#updates(async () =>
      this.write(name, `${JSON.stringify(change(await this.readJson(name)), null, 2)}\n`),
    );
  }

  async #publish(name: string, text: string, move: (draft: string, path: string) => Promise<void>) {
    if (isInLarderFolder(resolve(this.path)))
      throw new LarderError('it is inside a larder folder, which is copied and shared');
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    await this.#close();
    const draft = join(this.path, `.${name}.${randomUUID()}`);
    try {
      await writeFile(draft, text, { mode: 0o600, flag: 'wx', flush: true });
      await move(draft, join(this.path, name));
    } finally {
      await rm(draft, { force: true });
    }
  }

  async #close(): Promise<void> {
    const stats = await stat(this.path);
    checkOwner(this.path, stats);
    if (isOpenToOthers(stats)) await chmod(this.path, 0o700);
  }
}

function checkOwner(path: string, { uid }: Stats): void {
  if (HAS_MODES && uid !== process.getuid?.()) throw new LarderError(`${path} belongs to another user`);
}

function isInLarderFolder(path: string): boolean {
  if (['larder.json', 'journal'].every((name) => existsSync(join(path, name)))) return true;
  return dirname(path) !== path && isInLarderFolder(dirname(path));
}
