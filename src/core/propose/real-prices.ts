/** The computed fields that say what a thing really costs: after its deal, and by the kilo or litre. */
import type { Column } from '../recipe/columns.ts';
import { amended, withField, withFieldRenamed } from '../recipe/edit.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { labelOf, says } from './labels.ts';
import { nameFields } from './names.ts';
import { recordsOf } from './profile.ts';
import { shareOfSizedNames, sizeColumnOf } from './size-places.ts';
import { spreadOf } from './stats.ts';

const RECORDS_READ = 2000;
/** Under half, since a file may hold several shops, of which only some state sizes. */
const MANY_NAMES = 0.35;
/** In a collection that has unit prices already. */
const SOME_NAMES = 0.1;
const DEAL_PRICE = 'deal_price(price, promotion)';
const SHELF_UNIT_PRICE = 'price / pack_size(';

export function withRealPrices(
  recipe: Recipe,
  samples: readonly Sample[],
  columns: readonly Column[],
): Recipe {
  if (!recipe.fields.price) return recipe;
  return withUnitPrice(
    withEffectivePrice(recipe, columns),
    spreadOf(recordsOf(samples, recipe.variants), RECORDS_READ),
    columns,
  );
}

export function withEffectivePrice(recipe: Recipe, columns: readonly Column[]): Recipe {
  const { price, promotion, effective_price, unit_price } = recipe.fields;
  if (!price || promotion?.type !== 'text' || effective_price?.formula !== undefined) return recipe;
  const next = withRegularPriceInDeals(
    withComputed(recipe, columns, { effective_price: { type: 'money', formula: DEAL_PRICE } }),
  );
  return unit_price?.formula?.startsWith(SHELF_UNIT_PRICE) && next.fields.effective_price?.formula
    ? withField(next, 'unit_price', { ...unit_price, formula: `effective_${unit_price.formula}` })
    : next;
}

/** Once there is a regular price, it can show that a reduction is in the price already. */
export function withRegularPriceInDeals(recipe: Recipe): Recipe {
  const { effective_price: field, regular_price } = recipe.fields;
  const isProposed = regular_price && field?.formula === DEAL_PRICE;
  return isProposed
    ? withField(recipe, 'effective_price', { ...field, formula: DEAL_PRICE.replace(')', ', regular_price)') })
    : recipe;
}

function withUnitPrice(given: Recipe, records: readonly RawRecord[], columns: readonly Column[]): Recipe {
  // The litres in a car's name are its engine's.
  if (Object.keys(given.fields).some((name) => says(labelOf(name), 'vehicle'))) return given;
  let recipe = freed(given, ['unit_price', 'unit'], columns);
  const found = sizeColumnOf(recipe, records);
  // As a number, "500 g" would lose its unit.
  const column = columns.some(({ name, type }) => name === found?.field && type !== 'text')
    ? undefined
    : found;
  const field = column?.field && recipe.fields[column.field];
  if (column?.field && field)
    recipe = withField(recipe, column.field, amended(field, { type: 'text', decimal: undefined }));
  const sized = shareOfSizedNames(recipe, records);
  const needed = columns.some(({ name }) => name === 'unit_price') ? SOME_NAMES : MANY_NAMES;
  if (!column && sized < needed) return given;

  // A name knows of a multipack where a column may give one bottle, or only "each".
  const places = [column?.formula, recipe.fields.name && 'name'].filter(Boolean);
  const sizes = (sized >= SOME_NAMES ? places.toReversed() : places).join(', ');
  const prefix = recipe.fields.effective_price?.formula ? 'effective_' : '';
  return withComputed(recipe, columns, {
    unit_price: { type: 'money', formula: `${prefix}${SHELF_UNIT_PRICE}${sizes})` },
    unit: { type: 'text', formula: `pack_unit(${sizes})` },
  });
}

/** A scraped column gives up a name that has a meaning, as one called "source" does. */
function freed(recipe: Recipe, names: readonly string[], columns: readonly Column[]): Recipe {
  return names.reduce((next, name) => {
    const field = next.fields[name];
    const [other] = field
      ? Object.keys(nameFields([{ name: `scraped_${name}`, field }], columns, next.fields))
      : [];
    return other ? withFieldRenamed(next, name, other) : next;
  }, recipe);
}

function withComputed(recipe: Recipe, columns: readonly Column[], computed: Record<string, Field>): Recipe {
  const next = freed(recipe, Object.keys(computed), columns);
  const requests = Object.entries(computed).map(([name, field]) => ({ name, field }));
  const named = nameFields(requests, columns, next.fields);
  // Under other names, as where the collection has these with other types, they would not have their meaning.
  return requests.every(({ name }) => named[name])
    ? { ...next, fields: { ...next.fields, ...named } }
    : recipe;
}
