/** A file can turn out to be unreadable at any step of an import. The step is then done again without it. */
import { chunksOf } from '../../core/formats/bytes.ts';
import type { Refusal } from '../../core/judge/question.ts';
import { isReadFailure } from '../platform/errors.ts';

const CHANGED = 'It changed or went away while it was being read. Import it again once it has been written.';

/** Files that an import must do without, each with the reason. */
export class UnreadableFiles extends Error {
  constructor(readonly reasons: ReadonlyMap<File, string>) {
    super([...reasons.values()].join(' '));
  }
}

/** Repeats `attempt` until no file fails it, and adds the files that did to its refusals. A failed attempt must change nothing. */
export async function withoutUnreadable<Result extends { refused: Refusal[] }>(
  files: readonly File[],
  attempt: (readable: File[]) => Promise<Result>,
): Promise<Result> {
  const refused: Refusal[] = [];
  for (let readable = [...files]; ; ) {
    try {
      const result = await attempt(readable);
      return { ...result, refused: [...result.refused, ...refused] };
    } catch (error) {
      const reasons = await reasonsFor(error, readable);
      if (!readable.some((file) => reasons.has(file))) throw error;
      for (const [{ name }, reason] of reasons) refused.push({ name, reason });
      readable = readable.filter((file) => !reasons.has(file));
    }
  }
}

async function reasonsFor(error: unknown, files: readonly File[]): Promise<ReadonlyMap<File, string>> {
  if (error instanceof UnreadableFiles) return error.reasons;
  if (!isReadFailure(error)) return new Map();
  // The error does not say which file it is about, but a file that has changed fails every later read too.
  const changed = new Set<File>();
  for (const file of files) if (!(await canBeRead(file))) changed.add(file);
  // A SQLite database and its log are of no use without each other.
  const names = new Set([...changed].map(({ name }) => name));
  const isPartner = ({ name }: File) =>
    names.has(`${name}-wal`) || (name.endsWith('-wal') && names.has(name.replace(/-wal$/, '')));
  return new Map(files.filter((file) => changed.has(file) || isPartner(file)).map((file) => [file, CHANGED]));
}

async function canBeRead(file: File): Promise<boolean> {
  try {
    // A slice, so that the disk is read and not a copy in memory.
    for await (const _ of chunksOf(file.slice(), 4 << 20));
    return true;
  } catch {
    return false;
  }
}
