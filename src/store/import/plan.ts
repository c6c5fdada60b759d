import { stemOf, unusedName } from '../../core/file-names.ts';
import { type Arrival, contextOf, type Delivery, type ImportPlan } from '../../core/intake.ts';
import type { Collection } from '../../core/journal/state.ts';
import { adaptRecipe, localiseRecipe } from '../../core/propose/fit.ts';
import { openSpellings } from '../../core/propose/notation.ts';
import { proposeRecipe } from '../../core/propose/propose.ts';
import { columnsOf } from '../../core/recipe/columns.ts';
import type { Caution } from '../../core/recipe/proposal.ts';
import { DEFAULT_SOURCE } from '../../core/recipe/reading.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { Databases } from '../platform/databases.ts';
import type { Job } from '../platform/jobs.ts';
import type { CollectionDatabases } from '../tables/collection-databases.ts';
import { fallbackSourceOf } from './fallback-source.ts';
import { type FileGroup, groupFiles } from './group-files.ts';
import type { Match } from './recognise.ts';
import { dropped, headOf, readingsOf, samplesOf } from './samples.ts';
import { settleSpellings } from './settle-spellings.ts';
import type { Drop } from './survey.ts';

interface Deps {
  databases: Databases;
  rawLog: RawLog;
  collectionDatabases: CollectionDatabases;
}

const SHAPES_PROPOSED_FROM = 8;

/** Works out which recipe each file needs, and whether the user should see it first. It changes nothing. */
export async function planImport(
  deps: Deps,
  collection: Collection,
  drop: Drop,
  job: Job,
): Promise<ImportPlan> {
  const { groups, ...others } = await groupFiles(deps, collection, drop, job);
  const planner = new Planner(deps, collection, job);
  const byRecipe = new Map<string, Delivery>();
  for (const group of groups) {
    const planned = await planner.plan(group);
    const { arrivals = [], cautions = [] } = byRecipe.get(planned.recipeId) ?? {};
    byRecipe.set(planned.recipeId, {
      ...planned,
      arrivals: [...arrivals, ...planned.arrivals],
      cautions: [...cautions, ...planned.cautions],
    });
  }
  const deliveries = [...byRecipe.values()];

  // A scraper that names no source joins one that comes in the same drop, as it would one that came before.
  const [named] =
    collection.imports.size === 0 ? deliveries.flatMap((delivery) => sourceNamedBy(delivery) ?? []) : [];
  for (const arrival of deliveries.flatMap(({ arrivals }) => arrivals)) {
    arrival.fallbackSource = named ?? arrival.fallbackSource;
    arrival.sha256 = await deps.rawLog.digest(arrival.file);
  }
  return { deliveries, ...others };
}

type Choice = Omit<Delivery, 'arrivals'> & { isRoutine?: boolean };

class Planner {
  /** The collection's recipes as planned so far, by id. Each group builds on what the ones before it changed. */
  readonly recipes: Map<string, Recipe>;

  constructor(
    private readonly deps: Deps,
    private readonly collection: Collection,
    private readonly job: Job,
  ) {
    this.recipes = new Map([...collection.recipes].map(([id, { recipe }]) => [id, recipe]));
  }

