import { DEFAULT_RULE, type StoredRule } from '../alerts/rule.ts';
import type { Fetcher } from '../fetching/fetcher.ts';
import { unusedName } from '../file-names.ts';
import { columnsOf } from '../recipe/columns.ts';
import { withFieldRenamed } from '../recipe/edit.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { CollectionChange, EntryId, Import, JournalEntry, SavedQuery, UrlList } from './entries.ts';
import { applyToLarder, emptyLarder, type LarderWide } from './larder-wide.ts';
import { addMark, type StoredMark } from './marks.ts';
import { batchOf, grow, withEdit } from './parts.ts';

export interface StoredRecipe {
  id: string;
  recipe: Recipe;
  savedAt: number;
  /** Newest first. */
  earlier: { recipe: Recipe; savedAt: number }[];
}

export interface StoredFetcher {
  id: string;
  /** The recipe of its present rules. Its earlier logs keep theirs. */
  recipeId: string;
  fetcher: Fetcher;
  list?: UrlList;
  /** When its kind of schedule was chosen. */
  since: number;
}

export interface StoredImport extends Import {
  importedAt: number;
  /** Set once the import's source has been edited: the old source if the edit renamed it entirely, or else null. */
  renames?: string | null;
}

export interface Collection {
  id: string;
  name: string;
  recipes: Map<string, StoredRecipe>;
  /** The ids of deleted recipes. One stays among the recipes while a file or a fetcher uses it. */
  deletedRecipes: Set<string>;
  imports: Map<string, StoredImport>;
  marks: Map<string, StoredMark>;
  queries: Map<string, SavedQuery>;
  fetchers: Map<string, StoredFetcher>;
  /** The due pages that were listed for another scraper, in order. */
  dueLists: readonly { at: number; list?: UrlList }[];
  /** The reporting currency, if the user has chosen one. */
  currency?: string;
  /** By source, the days that the user has accepted as a new level. */
  levels: Map<string, Set<number>>;
  /** By source, the day after which the user expects no more scrapes. */
  retired: Map<string, number>;
  /** The ids of items that the user says are the same thing. No item is in two sets. */
  links: Set<string>[];
  rules: Map<string, StoredRule>;
  /** The ids of the batches of files, in order of import. */
  batches: Set<string>;
  /** The batches whose alerts have been read. */
  readBatches: Set<string>;
  /** The batches whose alerts have been sent to a webhook. */
  sentBatches: Set<string>;
}

export interface LarderState extends LarderWide {
  collections: ReadonlyMap<string, Collection>;
  /** The collections before what different devices did to them is reconciled. Later entries build on these. */
  recorded: ReadonlyMap<string, Collection>;
}

const entryKey = ({ clock, device }: EntryId) => `${clock}:${device}`;

/**
 * The entries of `others` that `known` lacks, each once. Their time tells apart entries from a copied browser profile.
 */
export function entriesBeyond(
  known: readonly JournalEntry[],
  others: readonly JournalEntry[],
): JournalEntry[] {
  const keyOf = (entry: JournalEntry) => `${entryKey(entry)}:${entry.at}`;
  const seen = new Set(known.map(keyOf));
  return others.filter((entry) => !seen.has(keyOf(entry)) && seen.add(keyOf(entry)));
}

/** The entries that have not been withdrawn, in the order in which they apply. */
export function entriesInForce(
  entries: readonly JournalEntry[],
  alsoWithdrawn: readonly EntryId[] = [],
): JournalEntry[] {
  const withdrawn = new Set(
    [...entries.flatMap((entry) => entry.withdraws ?? []), ...alsoWithdrawn].map(entryKey),
  );
  return entries
    .filter((entry) => !withdrawn.has(entryKey(entry)))
    .sort(
      (a, b) => a.clock - b.clock || (a.device === b.device ? a.at - b.at : a.device < b.device ? -1 : 1),
    );
}

/** What a set of journal entries adds up to, whatever order the entries were gathered in. */
export function stateOf(entries: readonly JournalEntry[], alsoWithdrawn?: readonly EntryId[]): LarderState {
  const empty = { ...emptyLarder(), collections: new Map(), recorded: new Map() };
  return stateAfter(empty, entriesInForce(entries, alsoWithdrawn));
}

