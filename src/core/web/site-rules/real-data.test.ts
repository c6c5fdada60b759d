import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { lacksSharedData, sharedData } from '../../testing/shared-data.ts';
import { Page } from '../page.ts';
import { ruleFrom } from '../testing/site-rules.ts';
import { hitOf, wholePage } from './apply.ts';
import { siteOf } from './rule.ts';

/** These labels read a separator of thousands as a decimal point. */
const RELABELLED = { 'olx.com.pk-1.html.gz': ['23450'], 'stockcenter.com.ar-2.html.gz': ['2449'] };
/** The pages of these take as long to read as all the others, so only the soak has them. */
const isSkipped = (file) => !process.env.LARDER_SOAK && /^(?:amazon|ebay|k-rauta)/.test(file);

function shops() {
  const labels = JSON.parse(readFileSync(sharedData('shop-pages/expected.json'), 'utf8'));
  const bySite = new Map();
  for (const [file, { url, price = [] }] of Object.entries(labels))
    if (!isSkipped(file))
      bySite.set(siteOf(url), [
        ...(bySite.get(siteOf(url)) ?? []),
        { file, url, prices: RELABELLED[file] ?? price },
      ]);
  return [...bySite.values()].filter(({ length }) => length > 1);
}

test.skipIf(lacksSharedData)("a rule from one real page finds the price on its shop's other pages", () => {
  const outcomes = { right: [], none: [], wrong: [] };
  for (const labelled of shops()) {
    const pages = labelled.map(({ file, url, prices }) => {
      const html = gunzipSync(readFileSync(sharedData(`shop-pages/${file}`))).toString();
      return { file, prices, page: new Page(html, url) };
    });
    for (const from of pages.filter(({ prices }) => prices.length > 0)) {
      const [locator] = ruleFrom(from.page, from.prices[0]).locators;
      for (const to of pages) {
        // The locator alone, with no help from Larder's own reading.
        const price = hitOf(wholePage(to.page, {}), locator)?.price;
        const isRight = price ? to.prices.map(Number).includes(Number(price)) : to.prices.length === 0;
        if (to === from) expect(isRight, from.file).toBe(true);
        else outcomes[isRight ? 'right' : price ? 'wrong' : 'none'].push(`${from.file} on ${to.file}`);
      }
    }
  }
  const { right, none, wrong } = outcomes;
  console.info(`Site rules: ${right.length} right, ${none.length} none, ${wrong.length} wrong`, none);
  // That page's own label is the price of a used copy, so its rule finds the used copies of others.
  expect(wrong.filter((pair) => !pair.startsWith('amazon.de-4'))).toEqual([]);
  expect(right.length / (right.length + none.length)).toBeGreaterThan(process.env.LARDER_SOAK ? 0.85 : 0.93);
});
