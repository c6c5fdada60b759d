/** The formulas that a record's key, source or time depends on. They come before its amounts are given a currency. */
import { plainText, type RawRecord, type Value } from '../values.ts';
import { fieldReader } from './field-reader.ts';
import { type ComputedField, computedFieldsOf, identityFieldsOf, identityNamesOf } from './formulas.ts';
import type { Flaw } from './reading.ts';
import type { Recipe } from './schema.ts';

/** Fills in `values`, and gives the record with those fields added, since the time and the source are read by path. */
type IdentityComputer = (record: RawRecord, values: Value[]) => { record: RawRecord; flaw?: Flaw };

export function identityComputer(
  recipe: Recipe,
  computed: readonly ComputedField[],
): IdentityComputer | undefined {
  const { fields } = recipe;
  const [essential, early] = [identityNamesOf(recipe), identityFieldsOf(recipe, computed)];
  if (early.length === 0) return undefined;

  return (scraped, values) => {
    const record = { ...scraped };
    let flaw: Flaw | undefined;
    for (const { name, index, compute } of early) {
      const result = compute(values);
      const isFlawed = typeof result === 'object' && result !== null;
      if (isFlawed && essential.includes(name)) flaw ??= result.flaw;
      const value = isFlawed ? result.value : result;
      values[index] = value;
      record[name] = value === null ? null : plainText(value, fields[name]?.type ?? 'text');
    }
    return { record, flaw };
  };
}

/** For the checks that look at records, and not at readings. */
export function withComputedIdentity(recipe: Recipe): (record: RawRecord) => RawRecord {
  const compute = identityComputer(recipe, computedFieldsOf(recipe));
  if (!compute) return (record) => record;
  const readers = Object.entries(recipe.fields).map(([name, field]) => fieldReader(name, field, recipe));
  return (record) => {
    const values = readers
      .map((read) => read(record))
      .map((one) => (typeof one === 'object' ? (one?.value ?? null) : one));
    return compute(record, values).record;
  };
}
