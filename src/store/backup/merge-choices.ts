/** The user's answers to what a merge has decided. */
import { DEFAULT_RULE } from '../../core/alerts/rule.ts';
import { LarderError } from '../../core/errors.ts';
import { unusedName } from '../../core/file-names.ts';
import type { Change } from '../../core/journal/entries.ts';
import { openMatchClashes } from '../../core/journal/match-clashes.ts';
import { mergeNotesOf } from '../../core/journal/merge-notes.ts';
import { fileIn } from '../../core/journal/needed-files.ts';
import { openConflicts } from '../../core/journal/state.ts';
import type { Deriver } from '../derive/deriver.ts';
import type { Journal } from '../log/journal.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { Jobs } from '../platform/jobs.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { dropUnneeded } from './merge.ts';

export interface Deps {
  jobs: Jobs;
  journal: Journal;
  rawLog: RawLog;
  collectionDatabases: CollectionDatabases;
  deriver: Deriver;
  announceChange(): void;
}

export function mergeChoices(deps: Deps) {
  const { journal, jobs } = deps;

  /** Any table may be affected, so all catch up afterwards. */
  async function decide(work: () => Promise<unknown>): Promise<void> {
    const { caughtUp } = await jobs.between(async () => {
      const before = journal.state;
      await work();
      await dropUnneeded(deps, before);
      return { caughtUp: deps.deriver.catchUp() };
    });
    await caughtUp;
  }

  return {
    notes: () => mergeNotesOf(journal.state),

    settleConflict: (conflictId: string, choice: 'kept' | 'other') =>
      decide(async () => {
        // The note on a collection's matches has the collection's id.
        const collection = journal.collections.get(conflictId);
        const clashes = collection ? openMatchClashes(journal.state, collection) : [];
        if (clashes.length > 0)
          await journal.record(clashes.map(({ id }) => ({ type: 'settle-conflict', conflictId: id })));
        const other = openConflicts(journal.state).find(({ id }) => id === conflictId)?.other.change;
        if (!other) return;
        const list = choice === 'other' && fileIn(other);
        if (list && !(await deps.rawLog.find(list.sha256)))
          throw new LarderError(
            `That version's ${other.type === 'set-lookup' ? 'file' : 'list of URLs'} is not on this device. Restore a backup that has it.`,
          );
        await journal.record([
          ...(choice === 'other' ? [other] : []),
          { type: 'settle-conflict', conflictId },
        ]);
      }),

    /** For collections that only their name has joined. */
    keepApart: (collectionId: string) =>
      decide(async () => {
        const { parts: [apartFrom, ...others] = [], name = '' } =
          journal.state.groups.get(collectionId) ?? {};
        const names = [...journal.collections.values()].map((one) => one.name);
        const changes = others.map((id): Change => {
          names.push(unusedName(name, names));
          return { type: 'rename-collection', collectionId: id, name: names.at(-1) ?? name, apartFrom };
        });
        if (changes.length > 0) await journal.merge([], [{ changes }]);
      }),

    /** Any change to them as one joins them for good. */
    keepTogether: (collectionId: string) =>
      decide(() =>
        journal.record([
          { type: 'rename-collection', collectionId, name: journal.collection(collectionId).name },
        ]),
      ),

    /** The collection that is merged into keeps its name, its currency and its default rule. */
    mergeCollections: (collectionId: string, intoId: string) =>
      decide(() => {
        const [{ members }, { id: into, name, currency, rules }] = [
          journal.collection(collectionId),
          journal.collection(intoId),
        ];
        const ours = journal.collection(intoId).lookups;
        for (const { name: table, sha256 } of journal.collection(collectionId).lookups.values())
          if (ours.has(table) && ours.get(table)?.sha256 !== sha256)
            throw new LarderError(
              `Each has its own table named "${table}". Rename one on its Files screen first.`,
            );
        const deletesDefault = (change: Change) =>
          change.type === 'delete-rule' &&
          change.ruleId === DEFAULT_RULE.id &&
          members.includes(change.collectionId);
        const withdraws = journal.state.entries
          .filter(({ changes }) => rules.has(DEFAULT_RULE.id) && changes.some(deletesDefault))
          .map(({ clock, device }) => ({ clock, device }));
        const changes: Change[] = [
          { type: 'merge-collection', collectionId, into },
          { type: 'rename-collection', collectionId: into, name },
          ...(currency ? [{ type: 'set-currency', collectionId: into, currency } as const] : []),
        ];
        return journal.record(changes, withdraws);
      }),
  };
}