/** For entries that count after all of those in `before`, and withdraw none of them. `before` stays as it is. */
export function stateAfter(before: LarderState, entries: readonly JournalEntry[]): LarderState {
  const recorded = new Map(before.recorded);
  const larder = { rateFiles: new Map(before.rateFiles), typedRates: new Map(before.typedRates) };
  for (const { changes, at } of entries) {
    for (const change of changes) {
      if (!('collectionId' in change)) {
        applyToLarder(larder, change);
        continue;
      }
      const shared = before.recorded.get(change.collectionId);
      if (shared && recorded.get(shared.id) === shared) recorded.set(shared.id, copyOf(shared));
      apply(recorded, change, at);
    }
  }
  const collections = [...recorded.values()].map((one) => {
    const unchanged = one === before.recorded.get(one.id) && before.collections.get(one.id);
    return { ...(unchanged || reconciled(one)), name: one.name };
  });
  // Two devices can choose the same name without knowing of each other.
  makeNamesUnique(collections);
  return { ...larder, recorded, collections: new Map(collections.map((one) => [one.id, one])) };
}

/** A shallow copy is enough: changes replace the values in these maps and sets, and never mutate them. */
const copyOf = (collection: Collection): Collection => ({
  ...collection,
  recipes: new Map(collection.recipes),
  deletedRecipes: new Set(collection.deletedRecipes),
  imports: new Map(collection.imports),
  marks: new Map(collection.marks),
  queries: new Map(collection.queries),
  fetchers: new Map(collection.fetchers),
  levels: new Map(collection.levels),
  retired: new Map(collection.retired),
  rules: new Map(collection.rules),
  batches: new Set(collection.batches),
  readBatches: new Set(collection.readBatches),
  sentBatches: new Set(collection.sentBatches),
});

function reconciled(recorded: Collection): Collection {
  const collection = {
    ...recorded,
    recipes: new Map(recorded.recipes),
    imports: withRenamedSources(recorded),
  };
  dropDeletedRecipes(collection);
  const earlier: Recipe[] = [];
  for (const stored of collection.recipes.values()) {
    const recipe = { ...fittingWith(earlier, stored.recipe) };
    collection.recipes.set(stored.id, { ...stored, recipe });
    earlier.push(recipe);
  }
  makeNamesUnique(earlier);
  return collection;
}

/**
 * Keeps a deleted recipe that is still in use: another device may have added a file for it, unaware of the deletion.
 */
function dropDeletedRecipes({ recipes, deletedRecipes, imports, fetchers }: Collection): void {
  if (deletedRecipes.size === 0) return;
  const used = new Set([...fetchers.values(), ...imports.values()].map(({ recipeId }) => recipeId));
  for (const id of deletedRecipes) if (!used.has(id)) recipes.delete(id);
}

/** Another device may have added files under a source's old name without knowing of the new one. */
function withRenamedSources({ imports }: Collection): Collection['imports'] {
  const newNames = new Map<string, string | undefined>();
  for (const { recipeId, renames, source } of imports.values())
    if (renames) newNames.set(`${recipeId} ${renames}`, source);
  if (newNames.size === 0) return imports;
  const renamed = (file: StoredImport) => {
    const [own, another] = file.sources;
    if (file.renames !== undefined || another) return file;
    return { ...file, source: file.source ?? newNames.get(`${file.recipeId} ${own}`) };
  };
  return new Map([...imports].map(([id, file]) => [id, renamed(file)]));
}

/** The recipe, with those fields renamed that clash with another recipe's. */
function fittingWith(others: Recipe[], recipe: Recipe): Recipe {
  if (others.length === 0 || fitTogether([...others, recipe])) return recipe;
  const taken = [...others, recipe].flatMap(({ fields }) => Object.keys(fields));
  return Object.entries(recipe.fields)
    .filter(([name, field]) => !fitTogether([...others, { ...recipe, fields: { [name]: field } }]))
    .reduce((renamed, [name]) => withFieldRenamed(renamed, name, unusedName(name, taken)), recipe);
}

function fitTogether(recipes: Recipe[]): boolean {
  try {
    columnsOf(recipes);
    return true;
  } catch {
    return false;
  }
}

function makeNamesUnique(named: { name: string }[]): void {
  const taken: string[] = [];
  for (const one of named) {
    one.name = unusedName(one.name, taken);
    taken.push(one.name);
  }
}

