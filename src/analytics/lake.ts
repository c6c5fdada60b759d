/** A table as Parquet files in folders named by source and month, which Spark, Trino and DuckDB read as columns. */
import { LarderError } from '../core/errors.ts';
import type { Column } from '../core/recipe/columns.ts';
import { quoted } from '../core/sql/quoted.ts';
import { sqlSchema } from '../core/sql/schema.ts';

export const LAKE_TABLES = ['items', 'history', 'daily'];
export const LAKE_FILE = 'data.parquet';
export const EMPTY_LAKE_FILE = 'no-rows.parquet';

export interface LakeFile {
  path: string;
  /** Absent for the file that has no rows. */
  source?: string;
  content(): Promise<Blob>;
}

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
const ROWS = `SELECT * EXCLUDE (source, ${MONTH}) FROM stored.lake`;

const rowsOfPartition = (source: string, month: string) =>
  `${ROWS} WHERE source = '${source.replaceAll("'", "''")}' AND ${MONTH} = '${month}'`;

/** Whatever a reader might take for a number, a date or a null. */
const MAY_NOT_BE_TEXT = /^[\s+.-]*(?:\d|(?:nan|inf|infinity|epoch|null)\s*$)/i;

/** The lake's files for these rows of `PARTITIONS`, each with the query of its rows. */
export function filesOfLake(partitions: string[][]): (Omit<LakeFile, 'content'> & { sql: string })[] {
  const sources = partitions.map(([source = '']) => source);
  const twins = caseTwinsIn(sources);
  const files = partitions.map(([source = '', month = '']) => ({
    path: pathOfPartition(source, month, twins.has(source)),
    source,
    sql: rowsOfPartition(source, month),
  }));
  if (files.length === 0 || !sources.every((source) => MAY_NOT_BE_TEXT.test(source))) return files;
  // Readers guess a column's type from the folders' names, after decoding them, and would merge 001 with 1.
  // One folder whose name can only be text prevents that.
  return [
    ...files,
    { path: `source=none/month=${partitions[0]?.[1]}/${EMPTY_LAKE_FILE}`, sql: `${ROWS} LIMIT 0` },
  ];
}

/** The sources that a disk which ignores case would put in another's folder. */
function caseTwinsIn(sources: string[]): Set<string> {
  const spellings = new Map<string, Set<string>>();
  for (const source of sources)
    spellings.set(
      source.toLowerCase(),
      (spellings.get(source.toLowerCase()) ?? new Set<string>()).add(source),
    );
  return new Set([...spellings.values()].flatMap((twins) => (twins.size > 1 ? [...twins] : [])));
}

/** Hive escapes only ASCII, a character at a time. */
function pathOfPartition(source: string, month: string, isCaseTwin: boolean): string {
  const escaped = source.replace(
    isCaseTwin ? /[^a-z\d_.\-\P{ASCII}]|\.$/gu : /[^\w.\-\P{ASCII}]|\.$/gu,
    (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
  return `source=${escaped}/month=${month}/${LAKE_FILE}`;
}
