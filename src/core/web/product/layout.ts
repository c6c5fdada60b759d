import type { Element } from 'domhandler';
import type { Page } from '../page.ts';
import { type BuyButton, buyButtonsOn } from './buttons.ts';
import { type PageText, textOf } from './page-text.ts';
import { perPage } from './per-page.ts';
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

const layoutsOn = perPage(() => new Map<Element | undefined, Layout>());

/** `markedName` helps to find the title. Readers that agree on the title share one layout. */
export function layoutOf(page: Page, markedName: string | undefined): Layout {
  const title = titleOn(page, markedName);
  let layout = layoutsOn(page).get(title?.element);
  if (!layout) {
    const regions = new Regions(page, title);
    layout = { page, text: textOf(page), title, regions, buttons: buyButtonsOn(page, regions) };
    layoutsOn(page).set(title?.element, layout);
  }
  return layout;
}
