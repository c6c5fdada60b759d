import type { Page } from '../page.ts';
import { type BuyButton, buyButtonsOn } from './buttons.ts';
import { type PageText, textOf } from './page-text.ts';
import { Regions } from './regions.ts';
import { type Title, titleOn } from './title.ts';

/** The landmarks of a page that may be a product's. */
export interface Layout {
  page: Page;
  text: PageText;
  title: Title | undefined;
  regions: Regions;
  buttons: BuyButton[];
}

export function layoutOf(page: Page, markedName: string | undefined): Layout {
  const title = titleOn(page, markedName);
  const regions = new Regions(page, title);
  return { page, text: textOf(page), title, regions, buttons: buyButtonsOn(page, regions) };
}
