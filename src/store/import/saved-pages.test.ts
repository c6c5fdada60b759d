import { gzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { stampPage } from '../../core/formats/html/stamp.ts';
import { amountOf, day, jsonl, openShop } from '../testing/harness.ts';
import { Watcher } from './watch/watcher.ts';

const product = (name, price, more = {}) => ({
  '@type': 'Product',
  name,
  offers: { '@type': 'Offer', price, priceCurrency: 'EUR' },
  ...more,
});
const ld = (data) =>
  `<script type="application/ld+json">${JSON.stringify({ '@context': 'https://schema.org', ...data })}</script>`;
const html = (name, price, head = '', more = {}) =>
  `<!doctype html><html><head><title>${name} | Acme</title>${head}${ld(product(name, price, more))}</head><body><h1>${name}</h1><p>${price} EUR</p></body></html>`;
const canonical = (url) => `<link rel="canonical" href="${url}">`;
const savedFrom = (url, page) => `<!-- saved from url=(0040)${url} -->\n${page}`;
const file = (content, name, number = 20) =>
  new File([content], name, { lastModified: Date.parse(day(number)) });
const MUG = 'https://acme.example/p/mug';

const itemsOf = async (shop) =>
  (await shop.rows('items')).map(({ source, key, price }) => [source, key, amountOf(price)]).sort();

test('one product saved in any way is one item with a history, dated by name, stamp or modification time', async () => {
  const shop = await openShop();
  const singleFile = `<!DOCTYPE html> <html><!--\n Page saved with SingleFile \n url: ${MUG} \n saved date: Wed Jan 03 2024 10:30:00 GMT+0100 (Central European Standard Time)\n-->`;
  const report = await shop.addUnaided([
    file(savedFrom(`${MUG}?utm_source=mail`, html('Mug', 10)), '2024-01-01/Mug.html'),
    file(gzipSync(Buffer.from(html('Mug', 11, canonical(MUG)))), 'x 2024-01-02.htm.gz'),
    file(singleFile + html('Mug', 12), 'Mug (03_01_2024 10_30_00).html'),
    file(html('Mug', 13, `<meta property="og:url" content="${MUG}">`), 'product.php', 4),
    file(stampPage(html('Mug', 14, canonical(MUG)), `${MUG}?from=search`, Date.parse(day(5))), 'zz.html'),
  ]);
  expect(report.refused).toEqual([]);
  expect(await itemsOf(shop)).toEqual([['acme.example', MUG, 14]]);
  expect(await shop.prices()).toEqual([10, 11, 12, 13, 14]);
  expect(await shop.times()).toEqual([
    '2024-01-01',
    '2024-01-02',
    '2024-01-03T09:30',
    '2024-01-04',
    '2024-01-05',
  ]);
});

test('pages of many shops share a recipe, and a drop names those that it cannot use', async () => {
  const shop = await openShop();
  const polish = html(
    'Kubek ¿ó³ty',
    5,
    `<meta charset="windows-1250">${canonical('https://sklep.example/1')}`,
  );
  const zip = zipSync({
    'Mug.html': Buffer.from(savedFrom(MUG, html('Mug', 10))),
    'Mug_files/frame.html': Buffer.from(html('Advert', 1)),
    'Mug_files/data.json': Buffer.from('[{"sku": "A", "price": 1}]'),
  });
  const report = await shop.addUnaided([
    file(zip, 'pages.zip'),
    file(Buffer.from(polish, 'latin1'), 'index.html'),
    file(savedFrom(`${MUG}?colour=red`, html('Mug', 15, canonical(MUG))), 'red.html'),
    file(html('Diary March 2024', 7, canonical('https://home.example/')), 'Diary March 2024.html'),
    file(html('Pot', 8), 'pot.html'),
    file('<html><title>Just a moment...</title></html>', 'wall.html'),
    file('<html><title>About us</title><p>We like mugs.</p></html>', 'about.html'),
    file(
      '<html><title>404 Not Found</title><h1>Not Found</h1><p>The URL was not found.</p></html>',
      'gone.html',
    ),
    file(
      '<html><title>Terms</title><h1>Terms</h1><p>Free delivery on orders over $50.</p></html>',
      'terms.html',
    ),
    file(html('Mug', 10), 'dump.json'),
    file('<table><tr><td>Mug</td><td>$5</td></tr></table>', 'prices.xls'),
  ]);
  expect(report.refused.map(({ name, reason }) => `${name} ${reason}`)).toEqual([
    expect.stringMatching(/^about.html .*no product/),
    expect.stringMatching(/^dump.json .*web page \(HTML\)/),
    expect.stringMatching(/^gone.html .*no product/),
    expect.stringMatching(/^prices.xls .*web page \(HTML\)/),
    expect.stringMatching(/^wall.html .*challenge/),
  ]);
  expect(await itemsOf(shop)).toEqual([
    ['Acme', 'Pot', 8],
    ['acme.example', MUG, 10],
    ['acme.example', `${MUG}?colour=red`, 15],
    ['home.example', 'Diary March 2024', 7],
    ['sklep.example', 'https://sklep.example/1', 5],
  ]);
  expect(report.notes).toEqual([expect.stringMatching(/^No product .* terms.html/)]);
  expect(await shop.rows('problems')).toMatchObject([{ rawFile: 'terms.html', text: 'Terms' }]);
  const items = await shop.rows('items');
  expect(items.map(({ name }) => name)).toContain('Kubek żółty');
  expect(items.find(({ source }) => source === 'home.example').lastSeen).toBe(Date.parse(day(20)));
  expect((await shop.store.viewCollection(await shop.id())).recipes).toHaveLength(1);
});

test.each([
  [2000, 'pages/'],
  [3_600_000, 'pages/'],
  [-3_600_000, 'pages/'],
  [2000, ''],
])(
  'a zip of imported pages asks nothing and adds nothing, with times that are %d ms off, in "%s"',
  async (shift, folder) => {
    const shop = await openShop();
    const pages = [
      file(savedFrom(MUG, html('Mug', 10)), 'pages/mug.html'),
      file(html('Pot', 8), 'pages/pot.html'),
    ];
    await shop.addUnaided(pages);
    const entries = {};
    for (const page of pages)
      entries[page.name.replace('pages/', folder)] = new Uint8Array(await page.arrayBuffer());
    const zip = file(zipSync(entries, { mtime: pages[0].lastModified + shift }), 'pages.zip');
    const target = { id: await shop.id() };
    const { fileSets } = await shop.store.planImport(target, [zip]);
    expect(await shop.store.reviewImport({ target, fileSets, replies: {} })).toMatchObject({
      questions: [],
      fileSets: [{ files: [{ state: 'repeat' }, { state: 'repeat' }] }],
    });
  },
);

test('a page that has changed back is a sighting, though a dated folder has its bytes', async () => {
  const shop = await openShop();
  const mug = (price, path, lastModified = 0) =>
    new File([savedFrom(MUG, html('Mug', price))], path, { lastModified });
  await shop.addUnaided([mug(10, '2024-01-01/mug.html'), mug(12, '2024-01-08/mug.html')]);
  await shop.addUnaided(mug(10, 'mug.html', Date.UTC(2024, 0, 15)));
  expect(await shop.prices()).toEqual([10, 12, 10]);
});

test('the summary of pages lists every product, and doubts none for being dearer than the rest', async () => {
  const shop = await openShop();
  const prices = [5, 6, 7, 8, 9, 20_000];
  const pages = prices.map((price) => file(html(`Thing ${price}`, price), `${price}.html`));
  const { fileSets } = await shop.store.planImport({ name: 'pages' }, pages);
  const { products, doubtful } = await shop.store.summariseImport(fileSets, 'samples');
  expect(products.map(({ price }) => amountOf(price)).sort((a, b) => a - b)).toEqual(prices);
  expect(doubtful).toEqual([]);
});

test('pages that name no shop take their folder for it, less its date', async () => {
  const shop = await openShop();
  const kettle = (price) => `<h1>Kettle</h1><p class="price">$${price}</p><button>Add to cart</button>`;
  await shop.addUnaided([
    file(kettle(50), 'pages/shopA/2024/01/02/kettle.html'),
    file(kettle(49), 'shopA January 3, 2024/kettle.html'),
    file(kettle(48), 'shopA/day=2024-01-04/kettle.html'),
    file(kettle(40), 'shopB/kettle.html'),
    file(kettle(30), '2024-01-02/kettle.html'),
  ]);
  expect(await itemsOf(shop)).toEqual([
    ['saved pages', 'Kettle', 30],
    ['shopA', 'Kettle', 48],
    ['shopB', 'Kettle', 40],
  ]);
});

test("a style sheet among a scraper's files does not hide them", async () => {
  const shop = await openShop();
  const report = await shop.addUnaided([
    file('p { color: red }', 'html_files/site.css'),
    file(html('Advert', 1), 'html_files/saved_resource(1).html'),
    file(savedFrom(MUG, html('Mug', 10)), 'html_files/mug.html'),
  ]);
  expect([report.refused, await itemsOf(shop)]).toEqual([[], [['acme.example', MUG, 10]]]);
});

test('a watched folder holds its first page for a preview, and takes those after it', async () => {
  const shop = await openShop();
  await shop.store.createCollection('id', 'shop');
  const files = [file(savedFrom(MUG, html('Mug', 10)), 'a.html', 1)];
  const handle = {
    queryPermission: async () => 'granted',
    async *[Symbol.asyncIterator]() {
      for (const one of files) yield [one.name, { kind: 'file', name: one.name, getFile: async () => one }];
    },
  };
  const watcher = new Watcher(shop.parts);
  await watcher.link('id', handle);
  await watcher.poll();
  const { waiting } = await watcher.status('id');
  expect(waiting.map(({ name }) => name)).toEqual(['a.html']);
  await shop.addUnaided(waiting);
  files.push(file(savedFrom(MUG, html('Mug', 8)), 'b.html', 2));
  await watcher.poll();
  expect(await watcher.status('id')).toMatchObject({ waiting: [], refused: [], failure: null });
  expect(await shop.prices()).toEqual([10, 8]);
});

const SCRAPER = {
  name: 'scraper',
  key: ['sku'],
  time: 'at',
  fields: {
    sku: { from: 'sku', type: 'text' },
    url: { from: 'url', type: 'url' },
    price: { from: 'price', type: 'money', currency: 'EUR' },
  },
};
const THINGS = ['mug', 'pot', 'pan', 'jug'];

test.each(['scrape', 'pages'])(
  'pages join the scraped items and leave the others alone, with the %s first',
  async (first) => {
    const shop = await openShop();
    const records = THINGS.map((sku) => ({
      sku,
      url: `https://acme.example/p/${sku}`,
      price: 10,
      at: day(1),
    }));
    const pages = [2, 3, 4].flatMap((number) =>
      THINGS.slice(1).map((name) =>
        file(
          savedFrom(`https://acme.example/p/${name}/`, html(name, 10 + number)),
          `${number}/${name}.html`,
          number,
        ),
      ),
    );
    const steps = [() => shop.add(jsonl(records), SCRAPER), () => shop.addUnaided(pages)];
    for (const step of first === 'scrape' ? steps : steps.reverse())
      expect((await step()).refused).toEqual([]);
    expect(await itemsOf(shop)).toEqual(
      THINGS.map((sku) => ['acme.example', sku, sku === 'mug' ? 10 : 14]).sort(),
    );
    expect(await shop.rows('absences')).toEqual([]);
    expect((await shop.rows('days')).map(({ healthy }) => healthy)).toEqual([true, true, true, true]);
  },
);

test("pages are read again under their site's new rule or a new extraction, and not for another site's rule", async () => {
  const shop = await openShop();
  await shop.addUnaided(
    file(savedFrom(MUG, html('Mug', 10).replace(/,"priceCurrency":"EUR"| EUR/g, '')), 'a.html'),
  );
  const collectionId = await shop.id();
  const tables = () => shop.parts.collectionDatabases.get(collectionId);
  const setRule = (site) =>
    shop.parts.jobs.run({ title: 'Rule' }, (job) =>
      shop.parts.deriver.change(
        collectionId,
        [{ type: 'set-site-rule', collectionId, site, rule: { locators: [], currency: 'CHF' } }],
        job,
      ),
    );
  const { revision } = tables();
  await setRule('other.example');
  expect(tables().revision).toBe(revision);
  await setRule('acme.example');
  expect((await shop.rows('items'))[0].price).toBe('100000 CHF');

  tables().layout.extraction.version--;
  expect(tables().importsMissingFor(shop.parts.journal.collection(collectionId))).toBeNull();
});
