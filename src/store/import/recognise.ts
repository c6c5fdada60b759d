import { isOfFetcher } from '../../core/fetching/recipe.ts';
import { stemOf } from '../../core/file-names.ts';
import { isOfSavedPages } from '../../core/formats/html/record-keys.ts';
import { itemIdOf } from '../../core/hashing.ts';
import type { Collection, StoredRecipe } from '../../core/journal/collection.ts';
import type { Import } from '../../core/journal/entries.ts';
import { knownFileOf } from '../../core/judge/known-files.ts';
import { fitOf } from '../../core/propose/fit.ts';
import type { Sample } from '../../core/recipe/proposal.ts';
import type { Reading } from '../../core/recipe/reading.ts';
import { spellingOf } from '../../core/recipe/spelling.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { listSources } from '../tables/sources.ts';
import type { Tables } from '../tables/tables.ts';
import { readingsOf } from './samples.ts';

interface Deps {
  collectionDatabases: CollectionDatabases;
}

const PROBED_KEYS = 100;
/** A file that names no source is compared with the sources of this many of the latest files. */
const SOURCES_PROBED = 20;

/** How a file relates to the stored recipe that suits it best. */
export interface Match {
  stored: StoredRecipe;
  /** The recipe's imports, oldest first. */
  imports: Import[];
  readBefore: boolean;
  /** A source that most of the records name, and that is new to the recipe. */
  newSource: string | null;
  /** The records name no source, and most of their keys are new. */
  unseenKeys: boolean;
  /** Its numbers and dates are spelt as the recipe expects. */
  spellsAlike: boolean;
}

/** What a recipe has read so far. */
interface Known {
  stored: StoredRecipe;
  imports: Import[];
  contents: Set<string>;
  stems: Set<string>;
  /** The sources of its latest files. */
  ownSources: string[];
  metSources: Set<string>;
}

type Content = Partial<Pick<Import, 'sha256' | 'table'>>;

const contentKey = ({ sha256, table }: Content) => `${sha256} ${table}`;

/** Finds the stored recipe that suits each file of a drop. */
export class Recogniser {
  readonly #tables: Tables | undefined;
  readonly #known: Known[];

  constructor({ collectionDatabases }: Deps, collection: Collection) {
    this.#tables = collectionDatabases.get(collection.id);
    this.#known = [...collection.recipes.values()]
      .filter(({ recipe }) => !isOfFetcher(recipe) && !isOfSavedPages(recipe))
      .map((stored) => knownOf(stored, collection, this.#tables));
  }

  matchOfRepeat({ recipeId }: Import): Match | undefined {
    const known = this.#known.find(({ stored }) => stored.id === recipeId);
    return known && { ...usualMatch(known), readBefore: true };
  }

  recognise(head: Sample, content: Content): Match | undefined {
    const candidates = this.#known.flatMap((known) => {
      const readBefore = known.contents.has(contentKey(content));
      const fit = fitOf(known.stored.recipe, known.imports.at(-1)?.paths ?? [], head);
      if (fit === 0 && !readBefore) return [];
      const spellsAlike = spellingOf(known.stored.recipe, head) === 'alike';
      const match = { ...usualMatch(known), ...this.#probe(known, head), spellsAlike, readBefore };
      const sameName = known.stems.has(stemOf(head.file.name));
      const evidence = [readBefore, spellsAlike, !match.newSource, !match.unseenKeys, fit === 1, sameName];
      return [{ match, score: evidence.reduce((score, holds) => score * 2 + Number(holds), 0) * 2 + fit }];
    });
    return candidates.sort((a, b) => b.score - a.score)[0]?.match;
  }

  #probe({ stored: { recipe }, imports, ownSources, metSources }: Known, head: Sample): Partial<Match> {
    const tables = this.#tables;
    if (!tables || imports.length === 0) return {};
    const step = Math.ceil(head.records.length / PROBED_KEYS);
    const probes = readingsOf(recipe, {
      // An empty fallback shows which records name their own source.
      file: { ...head.file, fallbackSource: '' },
      records: head.records.filter((_, index) => index % step === 0),
    });
    const isMost = (some: unknown[]) => some.length > probes.length / 2;
    if (
      (recipe.source && 'constant' in recipe.source) ||
      isMost(probes.filter(({ source }) => source === ''))
    ) {
      const isSeen = ({ source, key }: Reading) =>
        (source ? [source] : ownSources).some((one) => tables.items.withId(itemIdOf(one, key)));
      return { unseenKeys: isMost(probes.filter((probe) => !isSeen(probe))) };
    }
    const strangers = probes.filter(({ source }) => source !== '' && !metSources.has(source));
    return { newSource: isMost(strangers) ? (strangers[0]?.source ?? null) : null };
  }
}

const usualMatch = ({ stored, imports }: Known) => ({
  stored,
  imports,
  newSource: null,
  unseenKeys: false,
  spellsAlike: true,
});

function knownOf(stored: StoredRecipe, collection: Collection, tables: Tables | undefined): Known {
  const imports = [...collection.imports.values()].filter(({ recipeId }) => recipeId === stored.id);
  // An import records only the sources of its first records, but a collection's only recipe has read every source.
  const isSole = tables && collection.recipes.size === 1;
  const metSources = new Set([
    ...(isSole ? listSources(tables).map(({ name }) => name) : []),
    ...imports.flatMap(({ source, sources }) => (source || !isSole ? sources : [])),
  ]);
  return {
    stored,
    imports,
    contents: new Set(imports.map(contentKey)),
    stems: new Set(imports.map(({ name }) => stemOf(name))),
    ownSources: [...new Set(imports.slice(-SOURCES_PROBED).map((earlier) => knownFileOf(earlier).source))],
    metSources,
  };
}
