/** Converts a raw file between its original bytes and its stored form. */
import { createSHA256 } from 'hash-wasm';
import { LarderError } from '../../core/errors.ts';
import { type Bytes, blobOf, chunksOf } from '../../core/formats/bytes.ts';
import { contentOf, isPlainText } from '../../core/formats/content.ts';
import { MEMBER_TEXT_SIZE } from '../../core/formats/members.ts';
import { mapInOrder } from '../../core/in-order.ts';
import { rawPathsFor } from './larder-folder.ts';
import type { Packer } from './packer.ts';
import { sha256Of } from './sha256.ts';

export { isPlainText };

const HASHED_WHOLE = 256 << 20;
const SLICE_SIZE = 8 * MEMBER_TEXT_SIZE;
const SLICES_AT_ONCE = 4;

/** Text is stored as gzip members in `raw/<SHA-256>.gz`, and anything else as it came. */
export interface RawFile {
  path: string;
  content: Blob;
}

export async function hashOf(file: Blob, packer: Packer): Promise<string> {
  if (file.size <= HASHED_WHOLE) return sha256Of(file);
  let hashed: Awaited<ReturnType<Packer['hash']>> | undefined;
  for await (const slice of chunksOf(file, SLICE_SIZE)) hashed = await packer.hash(slice, hashed?.state);
  return hashed?.sha256 ?? '';
}

/** With no packer, the bytes stay as they are. */
export async function* storedFormOf(
  file: Blob,
  packer: Packer | undefined,
  onProgress: (bytesDone: number) => void,
): AsyncGenerator<Bytes> {
  const slices = chunksOf(file, SLICE_SIZE);
  let done = 0;
  for await (const stored of packer ? mapInOrder(slices, SLICES_AT_ONCE, packer.pack) : slices) {
    yield stored;
    done = Math.min(file.size, done + SLICE_SIZE);
    onProgress(done);
  }
}

export const originalOf = (file: RawFile): Promise<Blob> => blobOf(bytesOf(file));

/** Whether a raw file's bytes still have the SHA-256 in its name. */
export async function isSound(file: RawFile): Promise<boolean> {
  try {
    const hasher = await createSHA256();
    for await (const chunk of bytesOf(file)) hasher.update(chunk);
    return rawPathsFor(hasher.digest()).includes(file.path);
  } catch (error) {
    if (error instanceof LarderError) return false;
    throw error;
  }
}

const bytesOf = ({ path, content }: RawFile) =>
  path.endsWith('.gz') ? contentOf(content) : chunksOf(content, MEMBER_TEXT_SIZE);
