import { ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';

export interface ZipInput {
  path: string;
  content: Blob | Iterable<string>;
  /** For content that is compressed already. */
  stored?: boolean;
  /** In epoch milliseconds. By default, when it is zipped. */
  modified?: number | undefined;
}

/** The parts of a document have no dates of their own, and with this one equal content gives equal bytes. */
const UNDATED = { lastModDate: new Date(2000, 0, 1), extendedTimestamp: false };

/** Zips files as they come. The pieces are Blobs, which a browser can move out of memory. */
export async function zipOf(
  files: Iterable<ZipInput> | AsyncIterable<ZipInput>,
  { isDocument = false } = {},
): Promise<Blob> {
  const parts: Blob[] = [];
  const output = new WritableStream({ write: (chunk) => void parts.push(new Blob([chunk])) });
  const zip = new ZipWriter(output, {
    useWebWorkers: false,
    ...(isDocument && UNDATED),
  });
  for await (const { path, content, stored, modified } of files) {
    // Office programs mishandle Zip64, which is otherwise chosen when a size is unknown.
    const [readable, size] =
      content instanceof Blob ? [content.stream(), content.size] : [streamOf(content), undefined];
    await zip.add(
      path,
      { readable, size },
      {
        ...(modified !== undefined && { lastModDate: new Date(modified) }),
        ...(stored && { level: 0 }),
        ...(size === undefined && { zip64: false }),
      },
    );
  }
  await zip.close();
  return new Blob(parts, { type: 'application/zip' });
}

function streamOf(texts: Iterable<string>): ReadableStream<Uint8Array> {
  const iterator = texts[Symbol.iterator]();
  return new ReadableStream({
    pull(controller) {
      const { done, value } = iterator.next();
      if (done) controller.close();
      else controller.enqueue(new TextEncoder().encode(value));
    },
  });
}
