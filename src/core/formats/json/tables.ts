/** Finds the records in an object that is a whole table, with no list of records in it. */
import type { RawRecord } from '../../values.ts';
import { isRecord } from './parse.ts';
import { namesACollection, namesAField, sharedOn } from './wrappers.ts';

/** Undefined if the object, which must be alone in its file, is one record. */
export function recordsIn(table: RawRecord): RawRecord[] | undefined {
  return fromRows(table) ?? fromColumns(table) ?? fromMap(table) ?? fromWrappedMap(table);
}

/** `{"columns": ["name"], "data": [["Mug"]]}` */
function fromRows({ columns, data }: RawRecord): RawRecord[] | undefined {
  if (!Array.isArray(columns) || !columns.every((name) => typeof name === 'string')) return undefined;
  if (!Array.isArray(data) || !data.every((row) => Array.isArray(row) && row.length === columns.length))
    return undefined;
  return data.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]])));
}

/** `{"name": {"0": "Mug"}, "price": {"0": 5}}`, as pandas writes by default, or the same with lists. */
function fromColumns(table: RawRecord): RawRecord[] | undefined {
  const columns = Object.entries(table);
  if (
    columns.length < 2 ||
    !columns.every((column): column is [string, RawRecord] => isFilledObject(column[1]))
  )
    return undefined;
  const keys = Object.keys(columns[0]?.[1] ?? {});
  const hasEveryRow = (cells: RawRecord) =>
    Object.keys(cells).length === keys.length && keys.every((key) => Object.hasOwn(cells, key));
  const isIndex = areIds(keys) || (keys.length > columns.length && Object.keys(table).some(namesAField));
  if (!isIndex || keys.some(namesAField) || !columns.every(([, cells]) => hasEveryRow(cells)))
    return undefined;
  const areLists = columns.some(([, cells]) => Array.isArray(cells));
  // Scrapy's item loaders put every value of one record in a list.
  if (areLists && keys.length < 2) return undefined;
  return keys.map((key) => ({
    ...(!areLists && { key }),
    ...Object.fromEntries(columns.map(([name, cells]) => [name, cells[key]])),
  }));
}

/** `{"A1": {"name": "Mug"}, "A2": {"name": "Pot"}}` */
function fromMap(map: RawRecord): RawRecord[] | undefined {
  const members = Object.entries(map);
  if (members.length < 2 || !members.every((member): member is [string, RawRecord] => isRecord(member[1])))
    return undefined;
  const keys = Object.keys(map);
  const fields = Object.keys(members[0]?.[1] ?? {});
  const isUsual = (field: string) =>
    members.filter(([, record]) => Object.hasOwn(record, field)).length > members.length / 2;
  const holdsRecords = areIds(keys) || (!keys.some(namesAField) && fields.filter(namesAField).some(isUsual));
  return holdsRecords ? members.map(([key, record]) => ({ key, ...record })) : undefined;
}

function fromWrappedMap(holder: RawRecord): RawRecord[] | undefined {
  const key = Object.keys(holder).find(namesACollection) ?? '';
  const inner = holder[key];
  if (!isRecord(inner) || Object.keys(holder).some(namesAField)) return undefined;
  const shared = sharedOn([{ holder, key }]);
  return recordsIn(inner)?.map((record) => ({ ...shared, ...record }));
}

const isFilledObject = (value: unknown) =>
  typeof value === 'object' && value !== null && Object.keys(value).length > 0;
const areIds = (keys: readonly string[]) => keys.every((key) => /\d|\/\//.test(key));
