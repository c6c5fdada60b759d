/** A recipe's formulas, checked and put in the order in which they can be worked out. */

import { converted, KIND_NAMES } from '../formula/calls.ts';
import { compile, type Formula, KINDS } from '../formula/compile.ts';
import { conversionsIn, unambiguous } from '../formula/conversions.ts';
import { Failure, FormulaFault } from '../formula/errors.ts';
import { type Exact, toMoney, toNumber } from '../formula/exact.ts';
import type { Term } from '../formula/signature.ts';
import type { LookupTable } from '../lookups/table.ts';
import type { Value } from '../values.ts';
import { fieldReader } from './field-reader.ts';
import { type Flawed, flawed, REASONS } from './flaws.ts';
import { storedAmount } from './money-reader.ts';
import type { Field, Recipe } from './schema.ts';

export interface ComputedField {
  name: string;
  index: number;
  /** The indexes of the fields that it uses. */
  uses: number[];
  /** It depends on a table that is not at hand, so it is empty whatever the record. */
  isUnknown?: boolean;
  /** Two devices' edits can leave a stored recipe with a bad formula, which then fails on every record. */
  fault?: FormulaFault;
  compute(values: readonly Value[]): Value | Flawed;
}

/** The names of the fields that may say which item a record is about, and when. */
export const identityNamesOf = ({ key, source, time = [], timeOfDay, timeMonth, timeDay }: Recipe) =>
  [...key, time, timeOfDay, timeMonth, timeDay, source && 'from' in source && source.from].flat();

/** Those that a record's key, source or time depends on. An address gives the source where nothing else does. */
export function identityFieldsOf(recipe: Recipe, computed: readonly ComputedField[]): ComputedField[] {
  const names = ['url', ...identityNamesOf(recipe)];
  const needed = new Set(computed.flatMap(({ name, index }) => (names.includes(name) ? index : [])));
  for (const { index, uses } of computed.toReversed())
    if (needed.has(index)) for (const used of uses) needed.add(used);
  return computed.filter(({ index }) => needed.has(index));
}

const LOOKUP_IN_IDENTITY =
  'a key, url, source or time cannot depend on a lookup, since replacing the table would change the items';

/** Each comes after those that it uses. With no `tables`, those that depend on a lookup are empty. */
export function computedFieldsOf(recipe: Recipe, tables?: readonly LookupTable[]): ComputedField[] {
  const fields = Object.entries(recipe.fields).map(([name, field]) => ({ ...field, name }));
  const done = new Map<number, ComputedField>();
  const begun = new Set<number>();
  const lookupPlaces = new Map<number, number>();

  function visit(index: number): void {
    const field = fields[index];
    if (field?.formula === undefined || done.has(index)) return;
    const { name, formula: text, decimal, dateOrder: order = recipe.dateOrder } = field;
    begun.add(index);
    try {
      const formula = compile(text, fields, { decimal, order, zone: recipe.zone }, tables);
      for (const [used, at] of formula.uses) {
        if (begun.has(used) && !done.has(used))
          throw new FormulaFault(`"${fields[used]?.name}" cannot be worked out from itself`, at);
        visit(used);
      }
      const [uses, compute] = [[...formula.uses.keys()], computer(name, field, formula, recipe)];
      if (formula.lookupAt !== undefined) lookupPlaces.set(index, formula.lookupAt);
      const isUnknown =
        !tables && (lookupPlaces.has(index) || uses.some((used) => done.get(used)?.isUnknown));
      done.set(index, { name, index, uses, isUnknown, compute: isUnknown ? () => null : compute });
    } catch (fault) {
      if (!(fault instanceof FormulaFault)) throw fault;
      done.set(index, faulty(name, index, fault));
    }
  }

  for (const index of fields.keys()) visit(index);
  for (const { name, index } of identityFieldsOf(recipe, [...done.values()])) {
    const at = lookupPlaces.get(index);
    if (at !== undefined) done.set(index, faulty(name, index, new FormulaFault(LOOKUP_IN_IDENTITY, at)));
  }
  return [...done.values()];
}

const faulty = (name: string, index: number, fault: FormulaFault): ComputedField => ({
  name,
  index,
  uses: [],
  fault,
  compute: () => flawed(name, REASONS.formula, fault.message),
});

function computer(name: string, field: Field, formula: Formula, recipe: Recipe): ComputedField['compute'] {
  const { type } = field;
  const wanted = KINDS[type];
  const result = formula.kind === 'text' ? formula : converted(formula, wanted, conversionsIn({}));
  if (!result)
    throw new FormulaFault(
      `the formula gives ${KIND_NAMES[formula.kind ?? wanted]}, so its type cannot be ${type}`,
      0,
    );

  // Text is read as a scraped cell would be, with the field's own settings.
  const read = fieldReader(
    name,
    { ...field, from: 'text', currencyFrom: undefined, centsFrom: undefined, unless: undefined },
    recipe,
  );
  const store = (term: NonNullable<Term>): Value | Flawed => {
    if (typeof term === 'number') return term;
    if (typeof term === 'string' && wanted === 'number')
      return read({ text: unambiguous(term, field.decimal) });
    if (typeof term !== 'object') return read({ text: term });
    const number = term as Exact;
    if (type === 'number') return toNumber(number) + 0;
    return storedAmount(
      name,
      toMoney({ ...number, currency: number.currency ?? field.currency ?? null }),
      toNumber(number),
    );
  };
  return (values) => {
    try {
      const term = result.evaluate(values);
      return term === null ? null : store(term);
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      return flawed(name, REASONS.formula, failure.message);
    }
  };
}
