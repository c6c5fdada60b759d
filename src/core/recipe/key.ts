import { decimalOf, moneyOf, type Value } from '../values.ts';
import type { FieldType } from './columns.ts';
import type { Recipe } from './schema.ts';

/** Makes an item's key from its clean values. A compound key reads `Blue mug | 300 ml`. */
export function keyReader({ key, fields }: Recipe): (values: readonly Value[]) => string | null {
  const names = Object.keys(fields);
  const parts = key.map((name) => {
    const [index, type] = [names.indexOf(name), fields[name]?.type];
    return (values: readonly Value[]) => spelled(values[index] ?? null, type);
  });
  const [only] = parts;
  if (only && parts.length === 1) return only;
  return (values) => {
    const texts = parts.map((part) => part(values));
    if (texts.every((text) => text === null)) return null;
    return texts.map((text) => text?.replace(/[|\\]/g, '\\$&') ?? '').join(' | ');
  };
}

function spelled(value: Value, type: FieldType | undefined): string | null {
  if (value === null) return null;
  if (type === 'time') return new Date(Number(value)).toISOString();
  const amount = type === 'money' ? moneyOf(value) : null;
  return amount ? `${decimalOf(amount.units)} ${amount.currency ?? ''}`.trim() : String(value);
}
