export type Bytes = Uint8Array<ArrayBuffer>;

export async function bytesAt(blob: Blob, start: number, length: number): Promise<Bytes> {
  return new Uint8Array(await blob.slice(start, start + length).arrayBuffer());
}

/** The blob in pieces of one size, so that nothing downstream depends on how a browser buffers. */
export async function* chunksOf(blob: Blob, size: number): AsyncGenerator<Bytes> {
  for (let start = 0; start < blob.size; start += size) yield await bytesAt(blob, start, size);
}

export function startsWith(bytes: Bytes, prefix: readonly number[]): boolean {
  return prefix.every((byte, index) => bytes[index] === byte);
}

export function joinBytes(parts: readonly Bytes[]): Bytes {
  const joined = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}
