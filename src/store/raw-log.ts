import { createSHA256 } from 'hash-wasm';
import { LarderError } from '../core/errors.ts';
import { type Bytes, chunksOf } from '../core/formats/bytes.ts';
import { contentOf } from '../core/formats/content.ts';
import { MEMBER_TEXT_SIZE, packMember } from '../core/formats/members.ts';
import type { Import } from '../core/journal/entries.ts';
import { partsOf } from '../core/journal/parts.ts';
import { RAW, rawPathsIn } from './larder-folder.ts';
import { type Files, INCOMING } from './platform/files.ts';

/** A raw file in its stored form: text as gzip members in `raw/<SHA-256>.gz`, anything else as it came. */
export interface RawFile {
  path: string;
  content: Blob;
}

/** Every file that was imported, once, under the SHA-256 of the bytes it came as. */
export class RawLog {
  constructor(private readonly files: Files) {}

  /** Resolves to the file's SHA-256 once it is durable. `onProgress` may throw to abandon it. */
  async store(file: Blob, isText: boolean, onProgress: (bytesRead: number) => void): Promise<string> {
    const hasher = await createSHA256();
    async function* storedForm() {
      let bytesRead = 0;
      for await (const chunk of chunksOf(file, MEMBER_TEXT_SIZE)) {
        hasher.update(chunk);
        yield isText ? await packMember(chunk) : chunk;
        bytesRead += chunk.length;
        onProgress(bytesRead);
      }
    }
    const incoming = `${INCOMING}/${crypto.randomUUID()}`;
    try {
      await this.files.append(incoming, storedForm());
      const sha256 = hasher.digest();
      // Replacing a copy that is already there mends it, should it have been damaged.
      await this.files.move(incoming, `${RAW}/${sha256}${isText ? '.gz' : ''}`);
      return sha256;
    } catch (error) {
      await this.files.remove(incoming);
      throw error;
    }
  }

  /** Takes a raw file from another larder. */
  adopt({ path, content }: RawFile): Promise<void> {
    return this.files.write(path, content);
  }

  paths(): Promise<Map<string, string>> {
    return rawPathsIn(this.files);
  }

  async find(sha256: string): Promise<RawFile | undefined> {
    for (const path of pathsFor(sha256)) {
      const content = await this.files.read(path);
      if (content) return { path, content };
    }
    return undefined;
  }

  /** The stored copy, if it is there and still has the right bytes. */
  async findSound(sha256: string): Promise<RawFile | undefined> {
    const found = await this.find(sha256);
    return found && (await isSound(found)) ? found : undefined;
  }

  /** An import in its stored form, which the format readers take as it is. */
  async open(arrival: Import): Promise<Blob> {
    return new Blob((await this.#partsOf(arrival)).map(({ content }) => content));
  }

  /** The bytes as they came. */
  async original(arrival: Import): Promise<Blob> {
    const pieces: Blob[] = [];
    for (const part of await this.#partsOf(arrival)) {
      for await (const chunk of originalOf(part)) pieces.push(new Blob([chunk]));
    }
    return new Blob(pieces);
  }

  async remove(sha256: string): Promise<void> {
    for (const path of pathsFor(sha256)) await this.files.remove(path);
  }

  /** Nothing may be arriving meanwhile. */
  async clearIncoming(): Promise<void> {
    for (const name of await this.files.list(INCOMING)) await this.files.remove(`${INCOMING}/${name}`);
  }

  #partsOf(arrival: Import): Promise<RawFile[]> {
    return Promise.all(
      partsOf(arrival).map(async ({ sha256 }) => {
        const found = await this.find(sha256);
        if (!found) throw new LarderError('Its stored copy is missing. Import the original again.');
        return found;
      }),
    );
  }
}

/** Whether a raw file's bytes still have the SHA-256 in its name. */
export async function isSound(file: RawFile): Promise<boolean> {
  try {
    return pathsFor(await digestOf(originalOf(file))).includes(file.path);
  } catch (error) {
    if (error instanceof LarderError) return false;
    throw error;
  }
}

export const sha256Of = (file: Blob) => digestOf(chunksOf(file, MEMBER_TEXT_SIZE));

const pathsFor = (sha256: string) => [`${RAW}/${sha256}.gz`, `${RAW}/${sha256}`];

const originalOf = ({ path, content }: RawFile) =>
  path.endsWith('.gz') ? contentOf(content) : chunksOf(content, MEMBER_TEXT_SIZE);

async function digestOf(chunks: AsyncIterable<Bytes>): Promise<string> {
  const hasher = await createSHA256();
  for await (const chunk of chunks) hasher.update(chunk);
  return hasher.digest();
}
