/**
 * What Crawlee's folders cannot hold, in a file beside a storage's folder. Inside it, Crawlee would count the file
 * as an item.
 */
import * as z from 'zod/mini';
import { parseJson } from '../../core/formats/json/parse.ts';
import { hash } from '../../core/hashing.ts';
import { METADATA } from '../../core/storages/crawlee-layout.ts';
import type { PushedRecord } from './datasets.ts';

const notesSchema = z.object({
  /** The storage's name in Larder. */
  name: z.string(),
  /** Each item's time and a digest of its text. A browser cannot date the files that it writes into a folder. */
  items: z.array(z.tuple([z.number(), z.string()])),
});

export type Notes = z.infer<typeof notesSchema>;
export type FoundNotes = Notes & { writtenAt: number };

/** Copying a folder dates its files anew, in any order. */
const COPYING_MS = 5 * 60_000;

export const NOTES_ENDING = `.${METADATA}`;

const digestOf = (line: string) => hash(line).slice(0, 8);

export const noteOn = ({ line, pushedAt }: PushedRecord): Notes['items'][number] => [
  pushedAt,
  digestOf(line),
];

export async function readNotes(file: File | undefined): Promise<FoundNotes | undefined> {
  const { data } = notesSchema.safeParse(parseJson((await file?.text()) ?? ''));
  return file && data && { ...data, writtenAt: file.lastModified };
}

/** Undefined for an item that Crawlee has written since the export, even with the same text. */
export function notedTime(
  notes: FoundNotes,
  number: number,
  line: string,
  modified: number,
): number | undefined {
  const [time, digest] = notes.items[number - 1] ?? [];
  const isAsExported = modified <= Math.max(notes.writtenAt + COPYING_MS, time ?? 0);
  return isAsExported && digest === digestOf(line) ? time : undefined;
}
