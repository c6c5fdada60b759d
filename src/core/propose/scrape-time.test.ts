import { expect, test } from 'vitest';
import { DAY, daily, MARCH, many, propose, proposeFor } from './testing/samples.ts';

const day = (i) => new Date(MARCH - i * DAY).toISOString();

test('the time is the scrape time among other dates', () => {
  const record = (i) => ({ name: `Job ${i}`, posted_at: day(i), valid_until: day(-30), crawledAt: day(0) });
  expect(propose(many(9, record)).time).toBe('crawledAt');
});

test.each(['date', 'created_at', 'release_date', 'timestamp'])(
  'is not a %s that stays with each item',
  (name) => {
    expect(proposeFor(daily(2, 20, (i) => ({ name: `Job ${i}`, [name]: day(i) }))).time).toBeUndefined();
    expect(propose(many(20, (i) => ({ name: `Job ${i}`, [name]: day(i) }))).time).toBeUndefined();
  },
);

test.each(['Fecha', 'createdAt', 'last_updated', 'column_2'])(
  'is a %s that moves on with each scrape',
  (name) => {
    const records = many(60, (i) => ({ name: `Mug ${i % 20}`, [name]: day(Math.floor(i / 20)) }));
    expect(propose(records).time).toBe(name);
  },
);

test('the time has the order of day and month that any record proves', () => {
  const records = many(2000, (i) => ({
    name: `Mug ${i}`,
    scraped: i === 1234 ? '03/13/2024' : '03/12/2024',
  }));
  expect(propose(records).dateOrder).toBe('mdy');
});

test("a date takes its time of day from the column beside it, but not from a shop's hours", () => {
  const record = { name: 'Mug', date: '2024-03-01', opening_time: '08:00' };
  expect(propose([record]).timeOfDay).toBeUndefined();
  expect(propose([{ ...record, time: '9:30 PM' }])).toMatchObject({ time: 'date', timeOfDay: 'time' });
});
