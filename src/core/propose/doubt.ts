import type { Recipe } from '../recipe/schema.ts';

/** A reason to think that a recipe misreads the samples, with the readings that could replace it. */
export interface RecipeDoubt {
  /** The doubt in plain words, one or two sentences. */
  reason: string;
  examples: string[];
  /** What keeping the recipe gives, such as "Prices from 1 to 36". */
  keptEffect: string;
  /** The likeliest first. There may be none. */
  alternatives: {
    recipe: Recipe;
    /** The column of the price, or the comma-joined fields of the key. */
    choice: string;
    effect: string;
  }[];
}
