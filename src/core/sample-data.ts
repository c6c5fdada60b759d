import type { Rule } from './alerts/rule.ts';
import { DAY } from './days.ts';
import type { SavedQuery } from './journal/entries.ts';
import type { Recipe } from './recipe/schema.ts';

const DAYS = 90;

interface Shop {
  host: string;
  markup: number;
  /** The share of the catalogue that it lists. */
  range: number;
  saleDays: [first: number, end: number];
  stock: [inStock: string, soldOut: string];
  /** Its coffee and filters take turns at these. */
  deals: string[];
  /** The days on which its scraper stopped early, and on which it found no prices. */
  shortDays?: number[];
  pricelessDays?: number[];
  /** Its own names for some products. It gives no GTIN for these, so their matches are left to review. */
  ownNames?: Record<string, string>;
}

const SHOPS: Shop[] = [
  {
    host: 'beanery.example',
    markup: 1,
    range: 0.92,
    saleDays: [58, 63],
    stock: ['In stock', 'Out of stock'],
    deals: ['Any 3 for 2', 'Buy 2, save $5'],
    shortDays: [33, 34],
  },
  {
    host: 'kitchen-depot.example',
    markup: 0.95,
    range: 0.92,
    saleDays: [56, 66],
    stock: ['Available', 'Sold out'],
    deals: ['Second at half price', 'Members save 15%'],
    pricelessDays: [74],
    ownNames: {
      'Gooseneck kettle, electric': 'Electric Gooseneck Kettle',
      'Calibrated tamper, 58 mm': 'Tamper 58mm (calibrated)',
      'Moka pot, 6 cups': '6-Cup Moka Pot',
    },
  },
  {
    host: 'slowpour.example',
    markup: 1.07,
    range: 0.92,
    saleDays: [85, 90],
    stock: ['Only 3 left', 'Not in stock'],
    deals: ['Buy 5, pay for 4', 'Combo with any brewer'],
    ownNames: {
      'French press, 1 litre': 'French Press 1 L',
      'Flat burr grinder, 64 mm': '64mm Flat-Burr Grinder',
      'Brewing scale with timer': 'Brewing Scale & Timer',
    },
  },
  {
    host: 'kaffeehaus.example',
    markup: 0.9,
    range: 0.3,
    saleDays: [20, 27],
    stock: ['Auf Lager', 'Ausverkauft'],
    deals: ['3 für 2'],
  },
];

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
    'Paper filters': 12,
  },
  Coffee: {
    'Ethiopia Guji': 19,
    'Colombia Huila': 17,
    'Kenya Nyeri': 22,
    'House espresso blend': 38,
    'Decaf Peru': 16,
  },
};

/** What is sold by the pack. A second size takes the place of the first at the same price. */
const PACKS: Record<string, [size: string, shrunk?: string]> = {
  'Paper filters': ['pack of 200'],
  'Ethiopia Guji': ['250 g'],
  'Colombia Huila': ['250 g', '227 g'],
  'Kenya Nyeri': ['12 oz'],
  'House espresso blend': ['1 kg'],
  'Decaf Peru': ['2 x 125 g'],
};
const SHRINKING_DAY = 86;
const DAYS_OF_A_DEAL = 12;

export const SAMPLE_RECIPE: Recipe = {
  name: 'sample shops',
  key: ['url'],
  time: 'scraped_at',
  fields: {
    name: { from: 'title', type: 'text', required: true },
    price: { from: 'price', type: 'money', currency: 'USD', decimal: '.' },
    regular_price: { from: 'list_price', type: 'money', currency: 'USD', decimal: '.' },
    promotion: { from: 'promotion', type: 'text' },
    effective_price: { formula: 'deal_price(price, promotion)', type: 'money' },
    size: { from: 'size', type: 'text' },
    unit_price: { formula: 'effective_price / pack_size(size)', type: 'money' },
    unit: { formula: 'pack_unit(size)', type: 'text' },
    in_stock: { from: 'availability', type: 'stock' },
    category: { from: 'category', type: 'text' },
    gtin: { from: 'ean', type: 'text' },
    reviews: { from: 'reviews', type: 'number', track: false },
    url: { from: 'url', type: 'url' },
  },
};

export const SAMPLE_RULES: Rule[] = [
  { id: 'sample-low', trigger: { kind: 'all-time-low' }, scope: { category: 'Espresso machines' } },
  { id: 'sample-stock', trigger: { kind: 'back-in-stock' }, scope: {} },
  { id: 'sample-health', trigger: { kind: 'unhealthy' }, scope: {} },
];

