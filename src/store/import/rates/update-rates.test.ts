import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { isoDay } from '../../../core/days.ts';
import { dayAt, ratesFile } from '../../../core/rates/testing/tables.ts';
import { jsonl, openShop } from '../../testing/harness.ts';

function replyTo(span, step = 1) {
  const [first, last] = span.split('..').map(dayAt);
  const days = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const open = days.filter((day) => day % step === 0 && ![2, 3].includes(day % 7));
  const rates = Object.fromEntries(open.map((day) => [isoDay(day), { USD: day / 10_000, GBP: 0.8 }]));
  return JSON.stringify({ amount: 1, base: 'EUR', start_date: isoDay(first), rates });
}

/** A shop with data from a date on, and a rates service on loopback. */
async function shopSince(at, answer = (response, span) => response.end(replyTo(span))) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url.replace('/v1/', ''));
    answer(response, asked.at(-1));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const shop = await openShop();
  await shop.add(jsonl([at, '2024-03-20'].map((date) => ({ sku: 'A', price: 5, at: date }))));
  async function updateOn(today) {
    await shop.store.updateRates(`http://127.0.0.1:${server.address().port}`, Date.parse(today));
    return asked.splice(0);
  }
  return { ...shop, updateOn };
}

test('it asks from just before the earliest data, a year at most at a time, and then only for new days', async () => {
  const shop = await shopSince('2023-01-01');
  expect(await shop.updateOn('2024-03-22')).toEqual(['2022-12-25..2023-12-20', '2023-12-13..2024-03-22']);
  expect(await shop.updateOn('2024-03-24')).toEqual([]);
  expect(await shop.updateOn('2024-03-26')).toEqual(['2024-03-22..2024-03-26']);
  const lastDay = dayAt('2024-03-26');
  expect((await (await shop.reopen()).store.viewRates()).coverage).toContainEqual({
    currency: 'USD',
    firstDay: dayAt('2022-12-26'),
    lastDay,
    latest: lastDay / 10_000,
  });
});

test('it fills the gaps around the stored files', async () => {
  const shop = await shopSince('2024-02-01');
  await shop.store.importRates(['2020-01-02', '2024-03-01'].map((date) => ratesFile({ [date]: {} })));
  expect(await shop.updateOn('2024-03-22')).toEqual(['2024-01-25..2024-03-01', '2024-03-01..2024-03-22']);
});

test('a reply with no new day is not stored', async () => {
  const shop = await shopSince('2024-03-01', (response) => response.end(replyTo('2024-03-21..2024-03-21')));
  await shop.store.importRates([ratesFile({ '2024-03-21': {}, '2024-03-01': {} })]);
  expect(await shop.updateOn('2024-03-22')).toEqual(['2024-03-21..2024-03-22']);
  expect((await shop.store.viewRates()).files).toHaveLength(1);
});

test.each([
  ['could not be reached', (response) => response.destroy()],
  ['Its status is 503', (response) => response.writeHead(503).end()],
  ['not a list of daily rates', (response) => response.end('<html>Log in to the Wi-Fi</html>')],
  ['not a list of daily rates', (response, span) => response.end(replyTo(span).replace('EUR', 'USD'))],
  ['leaves out most days', (response, span) => response.end(replyTo(span, 7))],
])('a failure says "%s", and stores nothing', async (cause, answer) => {
  const shop = await shopSince('2024-01-01', answer);
  await expect(shop.updateOn('2024-03-22')).rejects.toThrow(cause);
  expect((await shop.store.viewRates()).files).toEqual([]);
});
