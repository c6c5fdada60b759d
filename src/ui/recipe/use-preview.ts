import { useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { store } from '../../client/store.ts';
import { messageOf } from '../../core/errors.ts';
import type { Preview, PreviewFiles } from '../../core/intake.ts';
import type { Recipe } from '../../core/recipe/schema.ts';

export interface PreviewState {
  /** The latest preview that worked. */
  shown: Preview | undefined;
  error: string | undefined;
  /** The recipe to store, once the current one is valid, reads something, and leaves no question open. */
  acceptable: Recipe | undefined;
}

export function usePreview(recipe: Recipe, files: PreviewFiles): PreviewState {
  const { data, error } = useQuery({
    queryKey: ['preview', useId(), JSON.stringify(recipe), files.arrivals?.[0]?.table],
    queryFn: () => store.previewRecipe(recipe, files),
    gcTime: 0,
  });
  const [shown, setShown] = useState(data);
  if (data && data !== shown) setShown(data);
  const isSound = data?.questions.length === 0 && (data.sampled.items > 0 || data.sampled.records === 0);
  return {
    shown,
    error: error ? messageOf(error) : undefined,
    acceptable: isSound ? data.recipe : undefined,
  };
}