export const SAMPLE_CHART: SavedQuery = {
  id: 'sample-chart',
  name: 'Items on sale',
  sql: `SELECT day, source, count(*) FILTER (price < regular_price) AS on_sale
FROM daily GROUP BY ALL ORDER BY day`,
  chart: { kind: 'line', x: 'day', y: 'on_sale', series: 'source' },
};

/** What a daily scraper of four invented shops would have written in the 90 days up to `now`. */
export function sampleFiles(now: number): { name: string; days: string[] }[] {
  const random = seededRandom(2024);
  const lastScrape = now - (now % 60_000);
  return SHOPS.map((shop) => {
    const listings = Object.entries(CATALOGUE)
      .flatMap(([category, products]) =>
        Object.entries(products).map(([title, usual]) => ({ category, title, usual })),
      )
      .map((product, index) => ({ ...product, ean: inHouseGtin(index) }))
      .filter(() => random() < shop.range)
      .map((product) => listingOver(shop, product, random));
    const lines = Array.from({ length: DAYS }, (_, day) => {
      const scraped_at = new Date(lastScrape - (DAYS - 1 - day) * DAY).toISOString();
      const reached = shop.shortDays?.includes(day) ? listings.slice(0, 9) : listings;
      const lost = shop.pricelessDays?.includes(day) && { price: null };
      return reached.flatMap((days) =>
        days[day] ? [`${JSON.stringify({ ...days[day], ...lost, scraped_at })}\n`] : [],
      );
    });
    return { name: `sample-${shop.host}.jsonl`, days: lines.map((ofDay) => ofDay.join('')) };
  });
}

/** One product's record for each day, or null on the days that the shop did not list it. */
function listingOver(
  shop: Shop,
  product: { category: string; title: string; usual: number; ean: string },
  random: () => number,
) {
  const { category, title, usual, ean } = product;
  const url = `https://www.${shop.host}/products/${title.toLowerCase().replace(/\W+/g, '-')}`;
  const firstDay = random() < 0.16 ? Math.floor(random() * 90) : 0;
  const lastDay = firstDay === 0 && random() < 0.12 ? 10 + Math.floor(random() * 76) : DAYS;
  const discount = random() < 0.6 ? 0.1 + Math.floor(random() * 4) * 0.05 : 0;
  let listPrice = usual * shop.markup * (0.96 + random() * 0.08);
  // As in real shops, a few prices move every few days, and most hardly ever.
  const changesPerDay = title.length % 5 === 0 ? 0.2 : 0.012;
  let reviews = Math.floor(random() * 300);
  let soldOutUntil = 0;
  const ownName = shop.ownNames?.[title];
  const [size, shrunk = size] = PACKS[title] ?? [];

  return Array.from({ length: DAYS }, (_, day) => {
    if (random() < changesPerDay) listPrice *= 0.94 + random() * 0.125;
    if (random() < 0.012) soldOutUntil = day + 3 + random() * 8;
    if (random() < 0.3) reviews++;
    if (day < firstDay || day > lastDay) return null;
    const onSale = discount > 0 && day >= shop.saleDays[0] && day < shop.saleDays[1];
    const turn = (title.length + Math.floor(day / DAYS_OF_A_DEAL)) % 4;
    return {
      title: ownName ?? title,
      price: priceTag(onSale ? listPrice * (1 - discount) : listPrice),
      list_price: priceTag(listPrice),
      promotion: (size && !onSale && shop.deals[turn]) || null,
      size: (day < SHRINKING_DAY ? size : shrunk) ?? null,
      availability: shop.stock[day < soldOutUntil ? 1 : 0],
      category,
      ean: ownName ? null : ean,
      reviews,
      url: `${url}?utm_source=listing`,
    };
  });
}

/** Numbers that start with 2 are for use within a shop, so these belong to no real product. */
function inHouseGtin(product: number): string {
  const digits = String(200_000_100_000 + product);
  const sum = [...digits].reduce((total, digit, place) => total + Number(digit) * (place % 2 ? 3 : 1), 0);
  return `${digits}${(10 - (sum % 10)) % 10}`;
}

const priceTag = (amount: number) => `$${Math.floor(amount).toLocaleString('en-US')}.99`;

function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
