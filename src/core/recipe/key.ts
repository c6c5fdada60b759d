import { plainText, type Value } from '../values.ts';
import type { Recipe } from './schema.ts';

/** Makes an item's key from its clean values. A compound key reads `Blue mug | 300 ml`. */
export function keyReader({ key, fields }: Recipe): (values: readonly Value[]) => string | null {
  const names = Object.keys(fields);
  const parts = key.map((name) => {
    const [index, type] = [names.indexOf(name), fields[name]?.type ?? 'text'];
    return (values: readonly Value[]) => {
      const value = values[index] ?? null;
      return value === null ? null : plainText(value, type);
    };
  });
  const [only] = parts;
  if (only && parts.length === 1) return only;
  return (values) => {
    const texts = parts.map((part) => part(values));
    if (texts.every((text) => text === null)) return null;
    return texts.map((text) => text?.replace(/[|\\]/g, '\\$&') ?? '').join(' | ');
  };
}
