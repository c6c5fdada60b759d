import { withFieldRenamed } from '../../core/recipe/edit.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { tell } from '../shared/ask.tsx';
import { TextSetting } from './inputs.tsx';

interface Props {
  name: string;
  bare?: boolean;
  recipe: Recipe;
  onChange(recipe: Recipe): void;
}

export function FieldName({ name, bare, recipe, onChange }: Props) {
  function rename(to: string) {
    if (Object.hasOwn(recipe.fields, to))
      tell('That name is taken', `Rename or remove the field "${to}" first.`);
    else onChange(withFieldRenamed(recipe, name, to));
  }
  return <TextSetting bare={bare} label="Name" value={name} onChange={(to) => to && rename(to)} />;
}
