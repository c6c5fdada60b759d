/** A recipe's formulas, checked and put in the order in which they can be worked out. */
import { converted, KIND_NAMES } from '../formula/calls.ts';
import { compile, type Formula, KINDS } from '../formula/compile.ts';
import { conversionsIn } from '../formula/conversions.ts';
import { Failure, FormulaFault } from '../formula/errors.ts';
import { type Exact, toMoney, toNumber } from '../formula/exact.ts';
import type { Term } from '../formula/signature.ts';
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
  /** Two devices' edits can leave a stored recipe with a bad formula, which then fails on every record. */
  fault?: FormulaFault;
  compute(values: readonly Value[]): Value | Flawed;
}

/** Each comes after those that it uses. */
export function computedFieldsOf(recipe: Recipe): ComputedField[] {
  const fields = Object.entries(recipe.fields).map(([name, field]) => ({ ...field, name }));
  const done = new Map<number, ComputedField>();
  const begun = new Set<number>();

  function visit(index: number): void {
    const field = fields[index];
    if (field?.formula === undefined || done.has(index)) return;
    const { name, formula: text, decimal, dateOrder: order = recipe.dateOrder } = field;
    begun.add(index);
    try {
      const formula = compile(text, fields, { decimal, order, zone: recipe.zone });
      for (const [used, at] of formula.uses) {
        if (begun.has(used) && !done.has(used))
          throw new FormulaFault(`"${fields[used]?.name}" cannot be worked out from itself`, at);
        visit(used);
      }
      done.set(index, {
        name,
        index,
        uses: [...formula.uses.keys()],
        compute: computer(name, field, formula, recipe),
      });
    } catch (fault) {
      if (!(fault instanceof FormulaFault)) throw fault;
      done.set(index, {
        name,
        index,
        uses: [],
        fault,
        compute: () => flawed(name, REASONS.formula, fault.message),
      });
    }
  }

  for (const index of fields.keys()) visit(index);
  return [...done.values()];
}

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
