export type Bytes = Uint8Array<ArrayBuffer>;

export const LINE_FEED = 0x0a;

const HEAD_SIZE = 512;
const MOST_IN_MEMORY = 256 << 20;
const READ_AT_ONCE = 32;

const heads = new WeakMap<Blob, Bytes>();
const inMemory = new WeakMap<Blob, Bytes>();

/**
 * In a browser each read is a round trip to another process, and an import passes over a file several times.
 * So as many as fit are read once, and kept for as long as they are in use.
 */
export async function keepInMemory(
  blobs: readonly Blob[],
  onProgress: (done: number, total: number) => void,
): Promise<void> {
  let room = MOST_IN_MEMORY;
  const fitting = blobs.filter(({ size }) => {
    if (size > room) return false;
    room -= size;
    return true;
  });
  // A file that cannot be read is reported by whoever reads it next.
  for (let start = 0; start < fitting.length; start += READ_AT_ONCE) {
    onProgress(start, fitting.length);
    await Promise.allSettled(
      fitting
        .slice(start, start + READ_AT_ONCE)
        .map(async (blob) => inMemory.set(blob, await sharedBytesAt(blob))),
    );
  }
}

/** Unlike those of `bytesAt`, these bytes may be shared, and must not be changed. */
export const sharedBytesAt = async (blob: Blob, start = 0, length = blob.size) =>
  inMemory.get(blob)?.subarray(start, start + length) ?? bytesAt(blob, start, length);

export const sliceOf = (blob: Blob, start: number, length: number) =>
  start === 0 && length >= blob.size ? blob : blob.slice(start, start + length);

export async function bytesAt(blob: Blob, start: number, length: number): Promise<Bytes> {
  return (
    inMemory.get(blob)?.slice(start, start + length) ??
    new Uint8Array(await sliceOf(blob, start, length).arrayBuffer())
  );
}

/** The first bytes, by which a file's kind is told. Many readers ask, so they are remembered. */
export async function firstBytesOf(blob: Blob): Promise<Bytes> {
  const head = heads.get(blob) ?? (await bytesAt(blob, 0, HEAD_SIZE));
  heads.set(blob, head);
  return head;
}

/** Views of the blob, of one size so that nothing downstream depends on how a browser buffers. */
export async function* chunksOf(blob: Blob, size: number): AsyncGenerator<Bytes> {
  const read = (start: number) => (start < blob.size ? sharedBytesAt(blob, start, size) : undefined);
  for (let start = size, next = read(0); next; start += size) {
    const chunk = await next;
    // The next chunk is read while this one is used. If the caller stops early, that read's result is ignored.
    next = read(start);
    next?.catch(() => {});
    yield chunk;
  }
}

/** WebKit cannot iterate over a stream itself. */
export async function* chunksOfStream(stream: ReadableStream<Bytes>): AsyncGenerator<Bytes> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}

export function startsWith(bytes: Bytes, prefix: readonly number[]): boolean {
  return prefix.every((byte, index) => bytes[index] === byte);
}

/** Whole files pass through here, so it takes four bytes at a time. */
export function countLineFeeds(text: Bytes): number {
  const view = new DataView(text.buffer, text.byteOffset, text.length);
  const wordsEnd = text.length - (text.length % 4);
  let count = 0;
  for (let at = 0; at < wordsEnd; at += 4) {
    // Line feeds become zeros, and then only zeros keep their high bit clear.
    const word = view.getInt32(at, true) ^ 0x0a0a0a0a;
    const found = ~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) & 0x80808080;
    if (found !== 0) count += Math.imul(found >>> 7, 0x01010101) >>> 24;
  }
  return count + text.subarray(wordsEnd).filter((byte) => byte === LINE_FEED).length;
}

export function joinBytes(parts: readonly Uint8Array[]): Bytes {
  const joined = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** Makes each chunk a Blob of its own, because a browser can move Blobs to disk but not arrays. */
export async function blobOf(chunks: Iterable<BlobPart> | AsyncIterable<BlobPart>, type = ''): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const chunk of chunks) parts.push(new Blob([chunk]));
  return new Blob(parts, { type });
}
