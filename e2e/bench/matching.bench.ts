import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, timedImport } from './fixtures.ts';
import { compare, report, timed } from './measure.ts';

const RECIPE = {
  name: 'shops',
  key: ['sku'],
  time: 'at',
  source: { from: 'shop' },
  fields: {
    ...Object.fromEntries(['sku', 'name', 'brand'].map((name) => [name, { from: name, type: 'text' }])),
    price: { from: 'price', type: 'money', currency: 'EUR' },
  },
};

const SYLLABLES = [...'bdfgklmnprstvz'].flatMap((first) => [...'aeiou'].map((vowel) => first + vowel));

const wordOf = (number) =>
  (number < SYLLABLES.length ? '' : wordOf(Math.floor(number / SYLLABLES.length))) +
  SYLLABLES[number % SYLLABLES.length];

/** A product as a shop words it. Few words are common and most are rare, as in real names. */
function recordOf(shop, product, day) {
  let seed = Math.imul(product + 1, 2_654_435_761);
  const random = () => {
    seed = Math.imul(seed ^ (seed >>> 15), 2_246_822_519) + 1;
    return (seed >>> 0) / 2 ** 32;
  };
  const word = (kinds) => wordOf(100 + Math.floor(kinds ** random()));
  const [brand, ...words] = [word(3000), word(500), word(20_000), word(20_000), word(20_000)];
  const code = `${wordOf(Math.floor(random() * 70)).toUpperCase()}-${1000 + Math.floor(random() * 9000)}`;
  const detail = random() < 0.5 ? code : `${50 * Math.ceil(random() * 20)} g`;
  const name =
    shop === 'north' ? [brand, ...words, detail] : [...words.toReversed(), detail.replace('-', '')];
  const price = (2 + random() * 200) * (shop === 'north' ? 1 : 0.9 + random() / 5);
  return {
    shop,
    sku: String(product),
    name: name.join(' '),
    brand,
    price: price.toFixed(2),
    at: `2025-01-0${day}`,
  };
}

/** The shops share half of their products, and each day adds 1% more. */
async function writeDay(folder, count, day) {
  const lines = ['north', 'south'].flatMap((shop, side) =>
    Array.from({ length: count + ((day - 1) * count) / 100 }, (_, index) =>
      JSON.stringify(recordOf(shop, index % 2 ? 3 * index : 3 * index + 1 + side, day)),
    ),
  );
  const path = join(folder, `shops-${count}-${day}.jsonl`);
  await writeFile(path, lines.join('\n'));
  return path;
}

test('suggested matches', async ({ inNewProfile, folder }) => {
  const suggest = ({ page }) =>
    timed(() => page.evaluate(async () => (await window.larder.suggestMatches('bench')).length));
  const firstSearch = async (app, count) => {
    await timedImport(app, [await writeDay(folder, count, 1)], RECIPE);
    const search = await suggest(app);
    expect(search.result).toBeGreaterThan(0.4 * count);
    return search;
  };
  const half = await inNewProfile((app) => firstSearch(app, 25_000));
  await inNewProfile(async (app) => {
    const { page } = app;
    const whole = await firstSearch(app, 50_000);
    report('Matches for two shops of 50,000', whole.seconds, 's', {
      atMost: 30,
      detail: `${whole.result} pairs`,
    });
    compare('The same, against two of 25,000', whole.seconds, half.seconds, 2.5);
    await page.reload();
    await page.evaluate(() => window.larder.ready);
    report('Matches on a return visit', (await suggest(app)).seconds, 's', { atMost: 1 });
    await timedImport(app, [await writeDay(folder, 50_000, 2)], RECIPE);
    compare(
      'Matches after a day with 1% new, against the first',
      (await suggest(app)).seconds,
      whole.seconds,
      0.5,
    );

    const [{ id }] = await app.collections();
    await app.visit(`/c/${id}/matches`);
    await app.button('Accept').waitFor();
    const presses = 10;
    const { seconds } = await timed(async () => {
      for (let press = 0; press < presses; press++) {
        const before = await page.locator('.review strong').textContent();
        await page.keyboard.press('a');
        await page.waitForFunction(
          (text) => document.querySelector('.review strong').textContent !== text,
          before,
        );
      }
    });
    report('From accepting a pair to seeing the next', (1000 * seconds) / presses, 'ms', { atMost: 200 });

    await page.getByRole('button', { name: /^Accept all [\d,]+…$/ }).click();
    await app.dialog.getByRole('button', { name: /^Accept / }).click();
    const linking = await timed(() => page.getByText(/Linked [\d,]+ pairs/).waitFor());
    report('Accepting all', linking.seconds, 's');
    await app.visit(`/c/${id}/shops`);
    const table = await timed(() => app.rows('Products').getByRole('link').first().waitFor());
    report('The table of shared products, with the loading of DuckDB', table.seconds, 's');
    await app.visit(`/c/${id}/shops/pairs`);
    const chart = await timed(() => page.locator('.chart svg').first().waitFor());
    report('A verdict over time', chart.seconds, 's');
  });
});
