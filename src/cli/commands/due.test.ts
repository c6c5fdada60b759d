import { afterEach, expect, test, vi } from 'vitest';
import { DAY } from '../../core/days.ts';
import { withLarder } from '../open-larder.ts';
import { Terminal } from '../terminal.ts';
import { larder, testFolder } from '../testing/in-process.ts';

const START = Date.UTC(2024, 0, 1, 8);
const URLS = Array.from({ length: 40 }, (_, n) => `https://shop.example/p/${n}`);

afterEach(() => vi.useRealTimers());

test('a scraper that is fed the due pages keeps its budget, and its files are no broken scrapes', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: START, shouldAdvanceTime: true });
  const { folder, save } = await testFolder();
  const gone = URLS[7];
  async function scrape(urls, day) {
    const records = urls.map((url) => {
      const n = URLS.indexOf(url);
      return {
        url,
        name: `Pot ${n}`,
        price: `$${20 + n + (n < 3 ? day % 3 : 0)}.50`,
        at: new Date().toISOString(),
      };
    });
    const file = await save('today.jsonl', records.map((record) => `${JSON.stringify(record)}\n`).join(''));
    expect(await larder('import', folder, file, '--collection', 'pots')).toMatchObject({
      status: 0,
      errors: '',
    });
  }
  const due = async () => (await larder('due', folder, '--budget', '4')).out.split('\n').filter(Boolean);
  const lists = [];
  for (let day = 0; day < 48; day += day < 10 || day >= 30 ? 1 : 5) {
    vi.setSystemTime(START + day * DAY);
    if (day >= 5) lists.push(await due());
    await scrape(day < 5 ? URLS : lists.at(-1).filter((url) => url !== gone), day);
  }

  expect(lists.flat().length).toBeLessThanOrEqual(4 * 43);
  expect(Math.max(...lists.map(({ length }) => length))).toBeGreaterThan(4);
  expect(lists.filter((list) => list.includes(gone)).length).toBeLessThanOrEqual(4);
  await withLarder(folder, new Terminal(), {}, async ({ store }) => {
    const id = await store.collectionIdOf('pots');
    const [{ days }] = await store.viewHealth(id);
    expect(days.map(({ healthy, partial }) => [healthy, partial])).toEqual(
      days.map((_, at) => [true, at >= 5]),
    );
    expect((await store.listItems(id, { status: 'live' }, 0, 0)).total).toBe(40);
  });
});
