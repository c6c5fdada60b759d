/** What an import says of saved pages that are kept, though they give no price. */
import type { PageProducts } from '../../core/web/page-products.ts';

const MOST_NAMED = 10;

const NOTES = {
  noProduct: (names: string) =>
    `No product was found among the prices on ${names}. Such a page is kept, and its price can be picked in Problems.`,
  unsure: (names: string) =>
    `The price is not clear on ${names}. Open the item, and choose "Pick the price".`,
  noPrice: (names: string) => `The product has no price on ${names}.`,
};

export type PageLack = keyof typeof NOTES;

export function lackOf({ products: [first], isListing, isUnsure }: PageProducts): PageLack | undefined {
  if (!first) return 'noProduct';
  if (isListing || first.price) return undefined;
  return isUnsure ? 'unsure' : 'noPrice';
}

/** One note for each lack, however many pages have it. */
export function pageNotes(pages: readonly { name: string; lack: PageLack }[]): string[] {
  return Object.entries(NOTES).flatMap(([lack, noteOn]) => {
    const names = pages.filter((page) => page.lack === lack).map(({ name }) => name);
    const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
    return names.length > 0
      ? noteOn(new Intl.ListFormat('en-GB').format([...names.slice(0, MOST_NAMED), ...more]))
      : [];
  });
}
