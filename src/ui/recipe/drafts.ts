import { observable } from '../../client/observable.ts';
import type { Recipe } from '../../core/recipe/schema.ts';

/** Unsaved recipes by id. They are kept outside the screen, so that leaving it loses none. */
export const drafts = observable<ReadonlyMap<string, Recipe>>(new Map());

export function setDraft(id: string, recipe: Recipe | undefined): void {
  const next = new Map(drafts.get());
  if (recipe) next.set(id, recipe);
  else next.delete(id);
  drafts.set(next);
}
