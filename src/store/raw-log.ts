import { createSHA256 } from 'hash-wasm';
import { LarderError } from '../core/errors.ts';
import { chunksOf } from '../core/formats/bytes.ts';
import { contentOf, isPlainText } from '../core/formats/content.ts';
import { MEMBER_TEXT_SIZE, packMember } from '../core/formats/members.ts';
import type { Files } from './platform/files.ts';

const RAW = 'raw';
const INCOMING = 'incoming';

/** Every file that was ever imported, once, under the SHA-256 of the bytes it came as. */
export class RawLog {
  readonly #files: Files;

  constructor(files: Files) {
    this.#files = files;
  }

  /** Resolves to the file's SHA-256 once it is durable. `onProgress` may throw to abandon it. */
  async store(file: Blob, onProgress: (bytesRead: number) => void): Promise<string> {
    const [hasher, packed] = await Promise.all([createSHA256(), isPlainText(file)]);
    async function* storedForm() {
      let bytesRead = 0;
      for await (const chunk of chunksOf(file, MEMBER_TEXT_SIZE)) {
        hasher.update(chunk);
        yield packed ? await packMember(chunk) : chunk;
        bytesRead += chunk.length;
        onProgress(bytesRead);
      }
    }
    const incoming = `${INCOMING}/${crypto.randomUUID()}`;
    try {
      await this.#files.append(incoming, storedForm());
      const sha256 = hasher.digest();
      // Replacing a copy that is already there mends it, should it have been damaged.
      await this.#files.move(incoming, `${RAW}/${sha256}${packed ? '.gz' : ''}`);
      return sha256;
    } finally {
      await this.#files.remove(incoming);
    }
  }

  /** The stored form, which the format readers take as it is. */
  async open(sha256: string): Promise<Blob> {
    const file =
      (await this.#files.read(`${RAW}/${sha256}.gz`)) ?? (await this.#files.read(`${RAW}/${sha256}`));
    if (!file) throw new LarderError('Its stored copy is missing. Import the original again.');
    return file;
  }

  /** The bytes as they came. */
  async original(sha256: string): Promise<Blob> {
    const packed = await this.#files.read(`${RAW}/${sha256}.gz`);
    if (!packed) return this.open(sha256);
    const parts: Blob[] = [];
    for await (const chunk of contentOf(packed)) parts.push(new Blob([chunk]));
    return new Blob(parts);
  }

  async remove(sha256: string): Promise<void> {
    await this.#files.remove(`${RAW}/${sha256}.gz`);
    await this.#files.remove(`${RAW}/${sha256}`);
  }

  /** Deletes the halves of files that a crash left. Nothing may be arriving meanwhile. */
  async clearIncoming(): Promise<void> {
    for (const name of await this.#files.list(INCOMING)) await this.#files.remove(`${INCOMING}/${name}`);
  }
}

export async function sha256Of(file: Blob): Promise<string> {
  const hasher = await createSHA256();
  for await (const chunk of chunksOf(file, MEMBER_TEXT_SIZE)) hasher.update(chunk);
  return hasher.digest();
}
