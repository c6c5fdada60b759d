import { stemOf, unusedName } from '../../core/file-names.ts';
import { isOfSavedPages } from '../../core/formats/html/record-keys.ts';
import { contextOf, type FileSet, type ImportPlan, type IncomingFile } from '../../core/intake.ts';
import type { Collection } from '../../core/journal/collection.ts';
import { adaptRecipe, localiseRecipe } from '../../core/propose/fit.ts';
import { openSpellings } from '../../core/propose/notation.ts';
import { proposeRecipe } from '../../core/propose/propose.ts';
import { savedPagesRecipe } from '../../core/propose/saved-pages.ts';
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
import { joinIncomingPages } from './join-pages.ts';
import type { Match } from './recognise.ts';
import { dropped, headOf, readingsOf, samplesOf, untilDamaged } from './samples.ts';
import { settleSpellings } from './settle-spellings.ts';
import type { Drop } from './survey.ts';
import { withoutUnreadable } from './unreadable-files.ts';

interface Deps {
  databases: Databases;
  rawLog: RawLog;
  collectionDatabases: CollectionDatabases;
}

const SHAPES_PROPOSED_FROM = 8;

/** Works out which recipe each file needs, and whether the user should see it first. It changes nothing. */
export function planImport(deps: Deps, collection: Collection, drop: Drop, job: Job): Promise<ImportPlan> {
  return withoutUnreadable(drop.files, (files) => planFiles(deps, collection, { ...drop, files }, job));
}

async function planFiles(deps: Deps, collection: Collection, drop: Drop, job: Job): Promise<ImportPlan> {
  const { groups, pages, ...others } = await groupFiles(deps, collection, drop, job);
  const planner = new Planner(deps, collection, job);
  const byRecipe = new Map<string, FileSet>();
  for (const group of groups) {
    const planned = await planner.plan(group);
    const { incomingFiles = [], cautions = [] } = byRecipe.get(planned.recipeId) ?? {};
    byRecipe.set(planned.recipeId, {
      ...planned,
      incomingFiles: [...incomingFiles, ...planned.incomingFiles],
      cautions: [...cautions, ...planned.cautions],
    });
  }
  const fileSets = [...byRecipe.values()];

  // Files that name no source join a source named in the same drop, as they would join an existing one.
  const [named] =
    collection.imports.size === 0 ? fileSets.flatMap((fileSet) => sourceNamedBy(fileSet) ?? []) : [];
  if (pages.length > 0) fileSets.push(planner.planPages(pages));
  for (const incoming of fileSets.flatMap(({ incomingFiles }) => incomingFiles)) {
    if (!incoming.page) incoming.fallbackSource = named ?? incoming.fallbackSource;
    incoming.sha256 = await deps.rawLog.digest(incoming.file);
  }
  return { fileSets, ...others };
}

type Choice = Omit<FileSet, 'incomingFiles'> & { isRoutine?: boolean };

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

  async plan(group: FileGroup): Promise<FileSet> {
    const { match, incomingFiles } = group;
    let choice: Choice;
    if (!match) choice = await this.#newScraper(group);
    else if (match.newSource || !match.spellsAlike) choice = await this.#otherSite(group, match);
    else choice = await this.#knownScraper(group, match);

    const { isRoutine = false, ...fileSet } = choice;
    if (!isRoutine) {
      const settled = await settleSpellings(choice.recipe, this.#readables(incomingFiles), this.job);
      Object.assign(fileSet, {
        recipe: settled.recipe,
        cautions: [...choice.cautions, ...settled.cautions],
      });
    }
    this.recipes.set(fileSet.recipeId, fileSet.recipe);
    // A workbook or database that is dropped again may be meant for another of its tables.
    for (const incoming of incomingFiles)
      incoming.isRoutine = isRoutine && !(match?.readBefore && incoming.tables.length > 1);
    return { ...fileSet, incomingFiles };
  }

  planPages(incomingFiles: IncomingFile[]): FileSet {
    const { collection } = this;
    const known = [...this.recipes].find(([, recipe]) => isOfSavedPages(recipe));
    const [recipeId, recipe] = known ?? [crypto.randomUUID(), savedPagesRecipe([...this.recipes.values()])];
    joinIncomingPages(this.deps.collectionDatabases.get(collection.id), collection, incomingFiles);
    for (const incoming of incomingFiles) incoming.isRoutine = known !== undefined;
    return { incomingFiles, recipe, recipeId, cautions: [] };
  }

  async #newScraper({ incomingFiles, shapes }: FileGroup): Promise<Choice> {
    const samples = await samplesOf(this.#readables(incomingFiles));
    for (const readable of this.#readables([...shapes.values()].slice(1, SHAPES_PROPOSED_FROM))) {
      if (!samples.some(({ file }) => file.name === readable.context.name))
        samples.push(await headOf(untilDamaged(readable)));
    }
    const name = this.#freeName(stemOf(incomingFiles[0]?.file.name ?? ''));
    const recipe = proposeRecipe(samples, { name, columns: this.#columns() });

    const named = sourceNamedBy({ recipe, incomingFiles });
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
    const recipe = localiseRecipe(adapted.recipe, await samplesOf(this.#readables(group.incomingFiles)));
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
    const incomingFiles = [...shapes].flatMap(([shape, incoming], index) =>
      index === 0 || !knownShapes.has(shape) ? [incoming] : [],
    );
    let recipe = this.recipes.get(known.id) ?? known.recipe;
    let lastPaths = imports.at(-1)?.paths ?? [];
    const cautions = new Map<string, Caution>();
    const heads = [];
    for (const incoming of incomingFiles) {
      const head = await headOf(untilDamaged(dropped(this.deps, incoming)));
      const isKnown = knownShapes.has(JSON.stringify(incoming.paths));
      const adapted = adaptRecipe(recipe, isKnown ? incoming.paths : lastPaths, [head], this.#columns());
      for (const caution of adapted.cautions) cautions.set(caution.message, caution);
      [recipe, lastPaths] = [adapted.recipe, incoming.paths];
      if (heads.length < SHAPES_PROPOSED_FROM) heads.push(head);
    }
    return { recipe, cautions: [...cautions.values()], heads };
  }

  #readables(incomingFiles: IncomingFile[]) {
    return incomingFiles.map((incoming) => dropped(this.deps, incoming));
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
  incomingFiles: [first],
}: Pick<FileSet, 'recipe' | 'incomingFiles'>): string | undefined {
  const readings = first
    ? readingsOf(recipe, {
        file: { ...contextOf(first), fallbackSource: '' },
        records: first.sample.slice(0, 20),
      })
    : [];
  return readings.find(({ source }) => source !== '')?.source;
}
