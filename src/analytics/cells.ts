import { type Data, DataType, TimeUnit, Vector } from 'apache-arrow';
import type { Cell, Row } from '../core/sql/results.ts';

type Reader = (row: number) => Cell;

const UTF8 = new TextDecoder('utf-8', { ignoreBOM: true });
const DAY_MS = 86_400_000;
const MAX_DATE_MS = 8.64e15;
const INFINITE_TICKS = 2n ** 63n - 1n;

/**
 * Reads an Arrow column exactly: Arrow's own getters round timestamps and leave decimals as raw words.
 * A HUGEINT arrives as a DECIMAL(38,0), so `hugeint` says which of the two the column holds.
 */
export function cellReader(data: Data, hugeint: boolean): Reader {
  const read = data.children.length > 0 ? nestedReader(data, hugeint) : scalarReader(data, hugeint);
  return data.nullCount === 0 ? read : (row) => (data.getValid(row) ? read(row) : null);
}

/** A cell as it is written in a flat file. */
export function cellText(cell: Cell): string {
  return typeof cell === 'object' ? jsonOf(cell) : String(cell);
}

/** JSON has no NaN or Infinity, and would write them as null. */
export function jsonOf(cell: Cell): string {
  return JSON.stringify(cell, (_, value) =>
    typeof value === 'number' && !Number.isFinite(value) ? String(value) : value,
  );
}

export function rowOf(columns: readonly { name: string }[], cells: Cell[]): Row {
  return Object.fromEntries(columns.map(({ name }, index) => [name, cells[index] ?? null]));
}

function scalarReader(data: Data, hugeint: boolean): Reader {
  const { type, values, valueOffsets } = data;
  if (DataType.isDecimal(type)) {
    const isInteger = hugeint && type.precision === 38 && type.scale === 0;
    const view = new DataView(values.buffer, values.byteOffset, values.byteLength);
    return (row) => {
      const units = (view.getBigInt64(16 * row + 8, true) << 64n) + view.getBigUint64(16 * row, true);
      return isInteger ? integer(units) : decimal(units, type.scale);
    };
  }
  if (DataType.isTimestamp(type)) {
    const digits = type.unit === TimeUnit.NANOSECOND ? 9 : 6;
    return (row) => timestamp(values[row], digits);
  }
  if (DataType.isDate(type)) return (row) => isoText(values[row] * DAY_MS).replace(/T.*/, '');
  if (DataType.isTime(type)) return (row) => timeOfDay(values[row]);
  if (DataType.isInt(type) && type.bitWidth === 64) return (row) => integer(values[row]);
  const bytesAt = (row: number) => values.subarray(valueOffsets[row], valueOffsets[row + 1]);
  if (DataType.isUtf8(type)) return (row) => UTF8.decode(bytesAt(row));
  if (DataType.isBinary(type)) return (row) => blob(bytesAt(row));
  const vector = new Vector([data]);
  return (row) => vector.get(row);
}

function nestedReader(data: Data, hugeint: boolean): Reader {
  const { type, valueOffsets } = data;
  const children = data.children.map((child) => cellReader(child, hugeint));
  if (DataType.isStruct(type)) {
    return (row) =>
      rowOf(
        type.children,
        children.map((read) => read(row)),
      );
  }
  const startOf = (row: number) => (DataType.isFixedSizeList(type) ? row * type.listSize : valueOffsets[row]);
  const list = (row: number) => {
    const start = startOf(row);
    return Array.from(
      { length: startOf(row + 1) - start },
      (_, index) => children[0]?.(start + index) ?? null,
    );
  };
  return DataType.isMap(type) ? (row) => objectOf(list(row) as Row[]) : list;
}

function objectOf(entries: Row[]): Row {
  return Object.fromEntries(entries.map(({ key = null, value = null }) => [cellText(key), value]));
}

function integer(value: bigint): number | string {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

function decimal(units: bigint, scale: number): string {
  if (scale === 0) return String(units);
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, '0');
  return `${units < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** As `toISOString`, with more digits only where the time has them. A tick is 10^-digits seconds. */
function timestamp(ticks: bigint, digits: number): string {
  if (ticks === INFINITE_TICKS || ticks === -INFINITE_TICKS) return isoText(Number(ticks));
  const perMillisecond = 10n ** BigInt(digits - 3);
  const rest = ((ticks % perMillisecond) + perMillisecond) % perMillisecond;
  const text = isoText(Number((ticks - rest) / perMillisecond));
  return rest === 0n ? text : text.replace('Z', `${String(rest).padStart(digits - 3, '0')}Z`);
}

/** A time past the range of a `Date`, some 270,000 years either way, counts as DuckDB's `infinity`. */
function isoText(milliseconds: number): string {
  if (Math.abs(milliseconds) <= MAX_DATE_MS) return new Date(milliseconds).toISOString();
  return milliseconds < 0 ? '-infinity' : 'infinity';
}

function timeOfDay(microseconds: bigint): string {
  const hours = String(microseconds / 3_600_000_000n).padStart(2, '0');
  return (
    hours +
    timestamp(microseconds, 6)
      .slice(13)
      .replace(/\.?0*Z$/, '')
  );
}

/** As DuckDB prints one, so that a cast to BLOB restores it. */
function blob(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => {
    const character = String.fromCharCode(byte);
    const isPlain = /[ -~]/.test(character) && !/["'\\]/.test(character);
    return isPlain ? character : `\\x${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  }).join('');
}
