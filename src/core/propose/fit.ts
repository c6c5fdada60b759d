import { exportedTableOf } from '../own-tables.ts';
import type { Column } from '../recipe/columns.ts';
import { amended } from '../recipe/edit.ts';
import { parseRecipe } from '../recipe/parse.ts';
import type { Caution, Sample } from '../recipe/proposal.ts';
import { recordReader } from '../recipe/reader.ts';
import type { Recipe } from '../recipe/schema.ts';
import { listed } from '../wording.ts';
import { type Changes, changesOf, covers, usesOf } from './changes.ts';
import { typeOf } from './kinds.ts';
import { says } from './labels.ts';
import { withLocale, withNotation } from './locale.ts';
import { nameFields } from './names.ts';
import { nameRequestsOf, type Place, readsAlike } from './places.ts';
import { alternativesOf, either, profilesOf, recordsOf } from './profile.ts';
import { withEffectivePrice, withRegularPriceInDeals } from './real-prices.ts';
import { itemsIn } from './record-kinds.ts';
import { pathsOf, sameShape, shapePathOf } from './shape.ts';
import { shareOf, spreadOf } from './stats.ts';

const RECORDS_TRIED = 300;

/** How well a stored recipe suits a file, from 0 where the file is not its scraper's, up to 1. */
export function fitOf(recipe: Recipe, knownPaths: string[], { file, records }: Sample): number {
  const sample = { file, records: [...spreadOf(records, RECORDS_TRIED)] };
  const paths = pathsOf(sample.records);
  // Larder's own tables share most of their columns with each other, and with the scraper that fed them.
  if (knownPaths.length > 0 && exportedTableOf(paths) !== exportedTableOf(knownPaths)) return 0;
  const uses = usesOf(recipe);
  const found = shareOf(uses, ({ from }) => covers(from, paths));
  if (found === 0) return 0;

  const { renamed } = changesOf(recipe, knownPaths, [sample]);
  const kept = found * uses.length;
  const formerly = paths.map((path) => {
    const rename = renamed.find(({ to }) => covers(to, [path]));
    return (rename && knownPaths.find((known) => covers(rename.use.from, [known]))) ?? path;
  });
  const related =
    knownPaths.length > 0 ? sameShape(knownPaths, formerly) : kept + renamed.length > uses.length / 2;
  const read = recordReader({ ...withRenames(recipe, renamed), time: undefined })({ ...file, name: '' });
  // Reviews may far outnumber the items in a file.
  const items = itemsIn(recipe, [sample])[0]?.records ?? [];
  const readable = shareOf(items, (record) => read(record).some((result) => 'key' in result));
  if (!related || renamed.length >= kept || readable < 0.5 || hasLostItsPrice(recipe, sample)) return 0;
  const expected = shareOf(
    paths,
    (path) => covers(knownPaths, [path]) || uses.some(({ from }) => covers(from, [path])),
  );
  return (readable * (found + expected)) / 2;
}

/** The recipe brought up to date with its scraper's latest files, and what has changed in them. */
export function adaptRecipe(
  recipe: Recipe,
  knownPaths: string[],
  samples: Sample[],
  columns: Column[],
): { recipe: Recipe; cautions: Caution[] } {
  const changes = changesOf(recipe, knownPaths, samples);
  // With no earlier file to compare, a field that the recipe leaves out was left out on purpose.
  const added = knownPaths.length > 0 ? changes.added : [];
  const renamed = withRenames(recipe, changes.renamed);
  const sale = added.find((place) => isSalePriceFor(renamed, place));
  const others = added.filter((place) => place !== sale);
  const extended = withAdditions(sale ? withSalePrice(renamed, sale) : renamed, others, samples, columns);
  const adapted = withNotation(
    recipe.fields.regular_price ? extended : withRegularPriceInDeals(extended),
    samples,
  );
  return {
    recipe: adapted === recipe ? recipe : parseRecipe(adapted),
    cautions: cautionsOf({ ...changes, added: others }, sale),
  };
}

