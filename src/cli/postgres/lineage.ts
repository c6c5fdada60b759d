/** Decides which of two copies of a source is newer. Data times cannot tell: removing the last file is a change too. */

import { hash } from '../../core/hashing.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { CollectionChange, EntryId, JournalEntry } from '../../core/journal/entries.ts';
import { lookupsUsedBy } from '../../core/lookups/uses.ts';
import { storable } from './columns.ts';

/** What a source's rows were derived from. */
export interface SourceInputs {
  /** The ids of the journal entries that they depend on. */
  entries: string[];
  /**
   * The entries about files that have been removed or given another source, each as `importId/entryId`. Which sources
   * such a file fed can no longer be told, so they count only against a copy in which it still feeds this one.
   */
  removed: string[];
  /** When a recipe, a mark, the followed field or a file's settings were last changed by one of those entries. */
  decidedAt: number;
}

export interface StoredInputs extends SourceInputs {
  collection: string;
  source: string;
}

/**
 * `replace`: this copy knows all that the stored rows came from, so it may correct and delete them.
 * `skip`: it is an older copy. `merge`: each side has something that the other lacks.
 */
export interface Verdict {
  mode: 'replace' | 'skip' | 'merge';
  /** In a merge, whether this copy's rules are the newer ones, and whether it may add items. */
  corrects: boolean;
  adds: boolean;
}

const idOf = ({ clock, device, at }: JournalEntry) => hash(`${clock}:${device}:${at}`).slice(0, 12);

function importsIn(change: CollectionChange): string[] {
  if (change.type === 'add-import') return [change.import.id, change.import.replaces ?? []].flat();
  if (change.type === 'set-mark') return [change.mark.importId];
  return 'importId' in change ? [change.importId] : [];
}

/** For each file whose source was edited, those that the journal says it has had. */
function formerSources(changes: readonly CollectionChange[]): Map<string, Set<string>> {
  const former = new Map<string, Set<string>>();
  for (const change of changes) {
    if (change.type !== 'edit-import' || change.edit.source === undefined) continue;
    const sources = former.get(change.importId) ?? new Set();
    if (change.edit.source !== null) sources.add(storable(change.edit.source));
    former.set(change.importId, sources);
  }
  for (const change of changes) {
    if (change.type !== 'add-import') continue;
    const { id, source, sources, fallbackSource } = change.import;
    for (const first of [source ?? [], sources.length > 0 ? sources : fallbackSource].flat())
      former.get(id)?.add(storable(first));
  }
  return former;
}

export class Lineage {
  /** As PostgreSQL spells them. */
  readonly sources: Set<string>;
  readonly #known: Set<string>;
  readonly #entries: { id: string; at: number; changes: CollectionChange[] }[];
  readonly #removed: string[];
  readonly #former: Map<string, Set<string>>;
  readonly #feeding = new Map<string, Set<string>>();

  constructor(
    journal: readonly JournalEntry[],
    private readonly collection: Collection,
    sourceFiles: readonly { source: string; importId: string }[],
  ) {
    const changesIn = ({ changes }: JournalEntry) =>
      changes.filter(
        (change): change is CollectionChange =>
          'collectionId' in change && collection.members.includes(change.collectionId),
      );
    const placeOf = ({ clock, device }: EntryId) => `${clock}:${device}`;
    const changesAt = new Map(journal.map((entry) => [placeOf(entry), changesIn(entry)]));
    this.#entries = journal.flatMap((entry) => {
      // A withdrawal bears on whatever the withdrawn entries did.
      const withdrawn = (entry.withdraws ?? []).flatMap((other) => changesAt.get(placeOf(other)) ?? []);
      const changes = [...changesIn(entry), ...withdrawn];
      return changes.length > 0 ? [{ id: idOf(entry), at: entry.at, changes }] : [];
    });
    this.#former = formerSources(this.#entries.flatMap(({ changes }) => changes));
    this.#removed = this.#entries.flatMap(({ id, changes }) =>
      changes
        .flatMap(importsIn)
        .filter((importId) => !collection.imports.has(importId) || this.#former.has(importId))
        .map((importId) => `${importId}/${id}`),
    );
    this.#known = new Set(this.#entries.map(({ id }) => id));

    for (const row of sourceFiles) {
      const source = storable(row.source);
      const files = this.#feeding.get(source) ?? new Set<string>();
      this.#feeding.set(source, files.add(row.importId));
    }
    this.sources = new Set(this.#feeding.keys());
  }

  /** Only entries that affect this source count, so that machines which work on other sources do not block its push. */
  inputsOf(source: string): SourceInputs {
    const { imports } = this.collection;
    const feeding = this.#feeding.get(source);
    const recipes = new Set([...(feeding ?? [])].map((id) => imports.get(id)?.recipeId));
    // For a source that is gone, it is unknown which files fed it, so all count.
    const feeds = (importId: string) => !feeding || feeding.has(importId);
    const feedingRecipes = [...this.collection.recipes.values()].flatMap(({ id, recipe }) =>
      !feeding || recipes.has(id) ? recipe : [],
    );
    const lookups = lookupsUsedBy(feedingRecipes, this.collection).map(({ name }) => name);
    const decides = (change: CollectionChange) => {
      if (change.type === 'follow-field') return true;
      if (change.type === 'set-lookup') return lookups.includes(change.lookup.name);
      if (change.type === 'set-recipe') return !feeding || recipes.has(change.recipeId);
      if (change.type === 'edit-import')
        return feeds(change.importId) || this.#former.get(change.importId)?.has(source) === true;
      return change.type === 'set-mark' && feeds(change.mark.importId);
    };
    const bears = (change: CollectionChange) =>
      change.type === 'accept-level' || change.type === 'retire-source'
        ? storable(change.source) === source
        : change.type === 'rename-collection' || decides(change) || importsIn(change).some(feeds);
    return {
      entries: this.#entries.filter(({ changes }) => changes.some(bears)).map(({ id }) => id),
      removed: this.#removed,
      decidedAt: this.#entries.reduce(
        (last, { at, changes }) => (changes.some(decides) ? Math.max(last, at) : last),
        0,
      ),
    };
  }

  /**
   * Whether this copy has every entry that a source's stored rows came from, and no file that was removed from them.
   */
  knows({ source, entries, removed }: StoredInputs): boolean {
    const isStale = (removal: string) => {
      const [importId = '', entry = ''] = removal.split('/');
      return this.#feeding.get(source)?.has(importId) && !this.#known.has(entry);
    };
    return entries.every((id) => this.#known.has(id)) && !removed.some(isStale);
  }

  verdictOn(own: SourceInputs, stored: StoredInputs | undefined): Verdict {
    if (!stored || this.knows(stored)) return { mode: 'replace', corrects: true, adds: true };
    const theirs = new Set([...stored.entries, ...stored.removed.map((removal) => removal.split('/')[1])]);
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
