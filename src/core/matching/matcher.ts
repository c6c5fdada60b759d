import type { ItemPair } from './decisions.ts';

/** What matching knows of an item. */
export interface MatchItem {
  id: string;
  source: string;
  name: string;
  brand?: string;
  mpn?: string;
  /** As `core/offers/gtin.ts` spells it. */
  gtin?: string;
  /** The text of a size column. */
  size?: string;
  /** The shelf price, in the same currency for all items. */
  price?: number;
}

export interface Suggestion {
  itemIds: ItemPair;
  /** From 0 to 1. */
  score: number;
  kind: 'same' | 'other-pack';
}
