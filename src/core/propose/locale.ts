import { amended } from '../recipe/edit.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { currenciesOf } from './currency-choice.ts';
import { labelOf, says } from './labels.ts';
import { dateOrderIn, decimalIn, timeOrderIn } from './notation.ts';
import { recordsOf, valuesAt } from './profile.ts';

/** The recipe with its currencies, decimal marks and date orders proposed afresh. */
export function withLocale(recipe: Recipe, samples: readonly Sample[]): Recipe {
  const currencies = currenciesOf(recipe, samples, recordsOf(samples, recipe.variants));
  const blank = mapFields(amended(recipe, { dateOrder: undefined }), (field, name) =>
    amended(field, { currency: currencies.get(name), decimal: undefined, dateOrder: undefined }),
  );
  return withNotation(blank, samples);
}

/** The recipe with the decimal marks and date orders that it lacks, where the samples decide them. */
export function withNotation(recipe: Recipe, samples: readonly Sample[]): Recipe {
  const records = recordsOf(samples, recipe.variants);
  const dateOrder = recipe.dateOrder ?? timeOrderIn(recipe, records).order;
  const amounts = Object.values(recipe.fields).filter(({ type }) => type === 'money');
  return mapFields(amended(recipe, { dateOrder }), (field) => {
    if (field.type === 'time' && !field.dateOrder && !recipe.dateOrder) {
      return amended(field, { dateOrder: dateOrderIn(field.from, records).order });
    }
    if ((field.type !== 'money' && field.type !== 'number') || field.decimal) return field;
    return amended(field, { decimal: decimalOf(field, amounts, records) });
  });
}

/** One shop writes all of its prices alike, so the others may settle what a column cannot. */
function decimalOf(field: Field, amounts: readonly Field[], records: readonly RawRecord[]) {
  const { decimal, ambiguous } = decimalIn([field], records);
  const isOpen = () => ambiguous !== undefined || valuesAt(field.from, records).length === 0;
  if (decimal || !isOpen()) return decimal;
  const borrowed = decimalIn(amounts, records).decimal;
  if (field.type === 'money') return borrowed;
  // A mileage of 120.000 is as the shop printed it, but a weight of 1.250 may be the scraper's own work.
  return ambiguous?.includes('.') && borrowed === ',' && !says(labelOf(String(field.from)), 'measure')
    ? borrowed
    : undefined;
}

/** A computed field has no column to judge its notation by. */
function mapFields(recipe: Recipe, change: (field: Field, name: string) => Field): Recipe {
  const entries = Object.entries(recipe.fields).map(
    ([name, field]) => [name, field.from ? change(field, name) : field] as const,
  );
  const same = entries.every(([name, field]) => recipe.fields[name] === field);
  return same ? recipe : { ...recipe, fields: Object.fromEntries(entries) };
}
