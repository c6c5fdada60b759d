import type { Recipe } from '../../recipe/schema.ts';

/** What each record gains. The key is its address, unless the item at that address has another. */
export const ITEM_KEY = '_page_key';
export const SHOP = '_page_shop';
export const SAVED_AT = '_page_saved_at';

export const isOfSavedPages = ({ source }: Recipe) =>
  source !== undefined && 'from' in source && source.from === SHOP;

/** This field only repeats the item's key, so screens need not show it. */
export const isPageKey = (field: string, recipes: readonly { recipe: Recipe }[]) =>
  recipes.some(({ recipe }) => recipe.fields[field]?.from === ITEM_KEY);
