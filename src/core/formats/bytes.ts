export type Bytes = Uint8Array<ArrayBuffer>;

const HEAD_SIZE = 512;
const heads = new WeakMap<Blob, Bytes>();

/** In a browser, each slice and each read is a round trip to another process. */
export const sliceOf = (blob: Blob, start: number, length: number) =>
  start === 0 && length >= blob.size ? blob : blob.slice(start, start + length);

export async function bytesAt(blob: Blob, start: number, length: number): Promise<Bytes> {
  return new Uint8Array(await sliceOf(blob, start, length).arrayBuffer());
}

/** The first bytes, by which a file's kind is told. Many readers ask, so they are remembered. */
export async function firstBytesOf(blob: Blob): Promise<Bytes> {
  const head = heads.get(blob) ?? (await bytesAt(blob, 0, HEAD_SIZE));
  heads.set(blob, head);
  return head;
}

/** The blob in pieces of one size, so that nothing downstream depends on how a browser buffers. */
export async function* chunksOf(blob: Blob, size: number): AsyncGenerator<Bytes> {
  const read = (start: number) => (start < blob.size ? bytesAt(blob, start, size) : undefined);
  for (let start = size, next = read(0); next; start += size) {
    const chunk = await next;
    // The next piece is on its way while this one is used. A reader that stops early never hears how that went.
    next = read(start);
    next?.catch(() => {});
    yield chunk;
  }
}

export function startsWith(bytes: Bytes, prefix: readonly number[]): boolean {
  return prefix.every((byte, index) => bytes[index] === byte);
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

/** Gathers each chunk as a Blob of its own, which a browser can move to disk as it cannot an array. */
export async function blobOf(chunks: Iterable<BlobPart> | AsyncIterable<BlobPart>, type = ''): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const chunk of chunks) parts.push(new Blob([chunk]));
  return new Blob(parts, { type });
}
