/** A table as Parquet files in folders named by source and month, which Spark, Trino and DuckDB read as columns. */
import { LarderError } from '../core/errors.ts';
import type { Column } from '../core/recipe/columns.ts';
import { quoted } from '../core/sql/quoted.ts';
import { sqlSchema } from '../core/sql/schema.ts';

export const LAKE_TABLES = ['items', 'history', 'daily'];
export const LAKE_FILE = 'data.parquet';

const TIMES = ['observed_at', 'day', 'scraped_date', 'fetched_at', 'last_seen'];
/** No field's name starts with a space. */
const MONTH = quoted(' month');

/** Sorted once, so that reading a partition skips all the others. */
export function stageLake(table: string, columns: Column[]): string {
  const names = (found: { columns: { name: string }[] }) => found.columns.map(({ name }) => name);
  const fit = sqlSchema(columns).filter(
    (one) => names(one).some((name) => TIMES.includes(name)) && /source|item_id/.test(names(one).join()),
  );
  const chosen = fit.find(({ name }) => name === table);
  if (!chosen)
    throw new LarderError(
      `A lake can be made of ${fit.map(({ name }) => name).join(', ')}, and not of "${table}".`,
    );
  const own = names(chosen);
  // A field may have the same name as another table's time column.
  const time = table === 'items' ? 'last_seen' : TIMES.find((name) => own.includes(name));
  const selected = own.map(
    (name) => `${table}.${quoted(name)}${name.toLowerCase() === 'month' ? ' AS month_field' : ''}`,
  );
  const [source, join] = own.includes('source') ? [[], ''] : [['items.source'], 'JOIN items USING (item_id)'];
  return `CREATE OR REPLACE TABLE stored.lake AS
    SELECT ${[...selected, ...source]}, strftime(${table}.${time}, '%Y-%m') AS ${MONTH}
    FROM ${table} ${join} ORDER BY source, ${table}.${time}`;
}

export const PARTITIONS = `SELECT DISTINCT source, ${MONTH} FROM stored.lake ORDER BY ALL`;

/** Spark refuses a column that is both in a file and in its path. */
export const rowsOfPartition = (source: string, month: string) =>
  `SELECT * EXCLUDE (source, ${MONTH}) FROM stored.lake WHERE source = '${source.replaceAll("'", "''")}' AND ${MONTH} = '${month}'`;

/** The sources that a disk which ignores case would put in another's folder. */
export function caseTwinsIn(sources: string[]): Set<string> {
  const spellings = new Map<string, Set<string>>();
  for (const source of sources)
    spellings.set(
      source.toLowerCase(),
      (spellings.get(source.toLowerCase()) ?? new Set<string>()).add(source),
    );
  return new Set([...spellings.values()].flatMap((twins) => (twins.size > 1 ? [...twins] : [])));
}

/** Hive escapes only ASCII, a character at a time. */
export function pathOfPartition(source: string, month: string, isCaseTwin: boolean): string {
  const escaped = source.replace(
    isCaseTwin ? /[^a-z\d_.\-\P{ASCII}]|\.$/gu : /[^\w.\-\P{ASCII}]|\.$/gu,
    (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
  return `source=${escaped}/month=${month}/${LAKE_FILE}`;
}
