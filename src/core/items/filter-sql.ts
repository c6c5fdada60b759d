/** A filter as SQL over the table `items`. It selects the items that the Items screen shows. */
import { comparesValue, type FilterContext, type Test, testsOf } from './conditions.ts';
import { nearestDate } from './describe-filter.ts';
import type { Filter } from './filter.ts';
import { wordsOf } from './search.ts';
import { containsSql, itemColumn, textSql, wordSql } from './search-sql.ts';

export { describeFilter } from './describe-filter.ts';

/** With more digits, a decimal literal may not convert to the same double. */
const EXACT_DIGITS = 15;

/** Conditions to be joined by AND. There are none for a filter that every item passes. */
export function conditionsOf(filter: Filter, collection: FilterContext): string[] {
  const tests = testsOf(filter, collection);
  if (!tests) return ['false'];
  const { search = '', status, suspect } = filter;
  const all = tests.flatMap(testSql);
  if (status) all.push(`items.status = ${textSql(status)}`);
  if (suspect)
    all.push(
      `items.item_id IN (SELECT item_id FROM history WHERE suspect${suspect === 'now' ? ' AND valid_to IS NULL' : ''})`,
    );
  return [...all, ...wordsOf(search).map((word) => wordSql(word, collection.columns))];
}

function testSql(test: Test): string[] {
  const { field, kind, currency, isEmpty, oneOf, contains, min, max } = test;
  const column = itemColumn(field);
  const all = isEmpty === undefined ? [] : [`${column} IS ${isEmpty ? '' : 'NOT '}NULL`];
  if (!comparesValue(test)) return all;
  const compared =
    kind === 'money' && currency !== undefined
      ? `in_currency(${column}, ${itemColumn(`${field}_currency`)}, ${currency === null ? 'NULL' : textSql(currency)}, items.last_seen)`
      : column;
  function literal(value: string | number | boolean): string {
    if (typeof value === 'string') return textSql(value);
    if (kind === 'time')
      return `TIMESTAMP '${nearestDate(Number(value))
        .toISOString()
        .replace(/(T00:00:00)?\.000Z|Z/, '')
        .replace('T', ' ')}'`;
    return String(value).length > EXACT_DIGITS ? `'${value}'::DOUBLE` : String(value);
  }
  if (oneOf?.length === 0) all.push('false');
  else if (oneOf) {
    const values = oneOf.map(literal).join(', ');
    all.push(oneOf.length === 1 ? `${compared} = ${values}` : `${compared} IN (${values})`);
  }
  if (contains !== undefined) all.push(containsSql(column, contains));
  if (min !== undefined) all.push(`${compared} >= ${literal(min)}`);
  if (max !== undefined) all.push(`${compared} <= ${literal(max)}`);
  return all;
}
