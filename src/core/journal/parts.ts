import type { FileContext } from '../recipe/reading.ts';
import type { Import, ImportEdit, Part, Tail } from './entries.ts';

/** The raw files that, joined, are an import's bytes. */
export const partsOf = (imported: Import): Part[] => [imported, ...imported.tails];

/** The decimal shifts of the latest part that has any. */
export const shiftsOf = (imported: Import) => partsOf(imported).findLast(({ shifts }) => shifts)?.shifts;

export const batchOf = ({ batch, id }: Part) => batch ?? id;

export const sizeOf = (imported: Import) => partsOf(imported).reduce((sum, { size }) => sum + size, 0);

/** The index among an import's parts of the one that holds a line. */
export const partAt = ({ tails }: Import, line: number) =>
  tails.length === 0 ? 0 : tails.findLastIndex(({ afterLine }) => afterLine < line) + 1;

/** What each part of an import is read with. Records with no time of their own were seen when their part was written. */
export function contextsOf(imported: Import): FileContext[] {
  const { name, fallbackSource, source } = imported;
  return [imported, ...imported.tails.map((tail) => ({ ...tail, name, fallbackSource, source }))];
}

export function withEdit<Edited extends object>(settings: Edited, edit: ImportEdit): Edited {
  const edits = Object.entries(edit).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, value ?? undefined]],
  );
  return { ...settings, ...Object.fromEntries(edits) };
}

/** Adds a tail to the log that it follows. If two devices each added their own, the log forks and both are kept. */
export function grow<Stored extends Import>(
  imports: Map<string, Stored>,
  importId: string,
  tail: Tail,
): void {
  const named = imports.get(importId);
  if (named && (named.tails.at(-1) ?? named).id === tail.parent) {
    imports.set(importId, { ...named, tails: [...named.tails, tail] });
    return;
  }
  const having = (id: string) =>
    [...imports.values()].filter((log) => partsOf(log).some((part) => part.id === id));
  if (having(tail.id).length > 0) return;
  const [log] = having(tail.parent);
  if (!log) return;
  const kept = partsOf(log).findIndex(({ id }) => id === tail.parent);
  const id = kept === log.tails.length ? log.id : tail.id;
  imports.set(id, { ...log, id, tails: [...log.tails.slice(0, kept), tail] });
}
