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

/** The entries in a journal file, and the number of its lines that are none. */
export function parseEntries(
  text: string,
  migrations = MIGRATIONS,
): { entries: JournalEntry[]; damaged: number } {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const entries = lines.flatMap((line) => {
    const stored = jsonIn(line);
    const format = migrations.length + 1;
    refuseNewer(stored.format, format);
    const current = migrations
      .slice(Number(stored.format) - 1)
      .reduce((entry, migrate) => migrate(entry), stored);
    return entrySchema.safeParse({ ...current, format }).data ?? [];
  });
  return { entries, damaged: lines.length - entries.length };
}

export function jsonIn(text: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}
