/** Watched links: what the screens and the fetching code both know of them. */
import type { Collection } from '../journal/collection.ts';
import type { Import } from '../journal/entries.ts';
import type { ItemView } from '../views.ts';
import type { Product } from '../web/markup/product.ts';
import { type Attempt, type Failure, pageOf } from './attempt.ts';

export const MOST_LINKS = 50;
export const WATCH_HOURS = 6;

/** A fetcher of watched links is an ordinary one, known by its id, so that it can be renamed and edited. */
export const WATCH_ID_PREFIX = 'watched-';
export const isWatchFetcher = (id: string | undefined) => id?.startsWith(WATCH_ID_PREFIX) === true;

export const watchFetchersOf = ({ fetchers }: Collection) =>
  [...fetchers.values()].filter(({ id }) => isWatchFetcher(id));

/** Its pages are those that the user chose one by one, and so no scrape of their shop. */
export const isOfChosenPages = ({ format, fetcherId }: Pick<Import, 'format' | 'fetcherId'>) =>
  format?.kind === 'html' || isWatchFetcher(fetcherId);

/** It has watched links, and no file but their pages and saved ones. */
export const isWatchList = (collection: Collection) =>
  watchFetchersOf(collection).length > 0 && [...collection.imports.values()].every(isOfChosenPages);

/** A link with parameters stands for itself, since a shop may drop the one that names a variant as it redirects. */
export const pageReached = (link: string, finalUrl: string) =>
  new URL(link).search ? link : pageOf(finalUrl);

export interface LinkFailure extends Pick<Attempt, 'cause' | 'refusedHost'> {
  outcome: Failure;
  note: string;
  /** The site's, if it answered. */
  status: number | null;
}

/** What a pasted link leads to. Amounts are decimal strings. */
export type LinkPreview =
  | {
      kind: 'product';
      /** By `pageReached`. */
      page: string;
      name?: string;
      price?: string;
      regularPrice?: string;
      currency?: string;
      inStock?: boolean;
    }
  | {
      kind: 'listing';
      page: string;
      name?: string;
      products: number;
      /** Its first few. */
      examples: Pick<Product, 'name' | 'price' | 'currency'>[];
      hasMore: boolean;
    }
  | ({ kind: 'failed'; hasPage: boolean } & LinkFailure);

export interface LinkToWatch {
  url: string;
  /** Packed money. */
  target?: string;
}

export interface WatchedLink {
  url: string;
  fetcherId: string;
  /** The page's heading, for a link that is not one item's. */
  name?: string;
  item?: ItemView;
  /** That of `item`, or of the item to come, which may have a target already. */
  itemId: string;
  /** Of a listing, on the pages that its last check has fetched. */
  products?: number;
  checkedAt?: number;
  /** Why the last check failed. `page` is the number of a listing's page, if that is not the first. */
  failure?: LinkFailure & { page?: number };
  /** A listing's last check has further pages to fetch. */
  isPartial?: boolean;
  /** Undefined unless it is checked at an interval. */
  dueAt?: number;
}
