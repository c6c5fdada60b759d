import { DEFAULT_RULE, type StoredRule } from '../alerts/rule.ts';
import type { Basket } from '../comparison/basket.ts';
import type { Fetcher } from '../fetching/fetcher.ts';
import type { SavedView } from '../items/filter.ts';
import type { StoredLookup } from '../lookups/schema.ts';
import type { Objection, Verdict } from '../matching/decisions.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { Arrangement } from '../report/arrangement.ts';
import type { SiteRule, SiteRules } from '../web/site-rules/rule.ts';
import type { Import, SavedQuery, UrlList } from './entries.ts';
import type { StoredMark } from './marks.ts';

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
  /** Those of the list's URLs that no longer count. */
  unlisted?: Record<string, true>;
  /** When its kind of schedule was chosen. */
  since: number;
}

export const listedCountOf = ({ list, unlisted = {} }: Pick<StoredFetcher, 'list' | 'unlisted'>) =>
  Math.max((list?.count ?? 0) - Object.keys(unlisted).length, 0);

export interface StoredImport extends Import {
  importedAt: number;
  /** Set once the import's source has been edited: the old source if the edit renamed it entirely, or else null. */
  renames?: string | null;
}

export interface Collection {
  id: string;
  /** Its own id, and those of the collections that have become one with it. */
  members: readonly string[];
  name: string;
  recipes: Map<string, StoredRecipe>;
  /** The ids of deleted recipes. One stays among the recipes while a file or a fetcher uses it. */
  deletedRecipes: Set<string>;
  imports: Map<string, StoredImport>;
  /** The user's own tables, by name. */
  lookups: Map<string, StoredLookup>;
  /** The names of deleted tables. One stays among the tables while a formula uses it. */
  deletedLookups: Set<string>;
  marks: Map<string, StoredMark>;
  queries: Map<string, SavedQuery>;
  views: Map<string, SavedView>;
  /** The field to follow, if the user has chosen one, or null for none. */
  followed?: string | null;
  fetchers: Map<string, StoredFetcher>;
  siteRules: SiteRules;
  /** Every rule that a site has had, by `versionOf`. */
  siteRuleVersions: Map<number | undefined, SiteRule>;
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
  /** By `pairKey`. */
  verdicts: Map<string, Verdict>;
  /** By `pairKey`, what keeps the pair from being linked. The strictest is its verdict. */
  objections: Map<string, readonly Objection[]>;
  /** A checksum of the changes that led to `links` and `verdicts`, for cache keys. */
  matchesKey: number;
  /** The source that is the user's own shop. */
  ownSource?: string;
  baskets: Map<string, Basket>;
  arrangement?: Arrangement;
  rules: Map<string, StoredRule>;
  /** The ids of the batches of files, in order of import. */
  batches: Set<string>;
  /** The batches whose alerts have been read. */
  readBatches: Set<string>;
  /** The batches whose alerts have been sent to a webhook. */
  sentBatches: Set<string>;
  /** By the id of a recipe, an import or a rule, those that another device made of the same thing, and that it stands for. */
  duplicates: ReadonlyMap<string, string[]>;
}

export function emptyCollection(id: string, name: string, members = [id]): Collection {
  return {
    id,
    members,
    name,
    recipes: new Map(),
    deletedRecipes: new Set(),
    imports: new Map(),
    lookups: new Map(),
    deletedLookups: new Set(),
    marks: new Map(),
    queries: new Map(),
    views: new Map(),
    fetchers: new Map(),
    siteRules: new Map(),
    siteRuleVersions: new Map(),
    dueLists: [],
    levels: new Map(),
    retired: new Map(),
    links: [],
    verdicts: new Map(),
    objections: new Map(),
    matchesKey: 0,
    baskets: new Map(),
    rules: new Map([[DEFAULT_RULE.id, { ...DEFAULT_RULE, afterBatches: 0 }]]),
    batches: new Set(),
    readBatches: new Set(),
    sentBatches: new Set(),
    duplicates: new Map(),
  };
}

/** A shallow copy is enough: changes replace the values in these maps and sets, and never mutate them. */
export const copyOf = (collection: Collection): Collection => ({
  ...collection,
  recipes: new Map(collection.recipes),
  deletedRecipes: new Set(collection.deletedRecipes),
  imports: new Map(collection.imports),
  lookups: new Map(collection.lookups),
  deletedLookups: new Set(collection.deletedLookups),
  marks: new Map(collection.marks),
  queries: new Map(collection.queries),
  views: new Map(collection.views),
  fetchers: new Map(collection.fetchers),
  siteRuleVersions: new Map(collection.siteRuleVersions),
  levels: new Map(collection.levels),
  retired: new Map(collection.retired),
  verdicts: new Map(collection.verdicts),
  objections: new Map(collection.objections),
  baskets: new Map(collection.baskets),
  rules: new Map(collection.rules),
  batches: new Set(collection.batches),
  readBatches: new Set(collection.readBatches),
  sentBatches: new Set(collection.sentBatches),
});
