import { neededBy } from '../../core/journal/deletions.ts';
import type { JournalEntry } from '../../core/journal/entries.ts';
import type { Decision } from '../journal.ts';
import type { Keeper } from '../keeper.ts';

/**
 * Joins another larder's journal to this one's, and clears away what that deletes. It runs as a job, after the
 * raw files have been copied. The tables are then behind, until `Keeper.catchUp`.
 */
export async function mergeJournal(
  keeper: Keeper,
  entries: readonly JournalEntry[],
  decisions?: Decision[],
): Promise<void> {
  const before = keeper.journal.state;
  await keeper.journal.merge(entries, decisions);
  for (const id of before.collections.keys())
    if (!keeper.journal.collections.has(id)) keeper.shelf.remove(id);
  await keeper.release(neededBy(before));
  keeper.announceChange();
}
