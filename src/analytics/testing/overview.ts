import { chooseSlice } from '../../core/overview/slice.ts';
import { openShop, SHOP_RECIPE } from '../../store/testing/harness.ts';
import { epochDay, scrapesOf } from '../../store/testing/scrapes.ts';
import { Analytics } from '../analytics.ts';
import { nodeEngines } from './node-engines.ts';

const engines = await nodeEngines();
export const RECIPE = {
  ...SHOP_RECIPE,
  fields: {
    ...SHOP_RECIPE.fields,
    regular_price: { from: 'was', type: 'money', currency: 'USD' },
    category: { from: 'category', type: 'text' },
  },
};

/** A shop with a scrape for each day from the first, and the overview's slice of all of them. */
export async function overviewOf(days, recipe = RECIPE, followed = undefined) {
  const shop = await openShop();
  await shop.add(scrapesOf(days), recipe);
  const id = await shop.id();
  const analytics = new Analytics(engines, shop.store);
  if (followed !== undefined) await shop.store.followField(id, followed);
  const collection = await shop.store.viewCollection(id);
  return {
    ...shop,
    id,
    analytics,
    slice: chooseSlice(collection, await shop.store.viewHealth(id), {
      from: epochDay(1),
      to: epochDay(days.length),
    }),
    /** Each row's values in these columns, as one text. */
    ask: async (sql, ...names) =>
      (await analytics.rows(id, sql)).map((row) => names.map((name) => row[name]).join(' ')),
  };
}

export const series = (sku, ...readings) =>
  readings.map((one) =>
    one === undefined ? [] : [{ sku, ...(one && typeof one === 'object' ? one : { price: one }) }],
  );
export const together = (...all) => all[0].map((_, index) => all.flatMap((days) => days[index]));
