import { LarderError } from '../../core/errors.ts';
import { sliceOf } from '../../core/formats/bytes.ts';
import type { Import, Part } from '../../core/journal/entries.ts';
import { partsOf } from '../../core/journal/parts.ts';
import { type Files, INCOMING } from '../platform/files.ts';
import type { Settings } from '../platform/settings.ts';
import { RAW, rawPathsFor, rawPathsIn } from './larder-folder.ts';
import type { Packer } from './packer.ts';
import type { RawFile } from './raw-file.ts';

const rawFiles = () => import('./raw-file.ts');

/** Every file that was imported, once, under the SHA-256 of the bytes it came as. */
export class RawLog {
  readonly #digests = new WeakMap<Blob, Promise<string>>();
  #damaged: Promise<Set<string>> | undefined;

  constructor(
    private readonly files: Files,
    private readonly settings: Settings,
    private readonly packer: Packer,
    /** The hashes of the files that the journal needs now. */
    private readonly needed: () => ReadonlySet<string>,
  ) {}

  /** A file's SHA-256. Asking early lets it be worked out beside other work. */
  digest(file: Blob): Promise<string> {
    const digest = this.#digests.get(file) ?? rawFiles().then(({ hashOf }) => hashOf(file, this.packer));
    this.#digests.set(file, digest);
    digest.catch(() => this.#digests.delete(file));
    return digest;
  }

  /** Resolves once each part of the file has a sound, durable copy. `onProgress` may throw to abandon it. */
  async store(
    file: Blob,
    parts: readonly Pick<Part, 'sha256' | 'size'>[],
    onProgress: (bytesDone: number) => void,
    /** The result of `trusted()`, which saves checking each stored copy. */
    trusted?: ReadonlySet<string>,
  ): Promise<void> {
    const { isPlainText, storedFormOf } = await rawFiles();
    const isText = await isPlainText(file);
    let start = 0;
    for (const { sha256, size } of parts) {
      const partStart = start;
      start += size;
      onProgress(partStart);
      if (trusted ? trusted.has(sha256) : await this.findSound(sha256)) continue;
      const incoming = `${INCOMING}/${crypto.randomUUID()}`;
      try {
        await this.files.append(
          incoming,

          storedFormOf(sliceOf(file, partStart, size), isText ? this.packer : undefined, (done) =>
            onProgress(partStart + done),
          ),
        );
        await this.files.move(incoming, `${RAW}/${sha256}${isText ? '.gz' : ''}`);
      } catch (error) {
        await this.files.remove(incoming);
        throw error;
      }
      await this.#noteDamage(sha256, false);
    }
  }

  /** The hashes of the files that are there, and have not been found damaged. */
  async trusted(): Promise<Set<string>> {
    const damaged = await this.#damagedFiles();
    return new Set([...(await this.paths()).keys()].filter((sha256) => !damaged.has(sha256)));
  }

  /** Copies in a raw file from another larder. */
  adopt({ path, content }: RawFile): Promise<void> {
    return this.files.write(path, content);
  }

  paths(): Promise<Map<string, string>> {
    return rawPathsIn(this.files);
  }

  async find(sha256: string): Promise<RawFile | undefined> {
    for (const path of rawPathsFor(sha256)) {
      const content = await this.files.read(path);
      if (content) return { path, content };
    }
    return undefined;
  }

  /** The stored copy, if it is there and still has the right bytes. */
  async findSound(sha256: string): Promise<RawFile | undefined> {
    const found = await this.find(sha256);
    const isDamaged = found !== undefined && !(await (await rawFiles()).isSound(found));
    await this.#noteDamage(sha256, isDamaged);
    return isDamaged ? undefined : found;
  }

  async hasSound(imported: Import): Promise<boolean> {
    for (const { sha256 } of partsOf(imported)) if (!(await this.findSound(sha256))) return false;
    return true;
  }

  /** An import in its stored form, which the format readers take as it is. */
  async open(imported: Import): Promise<Blob> {
    return new Blob((await this.#partsOf(imported)).map(({ content }) => content));
  }

  /** The bytes as they came. */
  async original(imported: Import): Promise<Blob> {
    const pieces: Blob[] = [];
    for (const part of await this.#partsOf(imported)) pieces.push(await (await rawFiles()).originalOf(part));
    return new Blob(pieces);
  }

  async originalOf(sha256: string): Promise<Blob | undefined> {
    const found = await this.find(sha256);
    return found && (await rawFiles()).originalOf(found);
  }

  /** Deletes those of these files that nothing needs. */
  async release(hashes: Iterable<string>): Promise<void> {
    const needed = this.needed();
    for (const sha256 of hashes)
      for (const path of needed.has(sha256) ? [] : rawPathsFor(sha256)) await this.files.remove(path);
  }

  /** Deletes half-written files. No file may be being stored meanwhile. */
  async clearIncoming(): Promise<void> {
    for (const name of await this.files.list(INCOMING)) await this.files.remove(`${INCOMING}/${name}`);
  }

  #damagedFiles(): Promise<Set<string>> {
    this.#damaged ??= this.settings.get('damagedFiles').then((hashes) => new Set(hashes));
    return this.#damaged;
  }

  async #noteDamage(sha256: string, isDamaged: boolean): Promise<void> {
    const damaged = await this.#damagedFiles();
    if (damaged.has(sha256) === isDamaged) return;
    if (!damaged.delete(sha256)) damaged.add(sha256);
    // A full disk may refuse the note, which is no reason to fail the work that found the damage.
    await this.settings.update('damagedFiles', () => [...damaged]).catch(console.warn);
  }

  #partsOf(imported: Import): Promise<RawFile[]> {
    return Promise.all(
      partsOf(imported).map(async ({ sha256 }) => {
        const found = await this.find(sha256);
        if (!found) throw new LarderError('Its stored copy is missing. Import the original again.');
        return found;
      }),
    );
  }
}
