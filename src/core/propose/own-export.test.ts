import { expect, test } from 'vitest';
import { recordReader } from '../recipe/reader.ts';
import { fitOf } from './fit.ts';
import { keyDoubt } from './key-doubt.ts';
import { priceDoubt } from './price-doubt.ts';
import { pathsOf } from './shape.ts';
import { many, propose, readAll, sample } from './testing/samples.ts';

const item = (i) => ({
  item_id: `${i}`.repeat(16),
  source: 'north',
  key: `Mug | 00${i}`,
  name: 'Mug',
  url: `https://mugs.example/${i}`,
  price: '1.217',
  price_currency: i ? 'KWD' : '',
  sale_price: '1.100',
  sale_price_currency: 'KWD',
});
const AT = '2024-02-03 00:00:00';
const TABLES = {
  items: {
    content_hash: 'ab12',
    first_seen: '2023-01-01 00:00:00',
    last_seen: AT,
    status: 'live',
    days_listed: 3,
    price_change_pct: -4.5,
  },
  history: { observed_at: AT, valid_to: '', suspect: false, raw_file: 'a.csv', raw_line: 7 },
  daily: { day: '2024-02-03', suspect: false },
};
const exported = (table) => many(4, (i) => ({ ...item(i), ...TABLES[table] }));

test.each(Object.keys(TABLES))('%s comes back as the same items, with no bookkeeping tracked', (table) => {
  const records = exported(table);
  const recipe = propose(records);
  expect(recordReader(recipe)(sample([]).file)(records[1])).toMatchObject([
    { source: 'north', key: 'Mug | 001', time: Date.UTC(2024, 1, 3), flaws: [] },
  ]);
  expect(readAll(recipe, records.slice(0, 2)).map(({ price }) => price)).toEqual(['1.217', '1.217 KWD']);
  const tracked = Object.keys(recipe.fields).filter((name) => recipe.fields[name].track !== false);
  expect(tracked).toEqual(['scraped_key', 'name', 'url', 'price', 'sale_price']);
  expect(recipe.partial).toBe(table === 'daily' ? undefined : true);
  const samples = [sample(records)];
  expect([priceDoubt(recipe, samples), keyDoubt(recipe, samples)]).toEqual([undefined, undefined]);
});

test("one table's recipe does not take another's files", () => {
  const history = exported('history');
  const fit = (table) => fitOf(propose(history), pathsOf(history), sample(exported(table)));
  expect(['history', 'daily', 'items'].map(fit)).toEqual([1, 0, 0]);
});
