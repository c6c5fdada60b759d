import type { Recipe } from '../../recipe/schema.ts';

/** What each record gains. The key is its address, unless the item at that address has another. */
export const ITEM_KEY = '_key';
export const SHOP = '_shop';
export const SAVED_AT = '_saved_at';

export const isOfSavedPages = ({ source }: Recipe) =>
  source !== undefined && 'from' in source && source.from === SHOP;
