/** `lookup` and `lookup_keyword`. Their table and columns are written out, so the result's kind is known beforehand. */
import { amountIn, isNumeric } from '../lookups/cells.ts';
import { finderFor, type Matching, valuesIn } from '../lookups/matching.ts';
import type { LookupTable } from '../lookups/table.ts';
import { listed, shortened } from '../wording.ts';
import { converted, type Expression } from './calls.ts';
import { Failure, FormulaFault } from './errors.ts';
import { fromDecimal, toDecimal } from './exact.ts';
import { type Signature, signature, type Term } from './signature.ts';

export const LOOKUP_FUNCTIONS = new Map<string, Matching>([
  ['lookup', 'exact'],
  ['lookup_keyword', 'keyword'],
]);

/** An amount is matched without its currency. */
const NUMBER_AS_KEY = signature(['number'], 'text', toDecimal);

interface Call {
  name: string;
  given: readonly Expression[];
  at: number;
}

/** With no `tables`, only the call's form is checked, and its result is empty and of any kind. */
export function lookupCall(
  { name, given, at }: Call,
  tables: readonly LookupTable[] | undefined,
  conversions: readonly Signature[],
): Expression {
  const [tableName, value, wanted, matched, extra] = given;
  const key = value && converted(value, 'text', [NUMBER_AS_KEY, ...conversions]);
  if (!tableName || !key || !wanted || extra)
    throw new FormulaFault(
      `${name} takes a table, the value to find and the column to give, as in ${name}('costs', name, 'cost')`,
      at,
    );
  for (const one of [tableName, wanted, matched ?? wanted]) nameIn(one);
  if (!tables) return { kind: undefined, at, isUnknown: true, evaluate: () => null };

  const table = tables[indexOf(tableName, tables, 'the collection', 'table')] as LookupTable;
  const columnIn = (named: Expression) => indexOf(named, table.columns, table.name, 'column');
  const [index, keyIndex] = [columnIn(wanted), matched ? columnIn(matched) : 0];
  const { type = 'text' } = table.columns[index] ?? {};
  const kind = isNumeric({ type }) ? 'number' : type === 'boolean' ? type : 'text';
  if (!table.rows) {
    // The editor tries a formula on examples, to tell money from a number.
    const example = { ...fromDecimal('3'), currency: type === 'money' ? 'EUR' : null };
    return { kind, at, evaluate: () => (kind === 'number' ? example : null) };
  }

  const find = finderFor(table, keyIndex, LOOKUP_FUNCTIONS.get(name) ?? 'exact');
  const results = new Map<readonly number[], Term | Failure>();
  return {
    kind,
    at,
    evaluate(values) {
      const text = key.evaluate(values);
      const rows = typeof text === 'string' ? find(text) : undefined;
      if (!rows) return null;
      const result = results.has(rows) ? (results.get(rows) ?? null) : resultOf(table, rows, keyIndex, index);
      results.set(rows, result);
      if (result instanceof Failure) throw result;
      return result;
    },
  };
}

function nameIn({ isLiteral, kind, evaluate, at }: Expression): string {
  if (isLiteral && kind === 'text') return String(evaluate([]));
  throw new FormulaFault("a table or a column is named in quotes, as in 'costs'", at);
}

function indexOf(named: Expression, among: readonly { name: string }[], owner: string, what: string): number {
  const wanted = nameIn(named);
  const index = among.findIndex(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (index >= 0) return index;
  const known =
    among.length > 0 ? `It has ${listed(among.map(({ name }) => name))}` : 'Add one on the Files screen';
  throw new FormulaFault(`${owner} has no ${what} "${wanted}". ${known}`, named.at);
}

function resultOf(
  table: LookupTable,
  rows: readonly number[],
  keyIndex: number,
  index: number,
): Term | Failure {
  const [first, second] = valuesIn(table, rows, index);
  const [column, row] = [table.columns[index], table.rows?.[first?.[1] ?? -1]];
  if (!first || !column || !row) return null;
  const [meaning] = first;
  const subject = `in ${table.name}, the ${column.name} of "${shortened(String(row[keyIndex]), 40)}"`;
  if (second)
    return new Failure(`${subject} is both "${shortened(meaning, 40)}" and "${shortened(second[0], 40)}"`);
  if (!isNumeric(column)) return column.type === 'boolean' ? meaning === 'true' : meaning;
  const found = amountIn(row, index, column);
  if (!found) return new Failure(`${subject} is "${shortened(meaning, 40)}", which is not a number`);
  return { ...fromDecimal(found.amount), currency: found.currency };
}
