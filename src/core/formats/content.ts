import { CutOffError } from '../errors.ts';
import { type Bytes, chunksOf, firstBytesOf, joinBytes } from './bytes.ts';
import { isMember, unpackMembers } from './members.ts';
import { containerOf, refuseForeign } from './signatures.ts';

const CHUNK_SIZE = 4 << 20;
const KEPT_SIZE = 1 << 20;

/** Whether the raw log should compress this file. It keeps anything else exactly as it came. */
export async function isPlainText(file: Blob): Promise<boolean> {
  return (await containerOf(file)) === undefined;
}

export async function isSqlite(file: Blob): Promise<boolean> {
  return (await containerOf(file)) === 'sqlite';
}

/** A file's content, whether it is plain, gzipped or in the raw log's form. Progress counts the file's bytes. */
export async function* contentOf(
  file: Blob,
  onProgress: (bytesRead: number) => void = () => {},
): AsyncGenerator<Bytes> {
  const head = await firstBytesOf(file);
  if (isMember(head)) {
    yield* unpackMembers(file, onProgress);
  } else if ((await containerOf(file)) === 'gzip') {
    yield* (await import('./gzip.ts')).gunzip(file, onProgress);
  } else {
    let bytesRead = 0;
    for await (const chunk of chunksOf(file, CHUNK_SIZE)) {
      yield chunk;
      bytesRead += chunk.length;
      onProgress(bytesRead);
    }
  }
}

/**
 * A text file's content, for several passes over its start. That is kept in memory, so a pass that stays within
 * it reads nothing. Refuses a file that is a known kind of something else.
 */
export async function rereadableContentOf(file: Blob): Promise<() => AsyncGenerator<Bytes>> {
  const chunks: Bytes[] = [];
  let size = 0;
  let cutOff: CutOffError | undefined;
  try {
    for await (const chunk of contentOf(file)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size >= KEPT_SIZE) break;
    }
  } catch (error) {
    if (!(error instanceof CutOffError)) throw error;
    cutOff = error;
  }
  const start = chunks.length === 1 && chunks[0] ? chunks[0] : joinBytes(chunks);
  refuseForeign(start);
  return async function* () {
    yield start;
    if (cutOff) throw cutOff;
    if (size < KEPT_SIZE) return;
    let skip = size;
    for await (const chunk of contentOf(file)) {
      if (chunk.length > skip) yield chunk.subarray(skip);
      skip = Math.max(0, skip - chunk.length);
    }
  };
}
