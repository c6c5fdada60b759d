import { useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { store } from '../../client/store.ts';
import { messageOf } from '../../core/errors.ts';
import type { Preview, PreviewFiles } from '../../core/intake.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { queryClient } from '../shared/data.ts';

export interface PreviewState {
  /** The latest preview that worked. */
  shown: Preview | undefined;
  error: string | undefined;
  /** False if the recipe is known to be invalid, to read nothing, or to leave a question open. */
  mayBeAccepted: boolean;
  /** The recipe to store, if it is sound. A click often comes just as the last edit is being previewed. */
  accept(): Promise<Recipe | undefined>;
  /** The recipe with a field read from another place, and that field's settings proposed afresh. */
  withFrom(name: string, from: string): Promise<Recipe>;
}

export function usePreview(recipe: Recipe, files: PreviewFiles): PreviewState {
  const query = {
    queryKey: [
      'preview',
      useId(),
      JSON.stringify([
        recipe,
        files.incomingFiles?.map(({ table, format, shape, settings }) => [table, format, shape, settings]),
      ]),
    ],
    queryFn: () => store.previewRecipe(recipe, files),
    gcTime: 0,
  };
  const { data, error } = useQuery(query);
  const [shown, setShown] = useState(data);
  if (data && data !== shown) setShown(data);
  return {
    shown,
    error: error ? messageOf(error) : undefined,
    mayBeAccepted: !error && shown !== undefined && isSound(shown),
    withFrom: (name, from) => store.proposeField(recipe, name, from, files),
    accept: () =>
      queryClient.fetchQuery(query).then(
        (preview) => (isSound(preview) ? preview.recipe : undefined),
        () => undefined,
      ),
  };
}

const isSound = ({ questions, sampled }: Preview) =>
  questions.length === 0 && (sampled.items > 0 || sampled.records === 0);
