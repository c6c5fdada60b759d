export const day = (number) => new Date(Date.UTC(2024, 0, number)).toISOString();

export const jsonl = (records) =>
  records.map((record) => `${typeof record === 'string' ? record : JSON.stringify(record)}\n`).join('');

/** What the scraper of the storage tutorials writes on one day. */
export function scrape(dayNumber, count = 5, change = () => ({})) {
  return Array.from({ length: count }, (_, index) => ({
    name: `Kettle model ${index}`,
    price: `$${20 + index}.99`,
    sku: `K-${index}`,
    stock: 'In stock',
    _scraped_at: day(dayNumber),
    ...change(index),
  }));
}

export const RECIPE = {
  name: 'kettles',
  key: ['sku'],
  time: '_scraped_at',
  fields: {
    name: { from: 'name', type: 'text' },
    sku: { from: 'sku', type: 'text' },
    price: { from: 'price', type: 'money', currency: 'USD' },
    in_stock: { from: 'stock', type: 'stock' },
  },
};
