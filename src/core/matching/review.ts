/** What the Matches screen reads. */
import type { Value } from '../values.ts';
import type { ItemPair } from './decisions.ts';
import type { MatchItem, Suggestions } from './matcher.ts';

export type PairList = keyof Suggestions | 'gtins' | 'linked' | 'rejected';

export interface PairFilter {
  list: PairList;
  /** One source or two, in the order in which their items are shown. */
  sources?: string[];
}

export interface ListedPair {
  itemIds: ItemPair;
  sources: [string, string];
  /** Only a suggestion has one. */
  score?: number;
  /** What joins a linked pair, or would join one of the list `gtins`. */
  tie?: 'gtin' | 'link' | 'other-pack';
}

export interface PairItem extends Omit<MatchItem, 'price'> {
  /** What the size column or the name says of the whole pack. */
  pack?: { amount: string; unit: string };
  url?: string;
  price: Value;
  unitPrice?: { price: string; unit: string };
}

export type PairView = ListedPair & { items: [PairItem, PairItem] };
