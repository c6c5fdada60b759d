import { describe, expect, test } from 'vitest';
import { DAY } from '../../core/days.ts';
import { catalogue, day, jsonl, openShop, UNTIMED } from '../testing/harness.ts';
import { firstAt, priceList } from '../testing/price-lists.ts';

const at = (time) => Date.parse(`${time}Z`);

async function shopWith(...files) {
  const shop = await openShop();
  await shop.addUnaided(files);
  return shop;
}

describe('a file with no times that gains rows at its end', () => {
  const snapshot = (count, saved) =>
    jsonl(
      catalogue(count, () => ({})),
      'out.jsonl',
      Date.parse(day(1)) + saved,
    );

  test('is a new snapshot if its rows are new items', async () => {
    const shop = await openShop();
    for (const days of [0, 1, 2]) await shop.add(snapshot(10 + days, days * DAY), UNTIMED);
    expect(await shop.rows('sightings')).toHaveLength(33);
  });

  test('is still being written if little time has passed, unless the caller says otherwise', async () => {
    const shop = await openShop();
    for (const minutes of [0, 1]) await shop.add(snapshot(10 + minutes, minutes * 60_000), UNTIMED);
    expect(await shop.rows('sightings')).toHaveLength(11);
    await shop.addUnaided(snapshot(12, 120_000), { recipe: UNTIMED, newScrape: true });
    expect(await shop.rows('sightings')).toHaveLength(23);
  });
});

describe('the same bytes', () => {
  const saved = (name, days) => priceList(name, undefined, at('2024-05-01T00:00') + days * DAY);

  test.each(['list (3).csv', 'list - Copy.csv', 'list copy 2.csv'])('as %s are a repeat', async (name) => {
    const shop = await shopWith(saved('list.csv', 0));
    const { isRoutine, answer } = await shop.preview(saved(name, 5));
    expect([isRoutine, await answer()]).toMatchObject([true, { repeated: 12 }]);
    expect(await shop.times()).toEqual(['2024-05-01']);
  });

  test('are a repeat if their records have times, whatever came between', async () => {
    const run = (number, saved) =>
      jsonl(
        catalogue(5, () => ({ scraped_at: day(number) })),
        'out.jsonl',
        Date.parse(day(saved)),
      );
    const shop = await shopWith(run(1, 1));
    await shop.addUnaided(run(2, 2));
    expect(await shop.addUnaided(run(1, 3))).toMatchObject({ repeated: 5, refused: [] });
  });

  test('are a later scrape if other downloads of that name came between', async () => {
    const shop = await shopWith(saved('list.csv', 0));
    await shop.addUnaided(priceList('list (1).csv', firstAt(1), at('2024-05-02T00:00')));
    expect(await shop.addUnaided(saved('list (2).csv', 2))).toMatchObject({ changed: 1 });
  });

  test.each([
    ['copy', 1],
    ['later', 3],
  ])('with a new modification time are asked about once, if the answer is "%s"', async (reply, scrapes) => {
    const shop = await shopWith(saved('list.csv', 0));
    await (await shop.preview(saved('list.csv', 1))).answer(reply);
    const next = await shop.preview(saved('list.csv', 2));
    await next.answer();
    expect([next.asked, (await shop.times()).length]).toEqual([[], scrapes]);
  });
});

test('a download that takes the name of a deleted one, and has its bytes, follows the one in between', async () => {
  const shop = await shopWith(priceList('list.csv', undefined, at('2024-05-01T08:00')));
  await shop.addUnaided(priceList('list (1).csv', firstAt(2), at('2024-05-02T08:00')));
  await shop.addUnaided(priceList('list.csv', undefined, at('2024-05-03T08:00')));
  expect((await shop.prices()).slice(0, 3)).toEqual([2.49, 2, 2.49]);
});