/** The same scraper's recipe for another shop. */
export function localiseRecipe(recipe: Recipe, samples: Sample[]): Recipe {
  const local = parseRecipe(withLocale(recipe, samples));
  return JSON.stringify(local) === JSON.stringify(parseRecipe(recipe)) ? recipe : local;
}

/** Columns without headers keep their names when a scraper puts other things in them. */
function hasLostItsPrice({ fields: { price }, variants }: Recipe, sample: Sample): boolean {
  const [path] = alternativesOf(price?.from);
  if (!path?.startsWith('column_')) return false;
  const [profile] = profilesOf([{ path, from: path }], recordsOf([sample], variants));
  return profile !== undefined && !['money', 'number'].includes(typeOf(profile));
}

function withRenames(recipe: Recipe, renamed: Changes['renamed']): Recipe {
  if (renamed.length === 0) return recipe;
  const next = structuredClone(recipe);
  for (const { use, to } of renamed) {
    const field = next.fields[use.name];
    if (!field) next.time = either(use.from, to);
    else if (use.role === 'currency') field.currencyFrom = either(use.from, to);
    else field.from = either(field.from, to);
  }
  return next;
}

/** A feed may leave its sale price out until there is a sale. */
const isSalePriceFor = ({ fields: { price } }: Recipe, { meaning, label, field }: Place) =>
  price?.from !== undefined && meaning === 'price' && says(label, 'current') && readsAlike(price, field);

/** The recipe that the files would have been given together: the old column is the price only while there is no sale. */
function withSalePrice(recipe: Recipe, sale: Place): Recipe {
  const { price } = recipe.fields;
  if (!price) return recipe;
  const { regular_price = amended(price, { required: undefined }) } = recipe.fields;
  const fields = {
    ...recipe.fields,
    price: { ...price, from: either(sale.from, price.from) },
    regular_price,
  };
  return { ...recipe, fields };
}

function withAdditions(recipe: Recipe, added: Place[], samples: Sample[], columns: Column[]): Recipe {
  if (added.length === 0) return recipe;
  const places = added.map((place) => ({
    ...place,
    field: { ...place.field, from: place.from },
    meaning: Object.hasOwn(recipe.fields, place.meaning ?? '') ? undefined : place.meaning,
  }));
  const additions = nameFields(nameRequestsOf(places), columns, recipe.fields);
  const local = withLocale({ ...recipe, fields: { ...recipe.fields, ...additions } }, samples);
  const fields = Object.entries(local.fields).map(([name, field]) => {
    const currency = field.currency ?? recipe.fields.price?.currency;
    return [
      name,
      recipe.fields[name] ?? (field.type === 'money' && currency ? { ...field, currency } : field),
    ];
  });
  const extended = { ...recipe, fields: Object.fromEntries(fields) };
  return additions.promotion && !recipe.fields.effective_price
    ? withEffectivePrice(extended, columns)
    : extended;
}

function cautionsOf({ added, dropped, renamed }: Changes, sale?: Place): Caution[] {
  const spelled = (from: string | string[]) => shapePathOf(alternativesOf(from)[0] ?? '');
  // A sparse field comes and goes, but a sparse amount may be a sale price, which the user should hear of.
  const news = added
    .filter(({ filled, field }) => filled >= 0.5 || field.type === 'money')
    .map(({ from }) => spelled(from));
  const gone = [...new Set(dropped.map(({ from }) => spelled(from)))];
  const messages = [
    ...renamed.map(
      ({ use, to }) =>
        `The scraper has renamed "${spelled(use.from)}" to "${spelled(to)}". Both are read from now on.`,
    ),
    sale && `The scraper has added "${spelled(sale.from)}", which is the price wherever it is filled.`,
    news.length > 0 && `The scraper has added ${listed(news)}, which will be kept too.`,
    gone.length > 0 && `The scraper no longer writes ${listed(gone)}.`,
  ];
  return [...new Set(messages)].flatMap((message) =>
    message ? [{ kind: 'changed-shape' as const, message, examples: [] }] : [],
  );
}
