import { describe, expect, test } from 'vitest';
import { DAY } from '../../core/days.ts';
import { catalogue, csv, day, jsonl, openShop } from '../testing/harness.ts';
import { firstAt, priceList, times } from '../testing/price-lists.ts';

const at = (time) => Date.parse(`${time}Z`);
const named = (...names) =>
  names.map((name, index) => priceList(name, firstAt(index + 1), at('2025-02-10T09:00')));

async function shopWith(...files) {
  const shop = await openShop();
  await shop.addUnaided(files);
  return shop;
}

describe('a date in a name', () => {
  test.each([
    [
      ['rent_2023_11.csv', 'rent_2023_12.csv'],
      ['2023-11-01', '2023-12-01'],
    ],
    [
      ['list 02-05-2024.csv', 'list 17-05-2024.csv'],
      ['2024-05-02', '2024-05-17'],
    ],
    [
      ['list 05-02-2024.csv', 'list 05-17-2024.csv'],
      ['2024-05-02', '2024-05-17'],
    ],
    [
      ['23-05-21.csv', '23-05-22.csv'],
      ['2023-05-21', '2023-05-22'],
    ],
    [['list_10022025.csv'], ['2025-02-10']],
  ])('of %j is read with no question', async (names, times) => {
    expect(await (await shopWith(...named(...names))).times()).toEqual(times);
  });

  test('follows the order that an earlier name proved', async () => {
    const [first, second] = named('list 17.05.2024.csv', 'list 02.06.2024.csv');
    const shop = await shopWith(first);
    await shop.addUnaided(second);
    expect(await shop.times()).toEqual(['2024-05-17', '2024-06-02']);
  });

  test('that can be read both ways is asked about once, and follows the recipe after that', async () => {
    const [first, second] = named('list 02.05.2024.csv', 'list 03.05.2024.csv');
    const shop = await openShop();
    const { open, answer } = await shop.preview(first);
    expect(open[0].answers.map(({ effect }) => effect)).toEqual([
      'Scraped on 2 May 2024',
      'Scraped on 5 February 2024',
    ]);
    await answer('mdy');
    await shop.addUnaided(second);
    expect(await shop.times()).toEqual(['2024-02-05', '2024-03-05']);
    const [{ recipe }] = (await shop.store.viewCollection(await shop.id())).recipes;
    await shop.store.setRecipe(await shop.id(), { ...recipe, dateOrder: 'dmy' });
    expect(await shop.times()).toEqual(['2024-05-02', '2024-05-03']);
  });

  test('with no year is asked about once', async () => {
    const [first, second] = named('2024/list_0327.csv', '2024/list_0328.csv');
    const shop = await openShop();
    await expect(shop.addUnaided(first)).rejects.toThrow('{"dateFrom": "name"}');
    await shop.addUnaided(first, { dateFrom: 'name' });
    await shop.addUnaided(second);
    expect(await shop.times()).toEqual(['2024-03-27', '2024-03-28']);
  });

  test('of the month in which a file is written again and again gives way to the time of writing', async () => {
    const written = (date, price) => priceList('list_2024-05.csv', firstAt(price), at(`${date}T06:00`));
    const shop = await shopWith(written('2024-05-01', 1));
    await shop.addUnaided(written('2024-05-02', 2));
    expect(await shop.times()).toEqual(['2024-05-01', '2024-05-02T06:00']);
  });
});

test('a title dates its file, but not by a deadline', async () => {
  const titled = (title) =>
    csv([[title], [], ['name', 'price'], ['Tea', 1.5], ['Jam', 2.5]], 'list.csv', at('2024-07-01T00:00'));
  expect(await (await shopWith(titled('Price list of 14 June 2024'))).times()).toEqual(['2024-06-14']);
  expect(await (await shopWith(titled('Valid until 2024-06-30'))).times()).toEqual(['2024-07-01']);
});

