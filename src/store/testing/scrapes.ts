import { DAY } from '../../core/days.ts';
import { day, jsonl } from './harness.ts';

export const skus = (count, first = 0) => Array.from({ length: count }, (_, index) => `K${first + index}`);

/** A file of one day's scrape. A listing is a SKU, or a record. */
export const scrapeOf = (number, listings, name = `day-${number}.jsonl`) =>
  jsonl(
    listings.map((one) => ({
      price: 10,
      stock: true,
      at: day(number),
      ...(typeof one === 'string' ? { sku: one } : one),
    })),
    name,
  );

/** A file for each day from the first on. Null is a day with no scrape. */
export const scrapesOf = (days) =>
  days.flatMap((listings, index) => (listings ? [scrapeOf(index + 1, listings)] : []));

export const dayNumber = (epochDay) => epochDay - Date.parse(day(1)) / DAY + 1;
export const epochDay = (number) => Date.parse(day(number)) / DAY;
