import { LarderError } from '../errors.ts';
import type { FieldType } from './field-types.ts';
import type { Recipe } from './schema.ts';

export interface Column {
  name: string;
  type: FieldType;
  tracked: boolean;
  /** Its first recipe reads it with `canonical`. Later ones follow, so that they name the same items. */
  canonical?: true;
  /** At most one column of a collection is. */
  followed?: true;
}

/** A collection's one set of columns: every field of its recipes, tracked if any of them tracks it. */
export function columnsOf(recipes: readonly Recipe[]): Column[] {
  const columns = new Map<string, Column>();
  for (const recipe of recipes) {
    for (const [name, { type, track = true, canonical }] of Object.entries(recipe.fields)) {
      const known = columns.get(name.toLowerCase());
      if (!known)
        columns.set(name.toLowerCase(), { name, type, tracked: track, ...(canonical && { canonical }) });
      else if (known.name === name && storedAs(known.type) === storedAs(type)) known.tracked ||= track;
      else {
        throw new LarderError(
          `The field "${name}" (${type}) of recipe "${recipe.name}" clashes with this collection's column ` +
            `"${known.name}" (${known.type}). Give it that name and type, or another name.`,
        );
      }
    }
  }
  for (const { name, type } of columns.values()) {
    if (type === 'money' && columns.has(`${name.toLowerCase()}_currency`)) {
      throw new LarderError(
        `The money field "${name}" needs the column "${name}_currency", which another field has. Rename one.`,
      );
    }
  }
  return [...columns.values()];
}

function storedAs(type: FieldType): FieldType {
  if (type === 'url') return 'text';
  return type === 'stock' ? 'boolean' : type;
}
