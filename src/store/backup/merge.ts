import type { JournalEntry } from '../../core/journal/entries.ts';
import { keptBy } from '../../core/journal/needed-files.ts';
import type { Decision } from '../../core/journal/restoring.ts';
import type { LarderState } from '../../core/journal/state.ts';
import type { Journal } from '../log/journal.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';

interface Deps {
  journal: Journal;
  rawLog: RawLog;
  collectionDatabases: CollectionDatabases;
  announceChange(): void;
}

/**
 * Merges another larder's journal into this one's, and removes what the result deletes. Must be called within a job,
 * after the raw files have been copied. The tables are then out of date until `Deriver.catchUp`.
 */
export async function mergeJournal(
  deps: Deps,
  entries: readonly JournalEntry[],
  decisions?: Decision[],
): Promise<void> {
  const before = deps.journal.state;
  await deps.journal.merge(entries, decisions);
  await dropUnneeded(deps, before);
}

/** Deletes the tables and raw files that were needed in an earlier state, and are not now. */
export async function dropUnneeded(deps: Deps, before: LarderState): Promise<void> {
  for (const id of before.collections.keys())
    if (!deps.journal.collections.has(id)) deps.collectionDatabases.remove(id);
  await deps.rawLog.release(keptBy(before));
  deps.announceChange();
}
