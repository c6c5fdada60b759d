import { useState } from 'react';
import { jsonOf } from '../../core/clean/json.ts';
import { messageOf } from '../../core/errors.ts';
import { parseRecipe } from '../../core/recipe/parse.ts';
import type { Recipe } from '../../core/recipe/schema.ts';

export function JsonEditor({ recipe, onChange }: { recipe: Recipe; onChange(recipe: Recipe): void }) {
  // The typed text stays as typed while it is being typed, and for as long as it belongs to the current recipe.
  const [typed, setTyped] = useState<{ text: string; recipe: Recipe; error?: string }>();
  const [isFocused, setFocused] = useState(false);
  const current = typed && (isFocused || jsonOf(typed.recipe) === jsonOf(recipe)) ? typed : undefined;

  function type(text: string) {
    try {
      const parsed = parseRecipe(JSON.parse(text));
      setTyped({ text, recipe: parsed });
      onChange(parsed);
    } catch (error) {
      setTyped({ text, recipe, error: messageOf(error) });
    }
  }

  return (
    <>
      <textarea
        aria-label="Recipe as JSON"
        rows={16}
        spellCheck={false}
        onFocus={() => {
          setTyped(current);
          setFocused(true);
        }}
        onBlur={() => setFocused(false)}
        value={current?.text ?? JSON.stringify(recipe, null, 2)}
        onChange={({ target }) => type(target.value)}
      />
      {current?.error && (
        <p className="notice error" role="alert">
          {current.error} The last valid recipe still applies.
        </p>
      )}
    </>
  );
}
