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

/** Two items of different sources that may be one product. Plain data, to be stored and chosen from. */
export interface Candidate {
  /** The lesser id first. */
  itemIds: ItemPair;
  /** In the order of `itemIds`. */
  sources: [string, string];
  /** The log-odds that the pair is right, before it is weighed against its rivals. */
  evidence: number;
  kind: Suggestion['kind'];
  /** Whether something speaks against recommending it, however alike the rest is. */
  isDoubted?: boolean;
}

/** What is settled already. */
export interface Decided {
  /** The items of each product that has several, whether a link or a GTIN joined them. A delisted one has no source. */
  products: Iterable<readonly { id: string; source?: string }[]>;
  /** The pairs judged `different` or `other-pack`. */
  apart: Iterable<Readonly<ItemPair>>;
}

/** Each list has its best pair first. */
export interface Suggestions {
  /** The pairs that are likely right. All are of the kind `same`. */
  recommended: Suggestion[];
  /** Less likely pairs of the kind `same`. */
  unsure: Suggestion[];
  otherPacks: Suggestion[];
}

/** Rises whenever the rules change, so that stored candidates are found again. */
export const MATCHER_VERSION = 6;
