import type { Arrival } from '../../core/intake.ts';
import type { Collection } from '../../core/journal/state.ts';
import { fitOf, localiseRecipe } from '../../core/propose/fit.ts';
import { proposeRecipe } from '../../core/propose/propose.ts';
import type { Sample } from '../../core/recipe/proposal.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { spellingOf } from '../../core/recipe/spelling.ts';
import type { Job } from '../jobs.ts';
import type { Keeper } from '../keeper.ts';
import { fallbackSourceOf } from './fallback-source.ts';
import { type Match, recognise } from './recognise.ts';
import { type Drop, surveyFiles } from './survey.ts';

/** Files that one recipe can read. */
export interface Pile {
  arrivals: Arrival[];
  /** The first file of each shape in the pile. */
  shapes: Map<string, Arrival>;
  match: Match | undefined;
  accepts(match: Match | undefined, head: Sample): boolean;
}

export async function sortFiles(keeper: Keeper, collection: Collection, drop: Drop, job: Job) {
  const piles: Pile[] = [];
  const sizes = new Set([...collection.imports.values()].map(({ size }) => size));
  const others = await surveyFiles(keeper, collection, drop, job, async ({ arrival, head }) => {
    const { file } = arrival;
    const match = recognise(keeper, collection, head, {
      sha256: sizes.has(file.size) ? await keeper.rawLog.digest(file) : undefined,
      table: arrival.table,
    });
    if (match) arrival.fallbackSource = fallbackSourceOf(keeper, collection, match.stored.id);

    let pile = piles.find(({ accepts }) => accepts(match, head));
    if (!pile) {
      pile = {
        arrivals: [],
        shapes: new Map(),
        match,
        accepts: match ? alikeKnown(match) : alikeNew(arrival, head),
      };
      piles.push(pile);
    }
    pile.arrivals.push(arrival);
    const shape = JSON.stringify(arrival.paths);
    if (!pile.shapes.has(shape)) pile.shapes.set(shape, arrival);
  });
  return { piles, ...others };
}

function alikeKnown(first: Match): Pile['accepts'] {
  const kindOf = ({ stored, newSource, spellsAlike }: Match) =>
    JSON.stringify([stored.id, newSource, spellsAlike]);
  return (match) => match !== undefined && kindOf(match) === kindOf(first);
}

/** Further files of a new scraper are judged by a first guess at its recipe. */
function alikeNew({ paths }: Arrival, firstHead: Sample): Pile['accepts'] {
  const draft = proposeRecipe([firstHead], { name: 'draft', columns: [] });
  const currenciesOf = ({ fields }: Recipe) =>
    Object.values(fields)
      .map(({ currency }) => currency)
      .join();
  return (match, head) =>
    !match &&
    fitOf(draft, paths, head) > 0 &&
    spellingOf(draft, head) === 'alike' &&
    currenciesOf(localiseRecipe(draft, [head])) === currenciesOf(draft);
}
