import {
  Bool,
  type Data,
  DateDay,
  Decimal,
  Float64,
  Int32,
  Int64,
  makeData,
  RecordBatch,
  Table,
  TimestampMicrosecond,
  tableToIPC,
  Utf8,
} from 'apache-arrow';
import { type CopiedCell, MONEY_TYPE, type SqlType } from '../core/sql/declaration.ts';
import { MONEY_DECIMALS } from '../core/values.ts';

type InputValues = ArrayLike<CopiedCell>;

export interface InputColumn {
  type: SqlType;
  values: InputValues;
}

/** An Arrow stream of the columns. Arrow's own builders need `eval`, so the buffers are filled here. */
export function arrowStreamOf(columns: InputColumn[]): Uint8Array {
  const children = columns.map((column, index) => [`c${index}`, dataOf(column)] as const);
  return tableToIPC(new Table(new RecordBatch(Object.fromEntries(children))), 'stream');
}

function dataOf({ type, values }: InputColumn): Data {
  const shape = { length: values.length, nullBitmap: bitmap(values, (value) => value !== null) };
  switch (type) {
    case 'VARCHAR':
      return makeData({ ...shape, type: new Utf8(), ...utf8(values) });
    case 'BOOLEAN':
      return makeData({ ...shape, type: new Bool(), data: bitmap(values, Boolean) });
    case 'INTEGER':
      return makeData({ ...shape, type: new Int32(), data: new Int32Array(values as ArrayLike<number>) });
    case 'BIGINT':
      return makeData({
        ...shape,
        type: new Int64(),
        data: BigInt64Array.from(values, (one) => BigInt(one ?? 0)),
      });
    case 'DATE':
      return makeData({ ...shape, type: new DateDay(), data: new Int32Array(values as ArrayLike<number>) });
    case 'DOUBLE':
      return makeData({ ...shape, type: new Float64(), data: new Float64Array(values as ArrayLike<number>) });
    case 'TIMESTAMP':
      return makeData({ ...shape, type: new TimestampMicrosecond(), data: microseconds(values) });
    case MONEY_TYPE:
      return makeData({ ...shape, type: new Decimal(MONEY_DECIMALS, 18, 128), data: int128(values) });
    default:
      throw new Error(`No stored column has the type ${type}.`);
  }
}

function bitmap(values: InputValues, isSet: (value: unknown) => boolean): Uint8Array {
  const bytes = new Uint8Array(Math.ceil(values.length / 8));
  for (let row = 0; row < values.length; row++) {
    if (isSet(values[row])) bytes[row >> 3] = (bytes[row >> 3] ?? 0) | (1 << (row & 7));
  }
  return bytes;
}

function utf8(values: InputValues): { data: Uint8Array; valueOffsets: Int32Array } {
  // A call to the encoder costs more than a short text does, so it gets them all at once.
  const texts = Array.from(values, (value) => String(value ?? '').toWellFormed());
  const data = new TextEncoder().encode(texts.join(''));
  const valueOffsets = new Int32Array(texts.length + 1);
  const isAscii = data.length === texts.reduce((sum, text) => sum + text.length, 0);
  let end = 0;
  texts.forEach((text, row) => {
    end += isAscii ? text.length : utf8Length(text);
    valueOffsets[row + 1] = end;
  });
  return { data, valueOffsets };
}

function utf8Length(text: string): number {
  let length = text.length;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    const isSurrogate = unit >= 0xd800 && unit < 0xe000;
    if (unit >= 0x80) length += unit < 0x800 || isSurrogate ? 1 : 2;
  }
  return length;
}

function microseconds(values: InputValues): BigInt64Array {
  const data = new BigInt64Array(values.length);
  for (let row = 0; row < values.length; row++) data[row] = BigInt(values[row] ?? 0) * 1000n;
  return data;
}

function int128(values: InputValues): Uint32Array {
  const halves = new BigInt64Array(values.length * 2);
  for (let row = 0; row < values.length; row++) {
    const units = BigInt(values[row] ?? 0);
    halves[2 * row] = units;
    halves[2 * row + 1] = units >> 64n;
  }
  return new Uint32Array(halves.buffer);
}
