import { stemOf, unusedName } from '../../core/file-names.ts';
import type { ImportPlan, PlannedDelivery } from '../../core/intake.ts';
import type { Collection } from '../../core/journal/state.ts';
import { adaptRecipe, localiseRecipe } from '../../core/propose/fit.ts';
import { proposeRecipe } from '../../core/propose/propose.ts';
import { reviewRecipe } from '../../core/propose/review.ts';
import { columnsOf } from '../../core/recipe/columns.ts';
import type { Caution, Sample } from '../../core/recipe/proposal.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { Job } from '../jobs.ts';
import type { Keeper } from '../keeper.ts';
import type { Match } from './recognise.ts';
import { dropped, headOf, type Readable, readingsOf, samplesOf, stored } from './samples.ts';
import { settleSpellings } from './settle-spellings.ts';
import { type Drop, type Pile, sortFiles } from './sort-files.ts';

const SHAPES_COMPARED = 8;

/** Works out which recipe each file needs, and whether the user should see it first. It changes nothing. */
export async function planImport(
  keeper: Keeper,
  collection: Collection,
  drop: Drop,
  job: Job,
): Promise<ImportPlan> {
  const { piles, refused } = await sortFiles(keeper, collection, drop, job);
  const planner = new Planner(keeper, collection, job);
  const deliveries: PlannedDelivery[] = [];
  for (const pile of piles) deliveries.push(await planner.plan(pile));
  return { deliveries, refused };
}

type Choice = Omit<PlannedDelivery, 'arrivals'>;

class Planner {
  /** The collection's recipes and those planned so far, which a new one must fit with. */
  readonly #recipes: Recipe[];

  constructor(
    private readonly keeper: Keeper,
    private readonly collection: Collection,
    private readonly job: Job,
  ) {
    this.#recipes = [...collection.recipes.values()].map(({ recipe }) => recipe);
  }

  async plan(pile: Pile): Promise<PlannedDelivery> {
    const { match, arrivals } = pile;
    let choice: Choice;
    if (!match) choice = await this.#newScraper(pile);
    else if (match.newSource || !match.spellsAlike) choice = await this.#otherSite(pile, match);
    else choice = await this.#knownScraper(pile, match);

    if (!choice.routine)
      choice.recipe = await settleSpellings(choice.recipe, this.#readables(arrivals), this.job);
    this.#recipes.push(choice.recipe);
    // A workbook or database that comes again may be here for another of its tables.
    const needsAnswer = arrivals.some(
      ({ onlyTimeDiffers, tables }) => onlyTimeDiffers || (match?.readBefore && tables.length > 1),
    );
    return { ...choice, arrivals, routine: choice.routine && !needsAnswer };
  }

  async #newScraper({ arrivals, shapes }: Pile): Promise<Choice> {
    const [first, ...others] = arrivals;
    const samples = await samplesOf(this.#readables(arrivals));
    const oddShapes = [...shapes.values()].filter((arrival) => arrival !== first).slice(0, SHAPES_COMPARED);
    for (const readable of this.#readables(oddShapes)) {
      if (!samples.some(({ file }) => file.name === readable.context.name))
        samples.push(await headOf(readable));
    }
    const stem = stemOf(first?.file.name ?? '');
    const recipe = proposeRecipe(samples, { name: this.#freeName(stem), columns: columnsOf(this.#recipes) });

    const otherStem = others.map(({ file }) => stemOf(file.name)).find((other) => other !== stem);
    const cautions =
      otherStem && namesNoSource(recipe, samples)
        ? [
            otherShop(
              `These files name no shop, so all become one source. If "${stem}" and "${otherStem}" are different shops, take the source from the file name.`,
            ),
          ]
        : [];
    return { recipe, recipeId: null, routine: false, cautions };
  }

  async #otherSite({ arrivals }: Pile, { stored: known, newSource }: Match): Promise<Choice> {
    const recipe = localiseRecipe(known.recipe, await samplesOf(this.#readables(arrivals)));
    const { name } = known.recipe;
    const cautions = [
      otherShop(
        newSource
          ? `These files look like those of "${name}", but come from ${newSource}. Check the currency.`
          : `These files look like those of "${name}", but spell numbers or dates another way.`,
      ),
    ];
    if (recipe === known.recipe) return { recipe, recipeId: known.id, routine: false, cautions };
    return {
      recipe: { ...recipe, name: this.#freeName(newSource ?? name) },
      recipeId: null,
      routine: false,
      cautions,
    };
  }

  async #knownScraper(
    { arrivals, shapes }: Pile,
    { stored: known, imports, unseenKeys }: Match,
  ): Promise<Choice> {
    const knownShapes = new Set(imports.map(({ paths }) => JSON.stringify(paths)));
    const [newShape, changedFile] = [...shapes].find(([shape]) => !knownShapes.has(shape)) ?? [];
    const [shape = '[]', file] = newShape ? [newShape, changedFile] : ([...shapes][0] ?? []);
    const heads = await Promise.all(this.#readables(file ? [file] : []).map((readable) => headOf(readable)));
    const knownPaths = newShape ? (imports.at(-1)?.paths ?? []) : JSON.parse(shape);
    const { recipe, cautions } = adaptRecipe(known.recipe, knownPaths, heads, columnsOf(this.#recipes));

    // One snapshot cannot show whether a key is stable, so it is tested again when the second comes.
    const [only, second] = imports;
    const isSecondSnapshot = only !== undefined && second === undefined;
    const review = reviewRecipe(
      recipe,
      isSecondSnapshot ? await samplesOf([stored(this.keeper, only), ...this.#readables(arrivals)]) : heads,
    );
    const unstable = isSecondSnapshot ? review.cautions.filter(({ kind }) => kind === 'unstable-key') : [];
    cautions.push(...unstable);
    if (unseenKeys) {
      cautions.push(
        otherShop(`These files look like those of "${recipe.name}", but most of their items are new.`),
      );
    }
    const stem = stemOf(arrivals[0]?.file.name ?? '');
    const name = this.#freeName(stem);
    return {
      recipe,
      recipeId: known.id,
      cautions,
      routine: cautions.length === 0 && review.questions.length === 0,
      ...(unseenKeys && {
        asOtherShop: { ...localiseRecipe(recipe, heads), name, source: { constant: name } },
      }),
    };
  }

  #readables(arrivals: Pile['arrivals']): Readable[] {
    return arrivals.map((arrival) => dropped(this.keeper, this.collection.id, arrival));
  }

  #freeName(wanted: string): string {
    return unusedName(
      wanted || 'scraper',
      this.#recipes.map(({ name }) => name),
    );
  }
}

const otherShop = (message: string): Caution => ({ kind: 'other-shop', message, examples: [] });

function namesNoSource(recipe: Recipe, [sample]: Sample[]): boolean {
  const [reading] = sample ? readingsOf(recipe, { ...sample, records: sample.records.slice(0, 10) }) : [];
  return !recipe.source && reading?.source === sample?.file.fallbackSource;
}
