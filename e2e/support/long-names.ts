/** Scrapes that are hard to fit on a screen: long names, long shop names, millions of won, and a rise of 1,580%. */

const SHOPS = ['wine-and-spirits.shinsegae-department.example', 'Lotte Mart Bottle Bunker Jamsil'];
const ESTATES = [
  'Château Pichon Longueville Comtesse de Lalande Pauillac Grand Cru Classé',
  'Domaine de la Romanée-Conti Grands Échezeaux Grand Cru, in its original wooden case with a certificate of provenance',
  '[프랑스] 샤또 무똥 로칠드 뽀이약 프리미에 그랑 크뤼 클라쎄 선물 세트',
  'Weingut Egon Müller Scharzhofberger Riesling Trockenbeerenauslese',
  'Cava',
];
const VINTAGES = 5;
const DAYS = 12;
const DAY = 86_400_000;

export const LONG_NAMES_RECIPE = {
  name: 'department stores',
  key: ['sku'],
  time: 'at',
  source: { from: 'shop' },
  fields: {
    sku: { from: 'sku', type: 'text' },
    name: { from: 'name', type: 'text' },
    price: { from: 'price', type: 'money', currency: 'KRW' },
    promotion: { from: 'promotion', type: 'text' },
    effective_price: { formula: 'deal_price(price, promotion)', type: 'money' },
    in_stock: { from: 'stock', type: 'stock' },
    category: { from: 'category', type: 'text' },
    gtin: { from: 'gtin', type: 'text' },
    url: { from: 'url', type: 'url' },
  },
};

function gtinOf(product) {
  const digits = String(200_000_000_000 + product);
  const sum = [...digits].reduce((total, digit, at) => total + Number(digit) * (at % 2 ? 3 : 1), 0);
  return `${digits}${(10 - (sum % 10)) % 10}`;
}

function priceOf(product, shop, day) {
  const usual = 1_250_000 * (product + 1) + 10_000 * shop * (product % 3 ? 1 : -1);
  if (product === 1 && day >= 7) return (usual * 168) / 10;
  if (product === 2 && day === 5) return usual * 100;
  return product % 4 === 3 && day === DAYS - 1 ? (usual * 3) / 4 : usual;
}

function scrapeOf(day, today) {
  return SHOPS.flatMap((shop, shopIndex) =>
    Array.from({ length: ESTATES.length * VINTAGES }, (_, product) => ({
      at: new Date(today - (DAYS - 1 - day) * DAY).toISOString(),
      shop,
      sku: `${shopIndex}-${product}`,
      name: `${ESTATES[product % ESTATES.length]} ${2001 + product} 750 ml`,
      price:
        product === 4 && day === 3 ? 'Ask in the shop for our best price' : priceOf(product, shopIndex, day),
      promotion: product % 6 === 5 ? 'Buy 3, pay for 2' : null,
      stock: product % 7 === 6 ? 'Out of stock' : 'In stock',
      category: product % 2 ? 'Red wines of Bordeaux and Burgundy' : 'Sparkling and dessert wines',
      // The rest are left for Larder to suggest as matches.
      gtin: product < 18 ? gtinOf(product) : null,
      url: `https://shop-${shopIndex}.example/departments/wine-and-spirits/products/${product}`,
    })),
  );
}

/** The last day comes in by itself, so that it raises alerts. */
export async function importLongNames(app, collection) {
  const today = Date.now();
  const days = Array.from({ length: DAYS }, (_, day) => scrapeOf(day, today));
  const past = { 'department-stores-wine-and-spirits-history.jsonl': days.slice(0, -1).flat() };
  await app.importRecords(collection, past, LONG_NAMES_RECIPE);
  await app.importRecords(collection, { 'latest.jsonl': days.at(-1) }, LONG_NAMES_RECIPE);
}
