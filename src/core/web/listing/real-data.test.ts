import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { lacksSharedData, sharedData } from '../../testing/shared-data.ts';
import { Page } from '../page.ts';
import { cardsOn } from './find-cards.ts';
import { listingOn } from './listing.ts';
import { readCards } from './read-cards.ts';

const read = (file) => readFileSync(sharedData(`shop-pages/${file}`));
const urls = () => JSON.parse(read('expected.json').toString());
const open = (file) => new Page(gunzipSync(read(file)).toString(), urls()[file].url);

test.skipIf(lacksSharedData)(
  'no real product page is taken for a listing when its markup is missing',
  () => {
    const files = Object.keys(urls());
    const isListing = (page) => listingOn(page, []);
    expect([files.length, files.filter((file) => isListing(open(file)))]).toEqual([64, []]);
  },
  60_000,
);

// Model-labelled.
test.skipIf(lacksSharedData).each([
  [
    'stockcenter.com.ar-1',
    11,
    { name: 'Zapatillas Nike Downshifter 9', price: '5809', regular_price: '8299', currency: 'ARS' },
  ],
  ['kiabi.com-1', 32, { name: "Brassière sport 'Sans Complexe'", price: '28.00', currency: 'EUR' }],
])('the carousels of %s are read as cards', (file, count, first) => {
  const page = open(`${file}.html.gz`);
  const cards = readCards(cardsOn(page), page).filter(({ links }) => links[0].weight > 0);
  expect([cards.length, cards[0].product]).toMatchObject([count, first]);
});