describe('a file that overwrites prices of the same time', () => {
  const version = (price, saved) =>
    priceList('list_2024-05-01.csv', firstAt(price), at(`2024-05-01T${saved}`));

  test('is asked about, with no answer given', async () => {
    const shop = await shopWith(version(2, '06:00'));
    const [question] = (await shop.preview(version(3, '18:00'))).open;
    expect(question.answers.map(({ id }) => id)).toEqual(['correction', 'other shop', 'later']);
    expect(question.examples).toEqual(['Flour goes from 2 to 3']);
  });

  test('replaces them as a correction, even if it was saved earlier, and leaves no doubt behind', async () => {
    const shop = await shopWith(version(2, '06:00'));
    const report = await shop.addUnaided(version(3, '05:00'), { correction: true });
    expect(report).toMatchObject({ changed: 1, repeated: 11, problems: 0, suspect: 0 });
    await shop.addUnaided(version(4, '04:00'));
    const tables = await shop.tables();
    expect(tables.history.filter(({ key }) => key === 'G0')).toMatchObject([
      { price: '40000', suspect: false },
    ]);
    await shop.store.rebuild(await shop.id());
    expect(await shop.tables()).toEqual(tables);
  });

  test('follows them as a later scrape, and so do the next ones', async () => {
    const shop = await shopWith(version(2, '06:00'));
    await shop.addUnaided(version(3, '12:00'), { newScrape: true });
    await shop.addUnaided(version(4, '18:00'));
    expect(await shop.addUnaided(version(4, '18:00'))).toMatchObject({ repeated: 12 });
    expect(await shop.times()).toEqual(['2024-05-01', '2024-05-01T06:00', '2024-05-01T12:00']);
  });

  test.each([
    [{ correction: true }, ['2024-05-01']],
    [{ newScrape: true }, ['2024-05-01', '2024-05-01T06:00', '2024-05-01T12:00']],
  ])('may return to its first content, after %j', async (option, times) => {
    const shop = await shopWith(version(2, '06:00'));
    await shop.addUnaided(version(3, '12:00'), option);
    await shop.addUnaided(version(2, '18:00'), option.correction ? option : {});
    expect([(await shop.prices('items'))[0], await shop.times()]).toEqual([2, times]);
  });

  test('stays corrected when both files get a new modification time', async () => {
    const both = (hour) => [
      version(2, `${hour}:00`),
      priceList('list_2024-05-01 (1).csv', firstAt(3), at(`2024-05-01T${hour}:30`)),
    ];
    const shop = await shopWith(both('06')[0]);
    await shop.addUnaided(both('06'), { correction: true });
    expect(await shop.addUnaided(both('20'))).toMatchObject({ repeated: 24, refused: [] });
    expect((await shop.prices('items'))[0]).toBe(3);
  });

  test('is dated by its modification time once it has outlived the date in its name', async () => {
    const written = (date, change) => priceList('list_2024-05-01.csv', change, at(`2024-05-${date}T00:00`));
    const shop = await shopWith(written('01'));
    await shop.addUnaided(written('05', times(0.8)), { newScrape: true });
    expect(await shop.addUnaided(written('09', firstAt(7)))).toMatchObject({ changed: 12 });
    expect(await shop.times()).toEqual(['2024-05-01', '2024-05-05', '2024-05-09']);
  });

  test.each([100, 1.4])('is asked about again if all of its prices are %s times as high', async (factor) => {
    const shop = await shopWith(version(2, '06:00'));
    await shop.addUnaided(version(3, '07:00'), { correction: true });
    expect((await shop.preview(priceList('list_2024-05-01.csv', (price) => price * factor))).asked).toEqual([
      'sameTime',
    ]);
  });

  test('is the one whose name adds to the other, if they were saved together', async () => {
    const shop = await openShop();
    const files = [
      priceList('list_2024-05-01_fixed.csv', firstAt(3)),
      priceList('list_2024-05-01.csv', firstAt(2)),
    ];
    await shop.addUnaided(files, { correction: true });
    expect((await shop.prices('items'))[0]).toBe(3);
  });

  test('is found out by one row of thousands', async () => {
    const big = (price) =>
      jsonl(catalogue(3000, (index) => ({ at: day(1), ...(index === 2900 && { price }) })));
    const shop = await shopWith(big('$5.00'));
    expect((await shop.preview(big('$6.00'))).asked).toEqual(['sameTime']);
  });
});

