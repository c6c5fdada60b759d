/** A record of another recipe, such as a fetched page, may change what a formula uses and not have the formula itself. */
import type { FoldRules } from '../history/claim.ts';
import type { LookupTable } from '../lookups/table.ts';
import { currencyCodeOf, type Value } from '../values.ts';
import type { Column } from './columns.ts';
import { computedFieldsOf } from './formulas.ts';
import type { Recipe } from './schema.ts';

/** A formula over a collection's columns. */
interface ColumnFormula {
  uses: number[];
  compute(values: readonly Value[]): Value;
}

/** Whether some recipe lacks a field that another computes. */
export const needsRecomputing = (recipes: readonly Recipe[]) =>
  recipes.some(({ fields }) =>
    Object.entries(fields).some(
      ([name, { formula }]) => formula !== undefined && recipes.some((other) => !other.fields[name]),
    ),
  );

export function recomputer(
  recipes: readonly { recipe: Recipe; tables: readonly LookupTable[] }[],
  columns: readonly Column[],
): FoldRules['recompute'] {
  const byColumn = new Map<number, ColumnFormula[]>();
  for (const { recipe, tables } of recipes)
    for (const [column, formula] of formulasOf(recipe, tables, columns))
      byColumn.set(column, [...(byColumn.get(column) ?? []), formula]);
  const ordered = inOrderOfUse(byColumn);

  return (claims, previous, merged) => {
    let restated: (Value | undefined)[] | undefined;
    let values = merged;
    const isStated = (column: number) =>
      restated?.[column] !== undefined || claims.some((claim) => claim.values[column] !== undefined);
    for (const [column, formulas] of ordered) {
      if (isStated(column)) continue;
      // Of several recipes' formulas, the item's own is the one that gave its value so far.
      const own =
        previous &&
        formulas.length > 1 &&
        formulas.find(({ compute }) => compute(previous) === previous[column]);
      const formula = own || formulas.find(({ uses }) => uses.some(isStated));
      if (!formula?.uses.some(isStated)) continue;
      const isSame = previous && formula.uses.every((used) => values[used] === previous[used]);
      restated ??= [];
      restated[column] = isSame ? values[column] : formula.compute(values);
      values = values.with(column, restated[column] ?? null);
    }
    return restated;
  };
}

function formulasOf(
  recipe: Recipe,
  tables: readonly LookupTable[],
  columns: readonly Column[],
): [number, ColumnFormula][] {
  const columnOf = (wanted: string) => columns.findIndex(({ name }) => name === wanted);
  const places = Object.keys(recipe.fields).map(columnOf);
  const price = columnOf('price');
  return computedFieldsOf(recipe, tables).flatMap(({ name, uses: fields, compute }) => {
    const column = columns[columnOf(name)];
    const uses = fields.map((field) => places[field] ?? -1);
    // What an untracked field held at that time is not kept.
    const isKnown = uses.every((used) => columns[used]?.tracked);
    const formula: ColumnFormula = {
      uses,
      compute(values) {
        const result = isKnown ? compute(places.map((place) => values[place] ?? null)) : null;
        const value = typeof result === 'object' ? (result?.value ?? null) : result;
        const currency =
          column?.type === 'money' && currencyCodeOf(value) === '' && currencyCodeOf(values[price]);
        return currency ? `${value} ${currency}` : value;
      },
    };
    return column?.tracked ? [[columnOf(name), formula]] : [];
  });
}

function inOrderOfUse(byColumn: ReadonlyMap<number, ColumnFormula[]>): Map<number, ColumnFormula[]> {
  const ordered = new Map<number, ColumnFormula[]>();
  const seen = new Set<number>();
  function visit(column: number): void {
    const formulas = byColumn.get(column);
    if (!formulas || seen.has(column)) return;
    seen.add(column);
    for (const used of formulas.flatMap(({ uses }) => uses)) visit(used);
    ordered.set(column, formulas);
  }
  for (const column of byColumn.keys()) visit(column);
  return ordered;
}
