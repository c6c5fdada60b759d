/** Makes Parquet's typed values look as they would in JSON, losing nothing. */
import type { SchemaElement, SchemaTree } from 'hyparquet';
import { isRecord } from '../json/parse.ts';

type Convert = (value: unknown) => unknown;

const FLOAT_DIGITS = 9;
const decoder = new TextDecoder();

/** Has the reader hand over the stored form of decimals, which it would round, and of types that it refuses. */
export function leftRaw(element: SchemaElement): SchemaElement {
  const { converted_type: type, logical_type: logical, scale = 0, precision = 0 } = element;
  if (type === 'INTERVAL' || type === 'BSON') return { ...element, converted_type: undefined };
  if (type !== 'DECIMAL') return element;
  return { ...element, converted_type: undefined, logical_type: logical ?? { type, scale, precision } };
}

export function converterFor(node: SchemaTree): Convert {
  const convert = singleConverterFor(node);
  const each = (value: unknown) => (value === null || value === undefined ? null : convert(value));
  return node.element.repetition_type === 'REPEATED' ? listOf(each) : each;
}

const listOf = (convert: Convert) => (value: unknown) =>
  Array.isArray(value) ? value.map(convert) : convert(value);

function singleConverterFor({ element, children }: SchemaTree): Convert {
  const [inner] = children;
  const kind = element.converted_type ?? element.logical_type?.type;
  if (!inner || kind === 'VARIANT') return leafConverterFor(element);
  if (kind === 'LIST') {
    const [only, ...others] = inner.children;
    return only && others.length === 0 ? listOf(converterFor(only)) : converterFor(inner);
  }
  const mapValue = kind === 'MAP' ? inner.children[1] : undefined;
  const convertValue = mapValue ? converterFor(mapValue) : plain;
  const fields = new Map(mapValue ? [] : children.map((child) => [child.element.name, converterFor(child)]));
  return (value) => mapValues(value, (member, key) => (fields.get(key) ?? convertValue)(member));
}

function leafConverterFor({
  type,
  converted_type: converted,
  logical_type: logical,
}: SchemaElement): Convert {
  if (logical?.type === 'DECIMAL') return (value) => decimalOf(unscaled(value), logical.scale);
  if (type === 'FLOAT') return (value) => shortestFloat(Number(value));
  if (converted === 'DATE') return (value) => isoText(value)?.replace(/T.*/, '') ?? null;
  if (logical?.type === 'TIMESTAMP' && !logical.isAdjustedToUTC) {
    return (value) => isoText(value)?.replace('Z', '') ?? null;
  }
  return plain;
}

function plain(value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  if (typeof value !== 'object') return value ?? null;
  if (value instanceof Date) return isoText(value);
  if (value instanceof Uint8Array) return decoder.decode(value);
  return Array.isArray(value) ? value.map(plain) : mapValues(value, plain);
}

function mapValues(value: unknown, convert: (member: unknown, key: string) => unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, convert(member, key)]));
}

const isoText = (value: unknown): string | null => (value instanceof Date ? value.toJSON() : null);

function unscaled(value: unknown): bigint {
  if (!(value instanceof Uint8Array)) return BigInt(String(value));
  const unsigned = value.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return BigInt.asIntN(value.length * 8, unsigned);
}

/** Never bare text, in which the point of "1.299" could be read as grouping thousands. */
function decimalOf(units: bigint, scale: number): number | { $numberDecimal: string } {
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, '0');
  const point = digits.length - scale;
  const fraction = digits.slice(point).replace(/0+$/, '');
  const text = `${units < 0n ? '-' : ''}${digits.slice(0, point)}${fraction && `.${fraction}`}`;
  const number = Number(text);
  return String(number) === text && Math.abs(number) <= Number.MAX_SAFE_INTEGER
    ? number
    : { $numberDecimal: text };
}

/** 19.99 stored in 32 bits would otherwise come back as 19.989999771118164. */
function shortestFloat(value: number): number | null {
  if (!Number.isFinite(value)) return null;
  for (let digits = 1; digits < FLOAT_DIGITS; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(FLOAT_DIGITS));
}