test('files that were copied together do not land on one time unasked', async () => {
  const copied = [1, 2, 3].map((run) =>
    priceList(`run${run}.csv`, firstAt(run), at('2024-05-01T06:00') + 40 - run),
  );
  const shop = await openShop();
  const { open, answer } = await shop.preview(copied);
  expect(open).toMatchObject([{ kind: 'sameTime', files: ['run2.csv', 'run3.csv'] }]);
  await answer('later');
  expect((await shop.prices()).slice(0, 3)).toEqual([1, 2, 3]);
});

describe('a date that is still to come', () => {
  test('rejects its record, wherever in the file that is, and on every replay', async () => {
    const records = catalogue(1500, (index) => ({ scraped_at: index === 1400 ? '2099-01-01' : day(1) }));
    const shop = await shopWith(jsonl(records));
    await shop.store.rebuild(await shop.id());
    expect(await shop.times()).toEqual(['2024-01-01']);
    expect(await shop.rows('problems')).toMatchObject([{ rawLine: 1401, reason: 'dated after its import' }]);
  });

  test.each([
    ['its name', priceList('list_2099-01-01.csv', undefined, at('2024-05-01T00:00'))],
    [
      'all of its records',
      jsonl(
        catalogue(5, () => ({ scraped_at: '2099-01-01' })),
        'a',
        at('2024-05-01T00:00'),
      ),
    ],
  ])('in %s is asked about', async (_, file) => {
    const shop = await openShop();
    await expect(shop.addUnaided(file)).rejects.toThrow('still to come');
    await shop.addUnaided(file, { dateFrom: 'modified' });
    expect(await shop.times()).toEqual(['2024-05-01']);
  });
});

test("records of a wrong year fall back on the day in their file's name", async () => {
  const records = catalogue(5, () => ({ scraped_at: '2099-01-01' }));
  const shop = await openShop();
  await shop.addUnaided(jsonl(records, 'list_2024-05-01.jsonl', at('2024-05-20T00:00')), {
    dateFrom: 'modified',
  });
  expect(await shop.times()).toEqual(['2024-05-01']);
});

test('dates that are accepted are all kept, however far they reach', async () => {
  const records = catalogue(20, (index) => ({
    scraped_at: new Date(Date.now() + (index + 1) * 10 * DAY).toISOString(),
  }));
  const shop = await openShop();
  expect(await shop.addAnyway(jsonl(records))).toMatchObject({ new: 20, rejected: 0 });
});

test("a scraper of next month's prices is asked once, and again about a date that is years away", async () => {
  const ahead = (days) =>
    priceList(`list_${new Date(Date.now() + days * DAY).toISOString().slice(0, 10)}.csv`);
  const shop = await openShop();
  await shop.addUnaided(ahead(20), { accept: true });
  expect(await shop.addUnaided(ahead(21))).toMatchObject({ unchanged: 12 });
  expect((await shop.preview(ahead(3000))).asked).toEqual(['future']);
});

test('a name that only looks like a date can be set aside for good', async () => {
  const written = (date, price) => priceList('store_150321.csv', firstAt(price), at(`${date}T00:00`));
  const shop = await openShop();
  await shop.addUnaided(written('2024-05-01', 1), { dateFrom: 'modified' });
  await shop.addUnaided(written('2024-05-02', 2));
  expect(await shop.times()).toEqual(['2024-05-01', '2024-05-02']);
});

test('accepting next month does not let in a record that is decades later', async () => {
  const soon = new Date(Date.now() + 20 * DAY).toISOString();
  const records = catalogue(12, (index) => ({ scraped_at: index === 7 ? '2099-01-01' : soon }));
  const shop = await openShop();
  expect(await shop.addUnaided(jsonl(records), { accept: true })).toMatchObject({ new: 11, rejected: 1 });
});

