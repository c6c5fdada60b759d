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

const layoutsOn = perPage(() => new Map<string | undefined, Layout>());

/** `markedName` helps to find the title. Readers that agree on the title share one layout. */
export function layoutOf(page: Page, markedName?: string): Layout {
  const known = layoutsOn(page);
  const layout = known.get(markedName) ?? layoutAround(titleOn(page, markedName), page);
  known.set(markedName, layout);
  return layout;
}

function layoutAround(title: Title | undefined, page: Page): Layout {
  const same = [...layoutsOn(page).values()].find((layout) => layout.title?.element === title?.element);
  if (same) return same;
  const regions = new Regions(page, title);
  return { page, text: textOf(page), title, regions, buttons: buyButtonsOn(page, regions) };
}
