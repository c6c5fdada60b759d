import { withNameReplaced } from '../formula/names.ts';
import type { Field, Recipe } from './schema.ts';

/** A copy with `changes` applied, where undefined removes a setting. The same object if nothing changes. */
export function amended<Settings extends object>(settings: Settings, changes: Partial<Settings>): Settings {
  if (Object.entries(changes).every(([name, value]) => settings[name as keyof Settings] === value))
    return settings;
  const entries = Object.entries({ ...settings, ...changes }).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries) as Settings;
}

export function withField(recipe: Recipe, name: string, field: Field): Recipe {
  return { ...recipe, fields: { ...recipe.fields, [name]: field } };
}

export function withoutField(recipe: Recipe, name: string): Recipe {
  const fields = Object.fromEntries(Object.entries(recipe.fields).filter(([other]) => other !== name));
  return { ...withKeyPart(recipe, name, false), fields };
}

export function withKeyPart(recipe: Recipe, name: string, isPart: boolean): Recipe {
  const others = recipe.key.filter((part) => part !== name);
  return { ...recipe, key: isPart ? [...others, name] : others };
}

export function withFieldRenamed(recipe: Recipe, from: string, to: string): Recipe {
  const rename = (name: string) => (name === from ? to : name);
  const fields = Object.entries(recipe.fields).map(([name, field]) => [
    rename(name),
    amended(field, { formula: field.formula && withNameReplaced(field.formula, from, to) }),
  ]);
  const renamed = { ...recipe, key: recipe.key.map(rename), fields: Object.fromEntries(fields) };
  if (recipe.fields[from]?.formula === undefined) return renamed;
  // Only a computed field is named by the settings that otherwise hold a path.
  const { source, time, timeOfDay, timeMonth, timeDay } = recipe;
  return amended<Recipe>(renamed, {
    source: source && 'from' in source ? { from: rename(source.from) } : source,
    time: Array.isArray(time) ? time.map(rename) : time && rename(time),
    timeOfDay: timeOfDay && rename(timeOfDay),
    timeMonth: timeMonth && rename(timeMonth),
    timeDay: timeDay && rename(timeDay),
  });
}