describe('a date for each block of rows', () => {
  const log = (...rows) => new File([['date,shop,name,price', ...rows].join('\n')], 'log.csv');
  const block = (start) => [`${start},Tea,1.50`, ',,Jam,2.50', ',,Oil,3.50', ',,Rice,0.90'];

  test('may repeat, and takes its shop along', async () => {
    const shop = await shopWith(
      log(...['2024-02-01,Aldi', '2024-02-01,Lidl', '2024-02-08,Aldi', ',Lidl'].flatMap(block)),
    );
    expect(await shop.sources()).toEqual({ Aldi: 4, Lidl: 4 });
    expect(await shop.times()).toEqual(['2024-02-01', '2024-02-08']);
    expect(await shop.rows('sightings')).toHaveLength(16);
  });

  test('holds for a given recipe too', async () => {
    const shop = await openShop();
    const recipe = {
      name: 'log',
      key: ['name'],
      time: 'date',
      fields: { name: { from: 'name', type: 'text' } },
    };
    await shop.add(log(...['2024-02-01,Aldi', '2024-02-08,Aldi'].flatMap(block)), recipe);
    expect(await shop.times()).toEqual(['2024-02-01', '2024-02-08']);
  });

  test('does not reach past a row that cannot be read', async () => {
    const starts = ['2024-02-01,Aldi', '2024-02-08,Aldi,x,y', '2024-02-15,Aldi', '2024-02-22,Aldi'];
    const shop = await shopWith(log(...starts.flatMap(block)));
    expect((await shop.rows('problems')).map(({ rawLine }) => rawLine)).toEqual([6, 7, 8, 9]);
  });
});

test('a date column is the time, though several shops list each item on each date', async () => {
  const rows = ['2024-02-01', '2024-02-08'].flatMap((date) =>
    ['Aldi', 'Lidl', 'Rewe'].flatMap((name) =>
      ['Tea', 'Jam', 'Oil'].map((good) => `${date},${name},${good},1.50`),
    ),
  );
  const shop = await shopWith(new File([['date,shop,name,price', ...rows].join('\n')], 'prices.csv'));
  expect(await shop.times()).toEqual(['2024-02-01', '2024-02-08']);
});

test('a name that disproves the order of earlier ones is asked about, and mends them', async () => {
  const shop = await openShop();
  await shop.addUnaided(priceList('list 02.05.2024.csv'), { dateOrder: 'mdy' });
  const { open, answer } = await shop.preview(priceList('list 13.05.2024.csv', firstAt(2)));
  expect(open).toMatchObject([{ kind: 'dateOrder' }]);
  await answer('dmy');
  expect(await shop.times()).toEqual(['2024-05-02', '2024-05-13']);
});

test('a month with a short year can be taken as that, once for all', async () => {
  const year = new Date().getUTCFullYear() - 1;
  const list = (month, price) => priceList(`Trade ${month}${year % 100}.csv`, firstAt(price));
  const shop = await openShop();
  await expect(shop.addUnaided(list('Sept', 2))).rejects.toThrow('"dateFrom": "month"');
  await shop.addUnaided(list('Sept', 2), { dateFrom: 'month' });
  await shop.addUnaided(list('Oct', 3));
  expect(await shop.times()).toEqual([`${year}-09-01`, `${year}-10-01`]);
});

describe('a corrected file', () => {
  const version = (price, name, saved) => priceList(name, firstAt(price), at(`2024-05-04T${saved}`));
  async function corrected() {
    const shop = await shopWith(version(3.1, 'list_2024-05-04.csv', '08:00'));
    const { files } = await shop.addUnaided(version(3.2, 'list_2024-05-04.csv', '09:00'), {
      correction: true,
    });
    return { ...shop, correctionId: files[0].importId };
  }

  test('does not come back as a copy, or without a question', async () => {
    const shop = await corrected();
    expect(await shop.addUnaided(version(3.1, 'list_2024-05-04 (1).csv', '10:00'))).toMatchObject({
      repeated: 12,
    });
    expect((await shop.preview(version(3.1, 'list_2024-05-04.csv', '11:00'))).asked).toEqual(['sameTime']);
    expect((await shop.prices())[0]).toBe(3.2);
  });

  test('moves to another time with its correction', async () => {
    const shop = await corrected();
    await shop.store.editImport(await shop.id(), shop.correctionId, { time: '2024-05-01' });
    expect([await shop.times(), (await shop.prices())[0]]).toEqual([['2024-05-01'], 3.2]);
  });
});
