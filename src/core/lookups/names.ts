/** A table's name needs no quotes in SQL. */
import { foldCase } from '../clean/words.ts';
import { LarderError } from '../errors.ts';
import { stemOf, withoutCopyMarks } from '../file-names.ts';
import type { Column } from '../recipe/columns.ts';
import { sqlSchema } from '../sql/schema.ts';

const NAME = /^\p{L}[\p{L}\p{M}\d_]{0,59}$/u;

/** The words that DuckDB does not take as a table's name. */
const SQL_WORDS =
  `all analyse analyze and anti any array as asc asof asymmetric at authorization binary both by case
  cast check collate collation column concurrently constraint create cross default deferrable desc describe distinct do
  else end except false fetch for foreign freeze from full glob group having ilike in initially inner intersect into is
  isnull join lambda lateral leading left like limit natural not notnull null offset on only or order outer overlaps
  pivot pivot_longer pivot_wider placing positional primary qualify references returning right select semi show similar
  some summarize symmetric table tablesample then to trailing true union unique unpack unpivot using variadic verbose
  when where window with columns generated map struct try_cast`.split(/\s+/);

/** Some of Larder's tables exist only where there is a price. */
const PRICED: Column[] = [{ name: 'price', type: 'money', tracked: true, followed: true }];

const isReserved = (name: string) =>
  SQL_WORDS.includes(name) || sqlSchema(PRICED).some((table) => table.name === name);

export function checkedLookupName(wanted: string): string {
  const name = wanted.trim().toLowerCase();
  if (!NAME.test(name))
    throw new LarderError(
      "A table's name starts with a letter, and has up to 60 letters, digits and underscores, as in my_costs.",
    );
  if (isReserved(name)) throw new LarderError(`SQL already uses the name ${name}. Try my_${name}.`);
  return name;
}

/** Any text as a plain name, such as `my_costs`. */
export const plainNameOf = (text: string) =>
  foldCase(text)
    .replace(/[^\p{L}\p{M}\d]+/gu, '_')
    .replace(/^[\d_]+/, '')
    .slice(0, 50)
    .replace(/_$/, '');

/** What a file's versions have in common. */
export const familyOf = (fileName: string) =>
  plainNameOf(stemOf(withoutCopyMarks(fileName))).replace(/_(?:v|new|final|updated)$/, '');

export function proposeLookupName(fileName: string, taken: readonly string[]): string {
  const plain = familyOf(fileName) || 'table';
  const wanted = isReserved(plain) ? `my_${plain}` : plain;
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}_${number}`;
  return name;
}
