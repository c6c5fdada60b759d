/** The records in an object that is a whole table, with no list of records in it. */
import type { RawRecord } from '../../values.ts';
import type { JsonTable } from '../format.ts';
import { isRecord } from './parse.ts';
import { type Candidate, namesACollection, namesAField, sharedOn } from './wrappers.ts';

export interface TablePlace {
  form: JsonTable;
  /** The keys that lead to it. */
  keys: string[];
}

/** Guesses where the table is. Undefined if the object, which must be alone in its file, is one record. */
export function tableIn(value: RawRecord): TablePlace | undefined {
  const form = formOf(value);
  if (form) return { form, keys: [] };
  const key = Object.keys(value).find(namesACollection) ?? '';
  const inner = value[key];
  const table = isRecord(inner) && !Object.keys(value).some(namesAField) ? tableIn(inner) : undefined;
  return table && { form: table.form, keys: [key, ...table.keys] };
}

export function formOf(table: RawRecord): JsonTable | undefined {
  if (fromRows(table)) return 'rows';
  if (holdsColumns(table)) return 'columns';
  return holdsRecordsByKey(table) ? 'map' : undefined;
}

/** Undefined if `value` has no such table. */
export function recordsIn(value: RawRecord, { form, keys }: TablePlace): RawRecord[] | undefined {
  const path: Candidate['path'] = [];
  let table = value;
  for (const key of keys) {
    const inner = table[key];
    if (!isRecord(inner)) return undefined;
    path.push({ holder: table, key });
    table = inner;
  }
  const records = READERS[form](table);
  const shared = sharedOn(path);
  return keys.length > 0 ? records?.map((record) => ({ ...shared, ...record })) : records;
}

const READERS = { rows: fromRows, columns: fromColumns, map: fromMap };

/** `{"columns": ["name"], "data": [["Mug"]]}` */
function fromRows({ columns, data }: RawRecord): RawRecord[] | undefined {
  if (!Array.isArray(columns) || !columns.every((name) => typeof name === 'string')) return undefined;
  if (!Array.isArray(data) || !data.every((row) => Array.isArray(row) && row.length === columns.length))
    return undefined;
  return data.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]])));
}

/** `{"name": {"0": "Mug"}, "price": {"0": 5}}`, as pandas writes by default, or the same with lists. */
function fromColumns(table: RawRecord): RawRecord[] | undefined {
  const keys = rowKeysOf(table);
  const columns = Object.entries(table as Record<string, RawRecord>);
  const areLists = Object.values(table).some(Array.isArray);
  return keys?.map((key) => ({
    ...(!areLists && { key }),
    ...Object.fromEntries(columns.map(([name, cells]) => [name, cells[key]])),
  }));
}

/** The keys that every member has, if they all have the same. */
function rowKeysOf(table: RawRecord): string[] | undefined {
  const columns = Object.values(table);
  if (!columns.every(isFilledObject)) return undefined;
  const keys = Object.keys(columns[0] ?? {});
  const hasEveryRow = (cells: object) =>
    Object.keys(cells).length === keys.length && keys.every((key) => Object.hasOwn(cells, key));
  return columns.every(hasEveryRow) ? keys : undefined;
}

function holdsColumns(table: RawRecord): boolean {
  const names = Object.keys(table);
  const keys = rowKeysOf(table);
  if (names.length < 2 || !keys || keys.some(namesAField)) return false;
  // Scrapy's item loaders put every value of one record in a list.
  if (keys.length < 2 && Object.values(table).some(Array.isArray)) return false;
  return areIds(keys) || (keys.length > names.length && names.some(namesAField));
}

/** `{"A1": {"name": "Mug"}, "A2": {"name": "Pot"}}` */
function fromMap(map: RawRecord): RawRecord[] | undefined {
  const members = Object.entries(map);
  if (!members.every((member): member is [string, RawRecord] => isRecord(member[1]))) return undefined;
  return members.map(([key, record]) => ({ key, ...record }));
}

function holdsRecordsByKey(map: RawRecord): boolean {
  const records = Object.values(map);
  if (records.length < 2 || !records.every(isRecord)) return false;
  const keys = Object.keys(map);
  const fields = Object.keys(records[0] ?? {});
  const isUsual = (field: string) =>
    records.filter((record) => Object.hasOwn(record, field)).length > records.length / 2;
  return areIds(keys) || (!keys.some(namesAField) && fields.filter(namesAField).some(isUsual));
}

const isFilledObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && Object.keys(value).length > 0;
const areIds = (keys: readonly string[]) => keys.every((key) => /\d|\/\//.test(key));
