/** Which of two copies of a source is the later. Times cannot tell: removing the last file is a correction too. */
import type { CollectionChange, EntryId, JournalEntry } from '../../core/journal/entries.ts';
import type { Collection } from '../../core/journal/state.ts';
import { hash } from '../../store/hashing.ts';
import type { Tables } from '../../store/tables/tables.ts';

/** What a source's rows were derived from. */
export interface Basis {
  /** The ids of the journal entries that they depend on. */
  entries: string[];
  /** When a recipe or a mark among those was last changed. */
  decidedAt: number;
}

/**
 * `replace`: this copy knows all that the stored rows came from, so it may correct and delete them.
 * `skip`: it is an older copy. `merge`: each side has something that the other lacks.
 */
export interface Verdict {
  mode: 'replace' | 'skip' | 'merge';
  /** In a merge, whether its rules are the later ones, and whether it may add items. */
  corrects: boolean;
  adds: boolean;
}

const idOf = ({ clock, device, at }: JournalEntry) => hash(`${clock}:${device}:${at}`).slice(0, 12);

export class Lineage {
  readonly sources: string[];
  readonly #known: Set<string>;
  readonly #entries: { id: string; at: number; changes: CollectionChange[]; withdraws: boolean }[];
  readonly #feeding = new Map<string, Set<string>>();

  constructor(
    journal: readonly JournalEntry[],
    private readonly collection: Collection,
    tables: Tables,
  ) {
    const changesIn = ({ changes }: JournalEntry) =>
      changes.filter(
        (change): change is CollectionChange =>
          'collectionId' in change && change.collectionId === collection.id,
      );
    const placeOf = ({ clock, device }: EntryId) => `${clock}:${device}`;
    const own = new Set(journal.filter((entry) => changesIn(entry).length > 0).map(placeOf));
    this.#entries = journal.flatMap((entry) => {
      const withdraws = entry.withdraws?.some((other) => own.has(placeOf(other))) ?? false;
      return withdraws || own.has(placeOf(entry))
        ? [{ id: idOf(entry), at: entry.at, changes: changesIn(entry), withdraws }]
        : [];
    });
    this.#known = new Set(this.#entries.map(({ id }) => id));

    const sql = `SELECT source, file FROM census UNION SELECT attempt ->> 'source', file FROM fetches`;
    for (const { source, file } of tables.database.all<{ source: string; file: number }>(sql))
      this.#feeding.set(
        source,
        (this.#feeding.get(source) ?? new Set<string>()).add(tables.importAt(file).id),
      );
    this.sources = [...this.#feeding.keys()];
  }

  /** Only what bears on this source counts, so that machines which work on other sources do not get in its way. */
  basisOf(source: string): Basis {
    const { imports } = this.collection;
    const feeding = this.#feeding.get(source);
    const recipes = new Set([...(feeding ?? [])].map((id) => imports.get(id)?.recipeId));
    // Of a file that is gone, or a source that is, it can no longer be told what belonged to which.
    const feeds = (importId: string) => !feeding || feeding.has(importId) || !imports.has(importId);
    const decides = (change: CollectionChange) =>
      change.type === 'set-recipe'
        ? !feeding || recipes.has(change.recipeId)
        : change.type === 'set-mark' && feeds(change.mark.importId);
    const bears = (change: CollectionChange) => {
      if (change.type === 'add-import') return feeds(change.import.id);
      if (change.type === 'accept-level') return change.source === source;
      return 'importId' in change
        ? feeds(change.importId)
        : change.type === 'rename-collection' || decides(change);
    };
    return {
      entries: this.#entries
        .filter(({ changes, withdraws }) => withdraws || changes.some(bears))
        .map(({ id }) => id)
        .sort(),
      decidedAt: this.#entries.reduce(
        (last, { at, changes }) => (changes.some(decides) ? Math.max(last, at) : last),
        0,
      ),
    };
  }

  /** Whether this copy has seen every one of these entries. */
  knows({ entries }: Basis): boolean {
    return entries.every((id) => this.#known.has(id));
  }

  verdictOn(own: Basis, stored: Basis | undefined): Verdict {
    if (!stored || this.knows(stored)) return { mode: 'replace', corrects: true, adds: true };
    const theirs = new Set(stored.entries);
    const shared = own.entries.filter((id) => theirs.has(id)).length;
    if (shared === own.entries.length) return { mode: 'skip', corrects: false, adds: false };
    // A related copy with older rules would bring back the items that a replay has re-keyed.
    return {
      mode: 'merge',
      corrects: own.decidedAt > stored.decidedAt,
      adds: shared === 0 || own.decidedAt >= stored.decidedAt,
    };
  }
}
