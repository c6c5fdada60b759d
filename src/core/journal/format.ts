import type * as z from 'zod/mini';
import { LarderError } from '../errors.ts';
import { entrySchema, type JournalEntry } from './entries.ts';

type Migration = (entry: Record<string, unknown>) => Record<string, unknown>;

/**
 * The migration at index n − 1 turns an entry of format n into one of format n + 1. They run as entries are
 * read, so files are never rewritten and a shared folder may hold several formats. Raw files have no versions.
 */
const MIGRATIONS: readonly Migration[] = [
  // Format 2 only adds settings and changes, which a reader of format 1 would drop unseen.
  (entry) => entry,
];

export const FORMAT = MIGRATIONS.length + 1;

export function refuseNewer(format: unknown, known = FORMAT): void {
  if (typeof format !== 'number' || format <= known) return;
  throw new LarderError(
    `This data is from a newer Larder: its format is ${format}, and this one reads up to ${known}. Update Larder. Nothing was changed.`,
  );
}

export const spellEntries = (entries: readonly JournalEntry[]) =>
  // Starting on a fresh line keeps an entry apart from one that a crash cut short.
  entries.map((entry) => `\n${JSON.stringify(entry)}`).join('');

/** An entry as every device will read it. One that could not be read is refused before it is written. */
export function asRead(entry: JournalEntry): JournalEntry {
  const { data, error } = entrySchema.safeParse(JSON.parse(JSON.stringify(entry)));
  if (!data) throw new LarderError(`This cannot be saved: ${faultOf(error)}.`);
  return data;
}

const faultOf = ({ issues: [issue] }: z.core.$ZodError) =>
  `${issue?.path.join('.')}: ${issue?.code.replaceAll('_', ' ')}`;

/**
 * The entries in a journal file, and why each whole line that is none is `unreadable`. A line that is no JSON is passed
 * over, since a crash may have cut it short.
 */
export function parseEntries(
  text: string,
  migrations = MIGRATIONS,
): { entries: JournalEntry[]; unreadable: Unreadable[] } {
  const unreadable: Unreadable[] = [];
  const entries = text.split('\n').flatMap((line) => {
    const stored = jsonIn(line);
    if (Object.keys(stored).length === 0) return [];
    const format = migrations.length + 1;
    refuseNewer(stored.format, format);
    const current = migrations
      .slice(Number(stored.format) - 1)
      .reduce((entry, migrate) => migrate(entry), stored);
    const { data, error } = entrySchema.safeParse({ ...current, format });
    if (error) unreadable.push({ clock: stored.clock, at: stored.at, fault: faultOf(error) });
    return data ?? [];
  });
  return { entries, unreadable };
}

export interface Unreadable {
  clock: unknown;
  at: unknown;
  fault: string;
}

/** The faults of those of which `entries` has no sound copy. */
export const faultsOf = (unreadable: readonly Unreadable[], entries: readonly JournalEntry[]) =>
  unreadable.flatMap(({ clock, at, fault }) =>
    entries.some((entry) => entry.clock === clock && entry.at === at) ? [] : `entry ${clock}, ${fault}`,
  );

export function jsonIn(text: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}