  async plan(group: FileGroup): Promise<Delivery> {
    const { match, arrivals } = group;
    let choice: Choice;
    if (!match) choice = await this.#newScraper(group);
    else if (match.newSource || !match.spellsAlike) choice = await this.#otherSite(group, match);
    else choice = await this.#knownScraper(group, match);

    const { isRoutine = false, ...delivery } = choice;
    if (!isRoutine) {
      const settled = await settleSpellings(choice.recipe, this.#readables(arrivals), this.job);
      Object.assign(delivery, {
        recipe: settled.recipe,
        cautions: [...choice.cautions, ...settled.cautions],
      });
    }
    this.recipes.set(delivery.recipeId, delivery.recipe);
    // A workbook or database that comes again may be here for another of its tables.
    for (const arrival of arrivals)
      arrival.isRoutine = isRoutine && !(match?.readBefore && arrival.tables.length > 1);
    return { ...delivery, arrivals };
  }

  async #newScraper({ arrivals, shapes }: FileGroup): Promise<Choice> {
    const samples = await samplesOf(this.#readables(arrivals));
    for (const readable of this.#readables([...shapes.values()].slice(1, SHAPES_PROPOSED_FROM))) {
      if (!samples.some(({ file }) => file.name === readable.context.name))
        samples.push(await headOf(readable));
    }
    const name = this.#freeName(stemOf(arrivals[0]?.file.name ?? ''));
    const recipe = proposeRecipe(samples, { name, columns: this.#columns() });

    const named = sourceNamedBy({ recipe, arrivals });
    const hasUnnamed =
      [...this.collection.imports.values()].some(({ fetcherId }) => !fetcherId) &&
      fallbackSourceOf(this.deps, this.collection) === DEFAULT_SOURCE;
    const message = `These files are from ${named}, and the earlier ones name no shop. If those are from ${named} too, give their recipe that source, and the items will merge.`;
    return {
      recipe,
      recipeId: crypto.randomUUID(),
      cautions: named && hasUnnamed ? [otherShop(message)] : [],
    };
  }

  async #otherSite(group: FileGroup, match: Match): Promise<Choice> {
    const { newSource, stored: known } = match;
    const adapted = await this.#adapted(group, match);
    const recipe = localiseRecipe(adapted.recipe, await samplesOf(this.#readables(group.arrivals)));
    const { name } = known.recipe;
    const difference = newSource
      ? `come from ${newSource}. Check the currency`
      : 'spell numbers or dates another way';
    const cautions = [
      otherShop(`These files look like those of "${name}", but ${difference}.`),
      ...adapted.cautions,
    ];
    if (recipe === adapted.recipe) return { recipe, recipeId: known.id, cautions };
    return {
      recipe: { ...recipe, name: this.#freeName(newSource ?? name) },
      recipeId: crypto.randomUUID(),
      cautions,
    };
  }

  async #knownScraper(group: FileGroup, match: Match): Promise<Choice> {
    const { recipe, cautions, heads } = await this.#adapted(group, match);
    const isRoutine = cautions.length === 0 && openSpellings(recipe, heads).length === 0;
    return { recipe, recipeId: match.stored.id, cautions, isRoutine };
  }

  /** Takes the recipe through each new shape in turn, as if the files had come one by one. */
  async #adapted({ shapes }: FileGroup, { stored: known, imports }: Match) {
    const knownShapes = new Set(imports.map(({ paths }) => JSON.stringify(paths)));
    const arrivals = [...shapes].flatMap(([shape, arrival], index) =>
      index === 0 || !knownShapes.has(shape) ? [arrival] : [],
    );
    let recipe = this.recipes.get(known.id) ?? known.recipe;
    let lastPaths = imports.at(-1)?.paths ?? [];
    const cautions = new Map<string, Caution>();
    const heads = [];
    for (const arrival of arrivals) {
      const head = await headOf(dropped(this.deps, arrival));
      const isKnown = knownShapes.has(JSON.stringify(arrival.paths));
      const adapted = adaptRecipe(recipe, isKnown ? arrival.paths : lastPaths, [head], this.#columns());
      for (const caution of adapted.cautions) cautions.set(caution.message, caution);
      [recipe, lastPaths] = [adapted.recipe, arrival.paths];
      if (heads.length < SHAPES_PROPOSED_FROM) heads.push(head);
    }
    return { recipe, cautions: [...cautions.values()], heads };
  }

  #readables(arrivals: Arrival[]) {
    return arrivals.map((arrival) => dropped(this.deps, arrival));
  }

  #columns() {
    return columnsOf([...this.recipes.values()]);
  }

  #freeName(wanted: string): string {
    return unusedName(
      wanted || 'scraper',
      [...this.recipes.values()].map(({ name }) => name),
    );
  }
}

const otherShop = (message: string): Caution => ({ kind: 'other-shop', message, examples: [] });

function sourceNamedBy({
  recipe,
  arrivals: [first],
}: Pick<Delivery, 'recipe' | 'arrivals'>): string | undefined {
  const readings = first
    ? readingsOf(recipe, {
        file: { ...contextOf(first), fallbackSource: '' },
        records: first.sample.slice(0, 20),
      })
    : [];
  return readings.find(({ source }) => source !== '')?.source;
}
