import { DAY } from './days.ts';
import type { Recipe } from './recipe/schema.ts';

const DAYS = 90;

const SHOPS = [
  { host: 'beanery.example', markup: 1, saleDays: [58, 63], stock: ['In stock', 'Out of stock'] },
  { host: 'kitchen-depot.example', markup: 0.95, saleDays: [56, 66], stock: ['Available', 'Sold out'] },
  { host: 'slowpour.example', markup: 1.07, saleDays: [83, 90], stock: ['Only 3 left', 'Not in stock'] },
] as const;

const CATALOGUE: Record<string, Record<string, number>> = {
  Grinders: {
    'Hand grinder, steel burrs': 89,
    'Travel hand grinder': 54,
    'Conical burr grinder': 169,
    'Flat burr grinder, 64 mm': 449,
    'Single-dose espresso grinder': 599,
  },
  'Espresso machines': {
    'Compact espresso machine': 329,
    'Lever espresso maker': 219,
    'Single boiler espresso machine': 749,
    'Dual boiler espresso machine': 1699,
  },
  Brewers: {
    'Ceramic dripper, size 2': 26,
    'Glass pour-over carafe': 47,
    'French press, 1 litre': 39,
    'Moka pot, 6 cups': 44,
    'Cold brew jug': 32,
    'Thermal filter machine': 299,
  },
  Accessories: {
    'Gooseneck kettle, electric': 139,
    'Brewing scale with timer': 64,
    'Calibrated tamper, 58 mm': 49,
    'Milk pitcher, 600 ml': 21,
    'Vacuum bean canister': 34,
    'Paper filters, 200 pack': 12,
  },
  Coffee: {
    'Ethiopia Guji, 250 g': 19,
    'Colombia Huila, 250 g': 17,
    'Kenya Nyeri, 250 g': 22,
    'House espresso blend, 1 kg': 38,
    'Decaf Peru, 250 g': 16,
  },
};

export const SAMPLE_NAME = 'Sample: coffee gear (made up)';

export const SAMPLE_RECIPE: Recipe = {
  name: 'sample shops',
  key: ['url'],
  time: 'scraped_at',
  fields: {
    name: { from: 'title', type: 'text', required: true },
    price: { from: 'price', type: 'money', currency: 'USD', decimal: '.' },
    regular_price: { from: 'list_price', type: 'money', currency: 'USD', decimal: '.' },
    in_stock: { from: 'availability', type: 'stock' },
    category: { from: 'category', type: 'text' },
    reviews: { from: 'reviews', type: 'number', track: false },
    url: { from: 'url', type: 'url' },
  },
};

type Shop = (typeof SHOPS)[number];

/** What a daily scraper of three invented shops would have written in the 90 days up to `now`. */
export function sampleFiles(now: number): { name: string; text: string }[] {
  const random = seededRandom(2024);
  const lastScrape = now - (now % 60_000);
  return SHOPS.map((shop) => {
    const listings = Object.entries(CATALOGUE)
      .flatMap(([category, products]) =>
        Object.entries(products).map(([title, usual]) => ({ category, title, usual })),
      )
      .filter(() => random() < 0.92)
      .map((product) => listingOver(shop, product, random));
    const lines = Array.from({ length: DAYS }, (_, day) => {
      const scraped_at = new Date(lastScrape - (DAYS - 1 - day) * DAY).toISOString();
      return listings.flatMap((days) =>
        days[day] ? [`${JSON.stringify({ ...days[day], scraped_at })}\n`] : [],
      );
    });
    return { name: `sample-${shop.host}.jsonl`, text: lines.flat().join('') };
  });
}

/** One product's record for each day, or null on the days that the shop did not list it. */
function listingOver(
  shop: Shop,
  product: { category: string; title: string; usual: number },
  random: () => number,
) {
  const { category, title, usual } = product;
  const url = `https://www.${shop.host}/products/${title.toLowerCase().replace(/\W+/g, '-')}`;
  const firstDay = random() < 0.1 ? Math.floor(random() * 70) : 0;
  const lastDay = firstDay === 0 && random() < 0.06 ? 40 + Math.floor(random() * 40) : DAYS;
  const discount = random() < 0.6 ? 0.1 + Math.floor(random() * 4) * 0.05 : 0;
  let listPrice = usual * shop.markup * (0.96 + random() * 0.08);
  let reviews = Math.floor(random() * 300);
  let soldOutUntil = 0;

  return Array.from({ length: DAYS }, (_, day) => {
    if (random() < 0.045) listPrice *= 0.94 + random() * 0.125;
    if (random() < 0.012) soldOutUntil = day + 3 + random() * 8;
    if (random() < 0.3) reviews++;
    if (day < firstDay || day > lastDay) return null;
    const onSale = discount > 0 && day >= shop.saleDays[0] && day < shop.saleDays[1];
    return {
      title,
      price: priceTag(onSale ? listPrice * (1 - discount) : listPrice),
      list_price: priceTag(listPrice),
      availability: shop.stock[day < soldOutUntil ? 1 : 0],
      category,
      reviews,
      url: `${url}?utm_source=listing`,
    };
  });
}

const priceTag = (amount: number) => `$${Math.floor(amount).toLocaleString('en-US')}.99`;

function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
