/** Which collection wrote which files of a lake. */
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Collection } from '../../core/journal/collection.ts';
import type { JournalEntry } from '../../core/journal/entries.ts';
import { jsonIn } from '../../core/journal/format.ts';
import { save } from '../node/save.ts';

/** Readers of a lake skip a name that starts with a dot. */
export const LAKE_WORKING = '.larder-lake';

const writerSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** The SHA-256 of the collection's first raw file. */
  firstFile: z.string().optional(),
  /** The journal's last entry about the collection's files. */
  lastEntry: z.string().optional(),
  files: z.array(z.string()),
});

export type Writer = z.infer<typeof writerSchema>;

const pathOf = (root: string) => join(root, LAKE_WORKING, 'record.json');

/** A record that is damaged counts as none, and the files are then judged by their items. */
export async function readWriters(root: string, present: ReadonlySet<string>): Promise<Writer[]> {
  const text = existsSync(pathOf(root)) ? await readFile(pathOf(root), 'utf8') : '';
  const writers = z.array(writerSchema).safeParse(jsonIn(text).collections).data ?? [];
  // A file that has been deleted is free for another collection to write.
  return writers.map((writer) => ({ ...writer, files: writer.files.filter((path) => present.has(path)) }));
}

export const saveWriters = (root: string, collections: Writer[]) =>
  save(pathOf(root), new Blob([`${JSON.stringify({ collections }, null, 2)}\n`]));

const keyOf = ({ clock, device }: JournalEntry) => `${clock}:${device}`;

export function writerFor(
  { id, name, members, imports }: Collection,
  journal: readonly JournalEntry[],
): Omit<Writer, 'files'> {
  const last = journal.findLast(({ changes }) =>
    changes.some(
      (change) =>
        change.type.endsWith('-import') && 'collectionId' in change && members.includes(change.collectionId),
    ),
  );
  return { id, name, firstFile: [...imports.values()][0]?.sha256, lastEntry: last && keyOf(last) };
}

/** A folder that lacks its newest journal has no gap to show it. Only the lake knows that there was more. */
export const isAhead = (
  { id, lastEntry }: Writer,
  { members }: Collection,
  journal: readonly JournalEntry[],
) => members.includes(id) && lastEntry !== undefined && !journal.some((entry) => keyOf(entry) === lastEntry);

/** A job may build its larder folder afresh each time, which gives the same collection a new id. */
export const isWriter = (writer: Writer, { members, name, imports }: Collection) =>
  members.includes(writer.id) ||
  (writer.name === name && [...imports.values()].some(({ sha256 }) => sha256 === writer.firstFile));