function apply(collections: Map<string, Collection>, change: CollectionChange, at: number): void {
  const id = change.collectionId;
  const collection = collections.get(id);
  if (!collection) {
    if (change.type === 'create-collection') collections.set(id, emptyCollection(id, change.name));
    return;
  }
  switch (change.type) {
    case 'rename-collection':
      collection.name = change.name;
      break;
    case 'delete-collection':
      collections.delete(id);
      break;
    case 'set-recipe': {
      const old = collection.recipes.get(change.recipeId);
      const earlier = old ? [{ recipe: old.recipe, savedAt: old.savedAt }, ...old.earlier] : [];
      collection.recipes.set(change.recipeId, {
        id: change.recipeId,
        recipe: { ...change.recipe },
        savedAt: at,
        earlier,
      });
      collection.deletedRecipes.delete(change.recipeId);
      break;
    }
    case 'delete-recipe':
      collection.deletedRecipes.add(change.recipeId);
      break;
    case 'add-import':
      // If two devices import the same file, the first import fixes its time.
      if (!collection.imports.has(change.import.id)) {
        collection.imports.set(change.import.id, { ...change.import, tails: [], importedAt: at });
        collection.batches.add(batchOf(change.import));
        collection.imports.delete(change.import.replaces ?? '');
      }
      break;
    case 'edit-import': {
      const edited = collection.imports.get(change.importId);
      if (!edited) break;
      const renames = change.edit.source === undefined ? edited.renames : (change.edit.renames ?? null);
      const tails = edited.tails.map((tail) =>
        change.edit.shifts === null ? withEdit(tail, { shifts: null }) : tail,
      );
      collection.imports.set(edited.id, { ...withEdit(edited, change.edit), tails, renames });
      break;
    }
    case 'grow-import': {
      grow(collection.imports, change.importId, change.tail);
      const grown = collection.imports.get(change.importId);
      if (grown) collection.imports.set(grown.id, { ...grown, importedAt: at });
      collection.batches.add(batchOf(change.tail));
      break;
    }
    case 'shorten-import': {
      const log = collection.imports.get(change.importId);
      if (log) collection.imports.set(log.id, { ...log, tails: log.tails.slice(0, change.tails) });
      break;
    }
    case 'remove-import':
      collection.imports.delete(change.importId);
      break;
    case 'set-mark': {
      const recipeId = collection.imports.get(change.mark.importId)?.recipeId ?? '';
      addMark(collection.marks, change.mark, collection.recipes.get(recipeId)?.recipe);
      break;
    }
    case 'save-query':
      collection.queries.set(change.query.id, change.query);
      break;
    case 'delete-query':
      collection.queries.delete(change.queryId);
      break;
    case 'set-fetcher': {
      const { fetcherId, recipeId = fetcherId, fetcher, list } = change;
      const old = collection.fetchers.get(fetcherId);
      const since = old?.fetcher.schedule.mode === fetcher.schedule.mode ? old.since : at;
      collection.fetchers.set(fetcherId, { id: fetcherId, recipeId, fetcher, list, since });
      break;
    }
    case 'delete-fetcher':
      collection.fetchers.delete(change.fetcherId);
      break;
    case 'list-due':
      collection.dueLists = [...collection.dueLists, { at, list: change.list }];
      break;
    case 'set-currency':
      collection.currency = change.currency;
      break;
    case 'accept-level': {
      const days = new Set(collection.levels.get(change.source));
      if (change.accepted) days.add(change.day);
      else days.delete(change.day);
      collection.levels.set(change.source, days);
      break;
    }
    case 'retire-source':
      if (change.day === null) collection.retired.delete(change.source);
      else collection.retired.set(change.source, change.day);
      break;
    case 'link-items':
      collection.links = linked(collection.links, change.itemIds);
      break;
    case 'unlink-item':
      collection.links = collection.links.map(
        (link) => new Set([...link].filter((id) => id !== change.itemId)),
      );
      break;
    case 'save-rule':
      collection.rules.set(change.rule.id, { ...change.rule, afterBatches: collection.batches.size });
      break;
    case 'delete-rule':
      collection.rules.delete(change.ruleId);
      break;
    case 'send-alerts':
      for (const batch of change.batches) collection.sentBatches.add(batch);
      break;
    case 'read-alerts':
      for (const batch of change.batches) collection.readBatches.add(batch);
      break;
  }
}

function linked(links: Set<string>[], itemIds: string[]): Set<string>[] {
  const joined = links.filter((link) => itemIds.some((id) => link.has(id)));
  const whole = new Set([...itemIds, ...joined.flatMap((link) => [...link])]);
  return [...links.filter((link) => !joined.includes(link)), whole];
}

export function emptyCollection(id: string, name: string): Collection {
  return {
    id,
    name,
    recipes: new Map(),
    deletedRecipes: new Set(),
    imports: new Map(),
    marks: new Map(),
    queries: new Map(),
    fetchers: new Map(),
    dueLists: [],
    levels: new Map(),
    retired: new Map(),
    links: [],
    rules: new Map([[DEFAULT_RULE.id, { ...DEFAULT_RULE, afterBatches: 0 }]]),
    batches: new Set(),
    readBatches: new Set(),
    sentBatches: new Set(),
  };
}
