import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { dayOf } from '../../days.ts';
import { sharedData } from '../../testing/shared-data.ts';
import { Truth } from '../truth.ts';

// A shop is a list of items, and an item is a map from each day that it was seen to its price.

export function truthOf(...shops) {
  const truth = new Truth();
  for (const [source, items] of shops.entries()) for (const item of items) truth.add(`shop ${source}`, item);
  return truth;
}

export function realShop(folder, keyField, priceField) {
  const text = gunzipSync(readFileSync(sharedData(`${folder}/observations.jsonl.gz`))).toString();
  const items = new Map();
  let firstDay: number | undefined;
  for (const line of text.trim().split('\n')) {
    const record = JSON.parse(line);
    const day = dayOf(Date.parse(record._snapshot_at));
    const key = record[keyField].trim().replace(/\s+/g, ' ');
    firstDay ??= day;
    if (!items.has(key)) items.set(key, new Map());
    items.get(key).set(day - firstDay, record[priceField]);
  }
  return [...items.values()];
}

export const between = (shop, first, last) =>
  shop.map((item) => new Map([...item].filter(([day]) => day >= first && day <= last)));

export const backwards = (shop) =>
  shop.map((item) => new Map([...item].reverse().map(([day, price]) => [1000 - day, price])));

/** The shop as it would be if no price had moved on the days when more than `most` did. */
export function calmed(shop, most) {
  const changeDays = shop.map((item) =>
    [...item].filter(([, price], index, all) => index > 0 && price !== all[index - 1][1]).map(([day]) => day),
  );
  const counts = [];
  for (const day of changeDays.flat()) counts[day] = (counts[day] ?? 0) + 1;
  return shop.map((item, index) => {
    const kept = changeDays[index].filter((day) => counts[day] <= most);
    return new Map([...item.keys()].map((day) => [day, kept.filter((changed) => changed <= day).length]));
  });
}

/** Item rates spread evenly on a log scale, over `spread` e-folds. A sale day multiplies them by 30. */
export function madeUpShop({ seed, items = 300, days = 120, rate = 0.02, spread = 0, saleShare = 0 }) {
  const random = randomShares(seed, (items + 1) * (days + 1));
  const intensities = Array.from({ length: days }, () => (random() < saleShare ? 30 : 1));
  return Array.from({ length: items }, () => {
    const own = rate * Math.exp(spread * (random() - 0.5));
    let price = 0;
    return new Map(
      intensities.map((times, day) => [day, random() < Math.exp(-own * times) ? price : ++price]),
    );
  });
}

function randomShares(seed, count) {
  const bytes = createHash('shake128', { outputLength: 4 * count })
    .update(String(seed))
    .digest();
  let drawn = 0;
  return () => bytes.readUInt32LE(4 * drawn++) / 2 ** 32;
}
