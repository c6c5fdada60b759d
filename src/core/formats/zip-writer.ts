import { ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';

export interface ZipInput {
  path: string;
  content: Blob | Iterable<string>;
  /** For content that is compressed already. */
  stored?: boolean;
}

/** Zip stores local time, so this is the same date in every zone, and equal content gives equal bytes. */
const FILE_DATE = new Date(2000, 0, 1);

/** Zips files as they come. The pieces are Blobs, which a browser can move out of memory. */
export async function zipOf(files: Iterable<ZipInput> | AsyncIterable<ZipInput>): Promise<Blob> {
  const parts: Blob[] = [];
  const output = new WritableStream({ write: (chunk) => void parts.push(new Blob([chunk])) });
  const zip = new ZipWriter(output, {
    useWebWorkers: false,
    lastModDate: FILE_DATE,
    extendedTimestamp: false,
  });
  for await (const { path, content, stored } of files) {
    // Office programs mishandle Zip64, which is otherwise chosen when a size is unknown.
    const [readable, size] =
      content instanceof Blob ? [content.stream(), content.size] : [streamOf(content), undefined];
    await zip.add(
      path,
      { readable, size },
      { ...(stored && { level: 0 }), ...(size === undefined && { zip64: false }) },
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
