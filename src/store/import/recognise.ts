import { isOfFetcher } from '../../core/fetching/recipe.ts';
import { stemOf } from '../../core/file-names.ts';
import { itemIdOf } from '../../core/hashing.ts';
import type { Import } from '../../core/journal/entries.ts';
import type { Collection, StoredRecipe } from '../../core/journal/state.ts';
import { knownFileOf } from '../../core/judge/known-files.ts';
import { fitOf } from '../../core/propose/fit.ts';
import type { Sample } from '../../core/recipe/proposal.ts';
import { spellingOf } from '../../core/recipe/spelling.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { listSources } from '../tables/sources.ts';
import { readingsOf } from './samples.ts';

interface Deps {
  collectionDatabases: CollectionDatabases;
}

const PROBED_KEYS = 100;
/** A file that names no source is looked for in those of this many of the latest files. */
const SOURCES_PROBED = 20;

/** How a file relates to the stored recipe that suits it best. */
export interface Match {
  stored: StoredRecipe;
  /** The recipe's imports, oldest first. */
  imports: Import[];
  readBefore: boolean;
  /** A source that most of the records name, and that the recipe has not met. */
  newSource: string | null;
  /** The records name no source, and most of their keys are new. */
  unseenKeys: boolean;
  /** Its numbers and dates are spelt as the recipe expects. */
  spellsAlike: boolean;
}

export function recognise(
  deps: Deps,
  collection: Collection,
  head: Sample,
  { sha256, table }: Partial<Pick<Import, 'sha256' | 'table'>>,
): Match | undefined {
  const candidates = [...collection.recipes.values()].flatMap((stored) => {
    if (isOfFetcher(stored.recipe)) return [];
    const imports = [...collection.imports.values()].filter(({ recipeId }) => recipeId === stored.id);
    const readBefore = imports.some((earlier) => earlier.sha256 === sha256 && earlier.table === table);
    const fit = fitOf(stored.recipe, imports.at(-1)?.paths ?? [], head);
    if (fit === 0 && !readBefore) return [];
    const match = { ...matchOf(deps, collection, stored, imports, head), readBefore };
    const sameName = imports.some(({ name }) => stemOf(name) === stemOf(head.file.name));
    const evidence = [
      readBefore,
      match.spellsAlike,
      !match.newSource,
      !match.unseenKeys,
      fit === 1,
      sameName,
    ];
    return [{ match, score: evidence.reduce((score, holds) => score * 2 + Number(holds), 0) * 2 + fit }];
  });
  return candidates.sort((a, b) => b.score - a.score)[0]?.match;
}

function matchOf(
  deps: Deps,
  collection: Collection,
  stored: StoredRecipe,
  imports: Import[],
  head: Sample,
): Omit<Match, 'readBefore'> {
  const match = {
    stored,
    imports,
    newSource: null,
    unseenKeys: false,
    spellsAlike: spellingOf(stored.recipe, head) === 'alike',
  };
  const tables = deps.collectionDatabases.get(collection.id);
  if (!tables || imports.length === 0) return match;

  const { source } = stored.recipe;
  const step = Math.ceil(head.records.length / PROBED_KEYS);
  const probes = readingsOf(stored.recipe, {
    // An empty fallback shows which records name their own source.
    file: { ...head.file, fallbackSource: '' },
    records: head.records.filter((_, index) => index % step === 0),
  });
  const own = [...new Set(imports.slice(-SOURCES_PROBED).map((earlier) => knownFileOf(earlier).source))];
  const isMost = (some: unknown[]) => some.length > probes.length / 2;
  const isSeen = (name: string, key: string) =>
    (name ? [name] : own).some((one) => tables.items.withId(itemIdOf(one, key)));
  const unseen = probes.filter((probe) => !isSeen(probe.source, probe.key));

  if ((source && 'constant' in source) || isMost(probes.filter((probe) => probe.source === ''))) {
    return { ...match, unseenKeys: isMost(unseen) };
  }
  // An import remembers only the sources of its first records, but a sole recipe has met all that there are.
  const met = new Set(
    collection.recipes.size === 1
      ? listSources(tables).map(({ name }) => name)
      : imports.flatMap(({ sources }) => sources),
  );
  for (const { source: set, sources } of imports) if (set) for (const name of sources) met.add(name);
  const strangers = probes.filter((probe) => probe.source !== '' && !met.has(probe.source));
  return { ...match, newSource: isMost(strangers) ? (strangers[0]?.source ?? null) : null };
}
