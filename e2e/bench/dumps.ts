import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

const DAY = 86_400_000;
const BRANDS = ['Alder', 'Birchwood', 'Corvid', 'Dunmore', 'Elmstead', 'Fennel', 'Gorse', 'Halden'];
const THINGS = ['Kettle', 'Desk Lamp', 'Backpack', 'Headphones', 'Frying Pan', 'Office Chair', 'Rain Jacket'];
const COLOURS = ['Black', 'White', 'Navy', 'Olive', 'Grey'];

export const RECIPE = {
  name: 'bench',
  key: ['url'],
  time: 'scraped_at',
  fields: {
    url: { from: 'url', type: 'url' },
    name: { from: 'name', type: 'text' },
    sku: { from: 'sku', type: 'text' },
    price: { from: 'price', type: 'money', currency: 'USD' },
    in_stock: { from: 'stock', type: 'stock' },
  },
};

function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** A shop that is scraped once a day. Each day one item in twenty changes its price or its stock. */
export class Shop {
  #random = seeded(7);
  #day = 0;
  /** The history rows that everything scraped so far should give. */
  history = 0;

  constructor(items, firstDay = Date.UTC(2024, 0, 1, 6)) {
    this.firstDay = firstDay;
    const pick = (words) => words[Math.floor(this.#random() * words.length)];
    this.items = Array.from({ length: items }, (_, index) => {
      const name = `${pick(BRANDS)} ${pick(THINGS)} ${Math.floor(this.#random() * 9000 + 1000)} ${pick(COLOURS)}`;
      const url = `https://shop.example/p/${name.toLowerCase().replaceAll(' ', '-')}-${index}`;
      const fixed = JSON.stringify({ url, name, sku: `SKU-${String(index).padStart(7, '0')}` }).slice(0, -1);
      return { fixed, cents: 2000 + Math.floor(this.#random() * 90_000), inStock: true };
    });
  }

  /** Appends the next days' scrapes to a file. */
  scrape(path, days = 1) {
    mkdirSync(dirname(path), { recursive: true });
    for (const end = this.#day + days; this.#day < end; this.#day++) {
      const time = new Date(this.firstDay + this.#day * DAY).toISOString();
      const lines = this.items.map((item) => {
        const changes = this.#day > 0 && this.#random() < 0.05;
        if (changes) this.#change(item);
        if (changes || this.#day === 0) this.history++;
        const price = `$${(item.cents / 100).toFixed(2).replace(/(\d)(\d{3}\.)/, '$1,$2')}`;
        return `${item.fixed},"price":"${price}","stock":"${item.inStock ? 'In stock' : 'Out of stock'}","scraped_at":"${time}"}\n`;
      });
      appendFileSync(path, lines.join(''));
    }
    return path;
  }

  #change(item) {
    if (this.#random() < 0.2) item.inStock = !item.inStock;
    else item.cents += (this.#random() < 0.5 ? -1 : 1) * (1 + Math.floor(this.#random() * item.cents * 0.1));
  }
}

export function shuffle(from, to) {
  const random = seeded(11);
  const lines = readFileSync(from, 'utf8').trimEnd().split('\n');
  for (let last = lines.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [lines[last], lines[other]] = [lines[other], lines[last]];
  }
  writeFileSync(to, `${lines.join('\n')}\n`);
  return to;
}

export function asCsv(from, to) {
  const records = readFileSync(from, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const rowOf = (cells) => `${cells.map((cell) => (cell.includes(',') ? `"${cell}"` : cell)).join()}\n`;
  writeFileSync(to, [Object.keys(records[0]), ...records.map(Object.values)].map(rowOf).join(''));
  return to;
}
