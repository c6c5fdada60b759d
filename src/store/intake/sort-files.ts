import { LarderError } from '../../core/errors.ts';
import { unpack } from '../../core/formats/archive.ts';
import type { Arrival, Refusal } from '../../core/intake.ts';
import type { Collection } from '../../core/journal/state.ts';
import { fitOf, localiseRecipe } from '../../core/propose/fit.ts';
import { proposeRecipe } from '../../core/propose/propose.ts';
import { pathsOf } from '../../core/propose/shape.ts';
import type { Sample } from '../../core/recipe/proposal.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { spellingOf } from '../../core/recipe/spelling.ts';
import type { Job } from '../jobs.ts';
import type { Keeper } from '../keeper.ts';
import { MANIFEST } from '../larder-folder.ts';
import { sha256Of } from '../raw-log.ts';
import { isTimedByModification } from './identity.ts';
import { type Match, recognise } from './recognise.ts';
import { dropped, headOf } from './samples.ts';

export interface Drop {
  files: readonly File[];
  /** The sheet or table to read from files that have several. */
  table?: string;
}

/** Files that one recipe can read. */
export interface Pile {
  arrivals: Arrival[];
  /** The first file of each shape in the pile. */
  shapes: Map<string, Arrival>;
  match: Match | undefined;
  /** A first guess, by which further files are judged. */
  draft: Recipe;
}

/** Opens archives, and hands the first records of each file to `take`. Returns the files that are not data. */
export async function surveyFiles(
  keeper: Keeper,
  collection: Collection,
  { files, table }: Drop,
  job: Job,
  take: (arrival: Arrival, head: Sample) => void | Promise<void>,
): Promise<Refusal[]> {
  const refused: Refusal[] = [];
  const refuse = (name: string) => (error: unknown) => {
    if (!(error instanceof LarderError)) throw error;
    refused.push({ name, reason: error.message });
    return [];
  };
  const unpacked: File[] = [];
  for (const file of files) unpacked.push(...(await unpack(file).catch(refuse(file.name))));
  const manifest = unpacked.find(({ name }) => `/${name}`.endsWith(`/${MANIFEST}`));
  if (manifest) throw new LarderError('This is a Larder backup. Restore it on the Storage screen.');
  unpacked.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));

  const tablesReadBefore = new Set([...collection.imports.values()].map((earlier) => earlier.table));
  const survey = async (file: File) => {
    const tables = await keeper.recordFiles.tables(file);
    const usual = tables.find((name) => tablesReadBefore.has(name)) ?? tables[0];
    const arrival = { file, tables, table: usual && (table ?? usual), onlyTimeDiffers: false };
    await take(arrival, await headOf(dropped(keeper, collection.id, arrival)));
  };
  for (const [index, file] of unpacked.entries()) {
    job.progress('Looking at the files', index, unpacked.length);
    await survey(file).catch(refuse(file.name));
  }
  return refused;
}

export async function sortFiles(keeper: Keeper, collection: Collection, drop: Drop, job: Job) {
  const piles: Pile[] = [];
  const imports = [...collection.imports.values()];
  const refused = await surveyFiles(keeper, collection, drop, job, async (arrival, head) => {
    const { file } = arrival;
    const sha256 = imports.some(({ size }) => size === file.size) ? await sha256Of(file) : undefined;
    const match = recognise(keeper, collection, head, sha256);
    if (match && isTimedByModification(match.stored.recipe, head)) {
      const twins = match.imports.filter(
        (earlier) => earlier.sha256 === sha256 && earlier.name === file.name && earlier.tails.length === 0,
      );
      arrival.onlyTimeDiffers =
        twins.length > 0 && twins.every(({ modified }) => modified !== file.lastModified);
    }

    let pile = piles.find((candidate) => belongsTo(candidate, match, head));
    if (!pile) {
      const draft = match?.stored.recipe ?? proposeRecipe([head], { name: 'draft', columns: [] });
      pile = { arrivals: [], shapes: new Map(), match, draft };
      piles.push(pile);
    }
    pile.arrivals.push(arrival);
    const shape = JSON.stringify(pathsOf(head.records));
    if (!pile.shapes.has(shape)) pile.shapes.set(shape, arrival);
  });
  return { piles, refused };
}

function belongsTo(pile: Pile, match: Match | undefined, head: Sample): boolean {
  if (match || pile.match)
    return match !== undefined && pile.match !== undefined && kindOf(match) === kindOf(pile.match);
  const [firstShape = '[]'] = pile.shapes.keys();
  return (
    fitOf(pile.draft, JSON.parse(firstShape), head) > 0 &&
    spellingOf(pile.draft, head) === 'alike' &&
    currenciesOf(localiseRecipe(pile.draft, [head])) === currenciesOf(pile.draft)
  );
}

const kindOf = ({ stored, newSource, unseenKeys, spellsAlike }: Match) =>
  [stored.id, newSource, unseenKeys, spellsAlike].join();

const currenciesOf = ({ fields }: Recipe) =>
  Object.values(fields)
    .map(({ currency }) => currency)
    .join();
