import type { PriceLocator, SiteRule } from './rule.ts';

/** A page as it arrived. */
export interface PageSource {
  html: string;
  url: string;
  /** When it was fetched or saved. */
  time?: number;
}

export interface PageInQuestion extends PageSource {
  /** On a listing, the address of the product whose price is in question. */
  productUrl?: string | undefined;
}

/** An amount on a page that the user may name as its price. */
export interface PriceChoice {
  id: string;
  source: PriceLocator['source'];
  /** A decimal string. */
  price: string;
  currency?: string | undefined;
  /** What its sign can stand for. Empty if it has none. */
  currencies: readonly string[];
  text: string;
  before: string;
  after: string;
  /** The line above one that has no words of its own. */
  above?: string | undefined;
  isStruck: boolean;
  /** It is in the card of another product. */
  isOtherProduct: boolean;
  /** Larder takes it for the price now. */
  isChosen: boolean;
}

export interface PriceChoices {
  name?: string;
  /** The likeliest first. */
  choices: PriceChoice[];
  /** If there are none, why that may be. */
  whyNone?: string;
}

/** The user's choice, and the site's rule with that choice in it. */
export interface PickedPrice {
  site: string;
  rule: SiteRule;
  price: string;
  currency?: string | undefined;
  /** The currency that Larder had taken, if the user has settled on another. */
  formerCurrency?: string | undefined;
}

/** A fetcher's page, by the address that it asks for. */
export interface PageToCorrect {
  fetcherId: string;
  url: string;
}

export interface Correction extends Pick<PickedPrice, 'site' | 'formerCurrency'> {
  /** Null removes it. */
  rule: SiteRule | null;
  /** The address of the fetched page on which the price was picked. */
  url?: string | undefined;
}
