/** Which copied tables a query needs, going by the names in it. */
import { MONEY_TYPE } from '../core/sql/declaration.ts';
import type { SqlTable } from '../core/sql/schema.ts';
import type { CopiedTable } from '../core/sql/tables.ts';

export const MACROS = `
  CREATE MACRO percent_change(before, after) AS
    round(((after - before)::DECIMAL(23,4) * 10000)::HUGEINT * 10000 / nullif((before::DECIMAL(22,4) * 10000)::HUGEINT, 0)) / 100;
  CREATE MACRO per_euro(code, on_day) AS CASE WHEN code = 'EUR' THEN 1 ELSE (
    SELECT arg_max(" rate", " day") FROM stored.rates WHERE " currency" = code AND " day" <= on_day::DATE
  ) END;
  CREATE MACRO in_currency(amount, from_code, to_code, on_day) AS CASE
    WHEN from_code IS NOT DISTINCT FROM to_code THEN amount::${MONEY_TYPE}
    ELSE TRY_CAST(amount * per_euro(to_code, on_day) / per_euro(from_code, on_day) AS ${MONEY_TYPE})
  END;`;

const CONVERTS = /\b(?:per_euro|in_currency)\b/i;
/** These take a table's name as a value, which only running them would tell. */
const NAMES_AT_RUN_TIME = /\bquery(?:_table)?"?\s*\(/i;

export const mayName = (sql: string, table: string) =>
  sql.toLowerCase().includes(table) || NAMES_AT_RUN_TIME.test(sql);

/** A column or string with a table's name matches too, which costs only the time to load that table. */
export function neededTables(sql: string, schema: readonly SqlTable[]): Set<CopiedTable> {
  const words = new Set(sql.toLowerCase().match(/\w+/g));
  const named = schema.filter(({ name }) => words.has(name) || NAMES_AT_RUN_TIME.test(sql));
  const selects = named.map(({ select }) => select).join('\n');
  const needed = [...selects.matchAll(/(?:FROM|JOIN) stored\.(\w+)/g)].map(
    ([, table]) => table as CopiedTable,
  );
  return new Set(CONVERTS.test(`${sql}\n${selects}`) ? [...needed, 'rates'] : needed);
}
