import { describe, expect, test } from 'vitest';
import { lacksSharedData } from '../../testing/shared-data.ts';
import { Page } from '../page.ts';
import { readProducts } from '../read-products.ts';
import { cluttered } from '../testing/page-clutter.ts';
import { realPages, scoreOf } from '../testing/real-pages.ts';
import { layoutOf } from './layout.ts';
import { rankedPrices, WEIGHTS } from './ranking.ts';
import { leaderOf, SCORES } from './verdict.ts';

const resultsOf = (alter = (page) => page) =>
  realPages().map(({ html, ...labels }) => {
    const { products, isListing } = readProducts(alter(new Page(html, labels.url)));
    const product = isListing ? undefined : products[0];
    return { ...labels, product, given: product?.price };
  });

function withoutMarkup(page) {
  for (const element of page.elements) {
    if (element.name === 'script') element.children = [];
    for (const key of Object.keys(element.attribs))
      if (/^(?:item|property|typeof|content)/.test(key)) delete element.attribs[key];
  }
  return page;
}

function scrambled(page) {
  for (const { attribs } of withoutMarkup(page).elements) {
    for (const [key, value] of Object.entries(attribs)) {
      if (key.startsWith('data-')) delete attribs[key];
      if (/^(?:class|id)$/.test(key))
        attribs[key] = value.replace(/[a-z]/gi, (letter) => 'qxzjkvw'.charAt(letter.charCodeAt(0) % 7));
    }
  }
  return page;
}

test.skipIf(lacksSharedData)('real pages give their prices and stock', { timeout: 60_000 }, () => {
  const results = resultsOf();
  const isStockRight = ({ product, inStock }) => inStock !== undefined && product?.in_stock === inStock;
  const stock = results.filter(isStockRight).length;
  console.info('As they are', { ...scoreOf(results), stock });
  expect(scoreOf(results).f1).toBeGreaterThanOrEqual(0.92);
  expect(stock).toBeGreaterThanOrEqual(57);
  const unlike = results.filter(({ given, accepted }) => given && !accepted.includes(Number(given)));
  // These are the pages' true prices, and their labels drop the thousands.
  // That of the second Paris page is also a price for holders of the shop's card.
  expect(Object.fromEntries(unlike.map(({ file, given }) => [file, Number(given)]))).toEqual({
    'olx.com.pk-1.html.gz': 23450,
    'paris.cl-1.html.gz': 24990,
    'paris.cl-2.html.gz': 249990,
    'stockcenter.com.ar-2.html.gz': 2449,
  });
});

const THRESHOLDS = Array.from({ length: 33 }, (_, at) => at / 4 - 2);
const pointsOf = ({ signals }, weights) => signals.reduce((sum, signal) => sum + weights[signal], 0);

function answered(page, weights, threshold) {
  const ranked = page.prices.map((price) => ({ ...price, score: pointsOf(price, weights) }));
  return { ...page, given: leaderOf(ranked, undefined, threshold - SCORES.sure)?.amount };
}

/** A softmax regression over each page's amounts and "none". It starts from zero, and so owes nothing to `WEIGHTS`. */
function weightsFittedTo(pages) {
  const weights = Object.fromEntries(Object.keys(WEIGHTS).map((signal) => [signal, 0]));
  for (let round = 0; round < 40; round++) {
    for (const { prices, accepted } of pages) {
      const odds = prices.map((price) => Math.exp(pointsOf(price, weights)));
      const rightOdds = prices.map(({ amount }, at) => (accepted.includes(Number(amount)) ? odds[at] : 0));
      const [all, right] = [odds, rightOdds].map((some) => some.reduce((a, b) => a + b, 0));
      for (const [at, { signals }] of prices.entries()) {
        const error = (right && rightOdds[at] / right) - odds[at] / (1 + all);
        for (const signal of signals) weights[signal] += 0.05 * error;
      }
    }
  }
  return weights;
}

/** The middle one of those that score best. */
function thresholdFittedTo(pages, weights) {
  const scores = THRESHOLDS.map((one) => scoreOf(pages.map((page) => answered(page, weights, one))).f1);
  const best = THRESHOLDS.filter((_, at) => scores[at] === Math.max(...scores));
  return best[Math.floor(best.length / 2)];
}

describe.skipIf(lacksSharedData || !process.env.LARDER_SOAK)('real pages', { timeout: 300_000 }, () => {
  test.each([
    ['without markup', withoutMarkup, 0.9],
    ['with names that mean nothing', scrambled, 0.88],
  ])('give their prices %s', (name, alter, least) => {
    const score = scoreOf(resultsOf(alter));
    console.info(name, score);
    expect(score.f1).toBeGreaterThanOrEqual(least);
  });

  test('give the same when filled to 2 MB with scripts, styles and templates', () => {
    const times = realPages().map(({ file, html, url }) => {
      const [expected, filled] = [readProducts(new Page(html, url)), cluttered(html, 2_000_000)];
      const start = performance.now();
      const found = readProducts(new Page(filled, url));
      const time = Math.round(performance.now() - start);
      expect.soft(found, file).toEqual(expected);
      return time;
    });
    times.sort((a, b) => a - b);
    console.info('Milliseconds at 2 MB', { median: times[32], ninetieth: times[57], most: times.at(-1) });
  });

  test('give their prices with weights and a threshold that are fitted to the other shops', () => {
    const pages = realPages().map(({ html, url, shop, accepted }) => {
      const prices = rankedPrices(layoutOf(withoutMarkup(new Page(html, url))));
      return {
        shop,
        accepted,
        prices: prices.map(({ amount, currency, element, signals }) => ({
          amount,
          currency,
          element,
          signals,
        })),
      };
    });
    const results = [...new Set(pages.map(({ shop }) => shop))].flatMap((shop) => {
      const others = pages.filter((page) => page.shop !== shop);
      const weights = weightsFittedTo(others);
      const threshold = thresholdFittedTo(others, weights);
      return pages.filter((page) => page.shop === shop).map((page) => answered(page, weights, threshold));
    });
    console.info('One shop left out at a time', scoreOf(results));
    expect(scoreOf(results).f1).toBeGreaterThanOrEqual(0.86);
    expect(scoreOf(results).precision).toBeGreaterThanOrEqual(0.88);
  });
});
