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
  return {
    ...recipe,
    key: recipe.key.map(rename),
    fields: Object.fromEntries(Object.entries(recipe.fields).map(([name, field]) => [rename(name), field])),
  };
}
