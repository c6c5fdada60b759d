import { TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { guessFormat } from '../guess-format.ts';
import { MEMBER_TEXT_SIZE, packMember } from '../members.ts';
import { readEntries } from '../read.ts';

export const blobOf = (content) => (content instanceof Blob ? content : new Blob([content]));

/** Guesses the format, unless the options have that key. */
export async function entriesOf(content, options = {}) {
  const file = blobOf(content);
  const { format } = 'format' in options ? options : await guessFormat(file, options);
  const entries = [];
  for await (const batch of readEntries(file, { ...options, format })) entries.push(...batch);
  return entries;
}

/** Each record, and in place of each bad entry its line and reason. */
export async function read(content, options?) {
  const entries = await entriesOf(content, options);
  return entries.map((entry) => entry.record ?? `${entry.line}: ${entry.reason}`);
}

export const linesOf = async (content) => (await entriesOf(content)).map(({ line }) => line);

export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export function piecesOf(content, size) {
  const bytes = Buffer.from(content);
  const count = Math.ceil(bytes.length / size);
  return Array.from({ length: count }, (_, index) => bytes.subarray(index * size, (index + 1) * size));
}

/** The content as the raw log keeps it. */
export async function stored(content, memberSize = MEMBER_TEXT_SIZE) {
  return new Blob(await Promise.all(piecesOf(content, memberSize).map(packMember)));
}

export async function zipOf(files, options = {}) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [path, content] of Object.entries(files)) {
    const reader = typeof content === 'string' ? new TextReader(content) : new Uint8ArrayReader(content);
    await zip.add(path, path.endsWith('/') ? undefined : reader);
  }
  return zip.close();
}
