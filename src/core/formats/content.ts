import { type Bytes, chunksOf, firstBytesOf } from './bytes.ts';
import { isMember, unpackMembers } from './members.ts';
import { containerOf } from './signatures.ts';

const CHUNK_SIZE = 4 << 20;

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
