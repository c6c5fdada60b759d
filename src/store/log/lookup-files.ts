import { LarderError } from '../../core/errors.ts';
import { readRows } from '../../core/lookups/read-rows.ts';
import type { StoredLookup } from '../../core/lookups/schema.ts';
import type { LookupTable } from '../../core/lookups/table.ts';
import type { Databases } from '../platform/databases.ts';
import type { RawLog } from './raw-log.ts';
import { entriesOf } from './record-files.ts';

/** A recipe's preview asks for its tables at every keystroke. */
const TABLES_CACHED = 4;
const caches = new WeakMap<RawLog, Map<string, LookupTable>>();

export async function loadLookups(
  rawLog: RawLog,
  databases: Databases,
  lookups: readonly StoredLookup[],
): Promise<LookupTable[]> {
  const cache = caches.get(rawLog) ?? new Map<string, LookupTable>();
  caches.set(rawLog, cache);
  const tables: LookupTable[] = [];
  for (const lookup of lookups) {
    const key = JSON.stringify(lookup);
    const table = cache.get(key) ?? (await load(rawLog, databases, lookup));
    cache.delete(key);
    cache.set(key, table);
    tables.push(table);
  }
  for (const key of [...cache.keys()].slice(0, -Math.max(TABLES_CACHED, tables.length))) cache.delete(key);
  return tables;
}

async function load(rawLog: RawLog, databases: Databases, lookup: StoredLookup): Promise<LookupTable> {
  const { name, fileName, columns } = lookup;
  const file = await rawLog.findSound(lookup.sha256);
  if (!file)
    throw new LarderError(
      `The stored copy of the table ${name} is missing or damaged. Drop ${fileName} again, or restore a backup.`,
    );
  const keys = columns.map(({ from }) => from);
  return { name, columns, rows: (await readRows(entriesOf(databases, file.content, lookup), keys)).rows };
}
