import { describe, expect, test } from 'vitest';
import { propose, sample } from '../../propose/testing/samples.ts';
import { recordReader } from '../../recipe/reader.ts';
import { plainText } from '../../values.ts';
import { describeShape } from './describe-shape.ts';
import { guessShape } from './guess-shape.ts';
import { reshape } from './reshape.ts';
import { shapeSchema } from './shape.ts';

const table = (text) => {
  const [header, ...rows] = text.split('\n').map((line) => line.trim().split('|'));
  return rows.map((cells) => Object.fromEntries(header.map((name, at) => [name, cells[at] ?? ''])));
};

async function reshaped(records, shape = guessShape(records, 'kettle')) {
  const stored = shapeSchema.parse(JSON.parse(JSON.stringify(shape)));
  const source = (async function* () {
    yield records.map((record, at) => ({ line: at + 1, record }));
  })();
  const entries = [];
  for await (const batch of reshape(source, stored)) entries.push(...batch);
  return entries;
}

/** What the proposed recipe reads: "item day price", with other fields on request. The file is of 2024-03-01. */
async function sightings(input, ...more) {
  const entries = await reshaped(typeof input === 'string' ? table(input) : input);
  const records = entries.flatMap(({ record }) => record ?? []);
  const recipe = propose(records);
  const read = recordReader(recipe)(sample([]).file);
  const fields = Object.keys(recipe.fields);
  return entries.map(({ record, reason }) => {
    if (!record) return reason;
    const [{ key, time, values, rejected }] = read(record);
    if (rejected) return rejected.reason;
    const shown = ['price', ...more].map((name) => {
      const value = values[fields.indexOf(name)] ?? null;
      return value === null ? '-' : plainText(value, recipe.fields[name].type);
    });
    return [key, new Date(time).toISOString().slice(0, 10), ...shown].join(' ');
  });
}

describe('a column per date', () => {
  test.each([
    ['2024-01-01', '2024-02-01'],
    ['01.01.2024', '01.02.2024'],
    ['2024-01-01 00:00:00', '2024-02-01 00:00:00'],
    ['price_2024-01-01', 'price_2024-02-01'],
    ['price_2024_01_01', 'price_2024_02_01'],
    ['price20240101', 'price20240201'],
    ['Preis (01.01.2024)', 'Preis (01.02.2024)'],
    ['1 Jan 2024 price', '1 Feb 2024 price'],
    ['X2024.01.01', 'X2024.02.01'],
    ['Jan 2024', 'Feb 2024'],
    ['Jan-24', 'Feb-24'],
    ['price_jan_2024', 'price_feb_2024'],
    ['2024-01', '2024-02'],
    ['01/2024', '02/2024'],
    ['1704067200000', '1706745600000'],
  ])('with the headers %s and %s', async (first, second) => {
    expect(await sightings(`product|${first}|${second}\nOats|1.20|1.30\nJam||2.40`)).toEqual([
      'Oats 2024-01-01 1.2',
      'Oats 2024-02-01 1.3',
      'Jam 2024-02-01 2.4',
    ]);
  });

  test('keeps identifying columns, and reads other dated columns as fields', async () => {
    const text = `sku|name|price 2024-01-05|stock 2024-01-05|price 2024-01-06|stock 2024-01-06|Average
      A1|Oats|1,20 €|in stock|1,30 €|sold out|1,25
      B2|Jam|n/a||||`;
    expect(await sightings(text, 'name', 'in_stock')).toEqual([
      'A1 2024-01-05 1.2 EUR Oats true',
      'A1 2024-01-06 1.3 EUR Oats false',
      'No price on any date',
    ]);
    expect(describeShape(guessShape(table(text), ''))).toBe('a column per date, leaving out Average');
  });

  test('keeps a column that only sounds like stock or a price', async () => {
    const [{ record }] = await reshaped(table('Stock|Price type|2024-01-05\nACME|retail|1.20'));
    expect(record).toEqual({
      Stock: 'ACME',
      'Price type': 'retail',
      price: '1.20',
      observed_at: '2024-01-05',
    });
  });

  test('reads the dates that a later file gains', async () => {
    const shape = guessShape(table('name|2024-01-05\nOats|1.20'), '');
    expect(await reshaped(table('name|2024-01-05|2024-01-06\nOats|1.20|1.30'), shape)).toEqual([
      { line: 1, record: { name: 'Oats', price: '1.20', observed_at: '2024-01-05' } },
      { line: 1, record: { name: 'Oats', price: '1.30', observed_at: '2024-01-06' } },
    ]);
  });

  test('reads years, and a currency beside the date', async () => {
    expect(await sightings('name|2021 EUR|2022 EUR\nOats|1.20|1.30')).toEqual([
      'Oats 2021-01-01 1.2 EUR',
      'Oats 2022-01-01 1.3 EUR',
    ]);
  });

  test.each(['Jan 23|Jan 24', '23.01.|24.01.'])('does not invent a year for %s', async (header) => {
    const entries = await reshaped(table(`name|${header}\nOats|1.20|1.30`));
    expect(entries.map(({ reason }) => reason)).toEqual(Array(2).fill("The column's date has no year"));
  });
});

describe('one item', () => {
  const expected = ['kettle 2024-01-14 30', 'kettle 2024-01-15 27.5'];

  test.each([
    ['date|price\n2024-01-14|30.00\n2024-01-15|27.50'],
    ['Datum|Preis\n14.01.2024|30,00\n15.01.2024|27,50'],
    ['column_1|column_2\n2024-01-14|30.00\n2024-01-15|27.50'],
    ['column_1|timestamp|value\n0|1705190400|30\n1|1705276800|27.5'],
    ['date|price_cents\n2024-01-14|3000\n2024-01-15|2750'],
    [[{ '2024-01-14': 30, '2024-01-15': 27.5 }]],
    [
      [
        {
          prices: [
            [1705190400000, 30],
            [1705276800000, 27.5],
          ],
        },
      ],
    ],
  ])('is named by its file: %j', async (input) => {
    expect(await sightings(input)).toEqual(expected);
  });

  test('has its year and month in two columns', async () => {
    expect(await sightings('year|month|price\n2023|12|30\n2024|Jan|27.5')).toEqual([
      'kettle 2023-12-01 30',
      'kettle 2024-01-01 27.5',
    ]);
  });

  test('keeps its currency and stock', async () => {
    const text = 'date|price|currency|in_stock\n2024-01-14|30|GBP|true\n2024-01-15|27.5|GBP|false';
    expect(await sightings(text, 'in_stock')).toEqual([
      `${expected[0]} GBP true`,
      `${expected[1]} GBP false`,
    ]);
    expect(await sightings('date|EUR\n2024-01-14|30\n2024-01-15|27.5')).toEqual(
      expected.map((row) => `${row} EUR`),
    );
  });
});

describe('a price per name', () => {
  test('in a map', async () => {
    expect(await sightings([{ Oats: '1,20 €', 'Jam 340 g': '2,40 €', Salt: null }])).toEqual([
      'Oats 2024-03-01 1.2 EUR',
      'Jam 340 g 2024-03-01 2.4 EUR',
      'Salt 2024-03-01 -',
    ]);
  });

  test('in a map for each shop', async () => {
    expect(await sightings([{ North: { Oats: 1.2, Salt: 2 }, South: { Oats: 1.3, Salt: 2.1 } }])).toEqual([
      'Oats | North 2024-03-01 1.2',
      'Salt | North 2024-03-01 2',
      'Oats | South 2024-03-01 1.3',
      'Salt | South 2024-03-01 2.1',
    ]);
  });

  test('in a map beside its date and currency', async () => {
    expect(await sightings([{ date: '2024-01-14', currency: 'CHF', prices: { oats: 1.2, jam: 2 } }])).toEqual(
      ['oats 2024-01-14 1.2 CHF', 'jam 2024-01-14 2 CHF'],
    );
  });

  test.each([
    ['Date|Oats|Jam\n2024-01-14|1.20|\n2024-01-15|1.30|2.40'],
    [[{ Oats: { '2024-01-14': 1.2, '2024-01-15': 1.3 }, Jam: { '2024-01-15': 2.4 } }]],
    [
      [
        { key: '2024-01-14', Oats: 1.2 },
        { key: '2024-01-15', Oats: 1.3, Jam: 2.4 },
      ],
    ],
  ])('and date: %j', async (input) => {
    expect(await sightings(input)).toEqual([
      'Oats 2024-01-14 1.2',
      'Oats 2024-01-15 1.3',
      'Jam 2024-01-15 2.4',
    ]);
  });
});

describe('a price list in each record', () => {
  const history = [
    { date: '2024-01-14', price: 30 },
    { date: '2024-02-15', price: 27.5 },
  ];
  const past = ['Pan 2024-01-14 30', 'Pan 2024-02-15 27.5'];

  test.each([
    [{ history }],
    [{ verlauf: history.map(({ date, price }, id) => ({ id, datum: date, preis: price })) }],
    [
      {
        points: [
          ['2024-01-14', 30],
          ['2024-02-15', 27.5],
        ],
      },
    ],
    [{ prices: { '2024-01-14': 30, '2024-02-15': 27.5 } }],
    [
      {
        stats: {
          chart: [
            { t: 1705190400, v: 3000 },
            { t: 1707955200, v: 2750 },
          ],
        },
      },
    ],
    [{ history: { dates: ['2024-01-14', '2024-02-15'], prices: [30, 27.5] } }],
    [{ history: JSON.stringify(history) }],
    [{ history: "[('2024-01-14', 30), ('2024-02-15', 27.5)]" }],
  ])('as %j', async (list) => {
    expect(await sightings([{ name: 'Pan', price: 27.5, ...list }])).toEqual([
      ...past,
      'Pan 2024-03-01 27.5',
    ]);
  });

  test('spread over columns', async () => {
    const text = `name|price|history/0/date|history/0/price|history/1/date|history/1/price|history/2/date|history/2/price
      Pan|25|2024-01-14|30|2024-02-15|27.5||`;
    expect(await sightings(text)).toEqual([...past, 'Pan 2024-03-01 25']);
  });

  test('in each variant', async () => {
    const variants = [
      { sku: 'P-20', price: 25, history },
      { sku: 'P-28', price: 40, history: [{ date: '2024-01-14', price: 45 }] },
    ];
    expect(await sightings([{ name: 'Pan', variants }])).toEqual([
      'P-20 2024-01-14 30',
      'P-20 2024-02-15 27.5',
      'P-20 2024-03-01 25',
      'P-28 2024-01-14 45',
      'P-28 2024-03-01 40',
    ]);
  });

  test("whose elements repeat the record's id", async () => {
    const rows = history.map((row) => ({ ...row, product_id: 'p7' }));
    expect(await sightings([{ id: 'p7', price: 25, history: rows }])).toEqual([
      'p7 2024-01-14 30',
      'p7 2024-02-15 27.5',
      'p7 2024-03-01 25',
    ]);
  });

  test('in the currency of the current price', async () => {
    expect(await sightings([{ name: 'Pan', price: '27,50 €', history }])).toEqual(
      [...past, 'Pan 2024-03-01 27.5'].map((row) => `${row} EUR`),
    );
  });

  test('with no current price', async () => {
    expect(await sightings([{ name: 'Pan', history }])).toEqual(past);
  });

  test('states stock and the regular price only for the present', async () => {
    const record = { name: 'Pan', current_price: 25, list_price: 35, in_stock: true, history };
    expect(
      await sightings([{ ...record, scraped_at: '2024-02-20T08:00:00Z' }], 'regular_price', 'in_stock'),
    ).toEqual([...past.map((row) => `${row} - -`), 'Pan 2024-02-20 25 35 true']);
  });

  test('gives one record where the newest listed price is the current one', async () => {
    expect(await sightings([{ name: 'Pan', price: 27.5, updated: '2024-02-15', history }])).toEqual(past);
  });

  test('puts listed prices where a nested current price is', async () => {
    expect(await sightings([{ name: 'Pan', price: { amount: 25, currency: 'USD' }, history }])).toEqual(
      [...past, 'Pan 2024-03-01 25'].map((row) => `${row} USD`),
    );
  });

  test('reports what it cannot use, and keeps a record with no list', async () => {
    const records = [
      { name: 'Pan', price: 27.5, history: [...history, ...history, { price: 9 }] },
      { name: 'Pot', price: 8, history: [] },
      { name: 'Lid', price: 3, history: 'broken' },
    ];
    expect((await sightings(records)).slice(5)).toEqual([
      'A listed price with no date',
      'Pot 2024-03-01 8',
      'Lid 2024-03-01 3',
      'Not a list of dated prices',
    ]);
  });
});

const dated = (key, a, b) => [
  { date: '2024-01-14', [key]: a },
  { date: '2024-01-15', [key]: b },
];

test.each([
  ['a name, a date and a price', 'name|date|price\nOats|2024-01-14|1.20\nOats|2024-01-15|1.30'],
  ['an unfamiliar name column', 'Ware|date|price\nOats|2024-01-14|1.20\nJam|2024-01-15|1.30'],
  [
    'one named item',
    'fuel|date|price\nDiesel|2024-01-14|1.20\nDiesel|2024-01-15|1.30\nDiesel|2024-01-16|1.30',
  ],
  ['numbered items', 'id|date|price\n71|2024-01-14|1.20\n85|2024-01-15|1.30'],
  [
    'items numbered from 1 in one scrape',
    'id|price|scraped_at\n1|1.20|2024-01-14 08:00:01\n2|4.30|2024-01-14 08:00:04\n3|2.10|2024-01-14 08:00:06',
  ],
  [
    'stations with an id',
    'station_id|date|diesel|e5|e10\n71|2024-01-14|1.7|1.9|1.8\n85|2024-01-15|1.6|2.0|1.9',
  ],
  [
    'numbered stations in one scrape',
    'date|station|diesel|e10\n2024-01-14 08:00:01|71|1.7|1.8\n2024-01-14 08:00:04|85|1.6|1.9',
  ],
  [
    'jobs with an address each',
    'url|date|salary_from|salary_to\nhttps://jobs.example/1|2024-01-14|900|990\nhttps://jobs.example/2|2024-01-15|700|800',
  ],
  ['promotions', [{ name: 'Pan', price: 32, promotions: dated('price', 30, 29) }]],
  ['sales nearby', [{ name: 'Loft', price: 900, comparables: dated('price', 880, 950) }]],
  ['flats with no name', 'date|rooms|area|price\n2024-01-14|2|50|900\n2024-01-15|3|70|1200'],
  ['prices of one day', 'date|price\n2024-01-14|1\n2024-01-14|2\n2024-01-14|3'],
  [
    'stations with a column per fuel',
    'station|date|diesel|e10\nNorth|2024-01-14|1.7|1.8\nSouth|2024-01-15|1.6|1.9',
  ],
  ['monthly sales beside a price', 'name|price|2024-01|2024-02\nOats|1.20|340|410'],
  ['dated stock', 'name|stock_2024-01-14|stock_2024-01-15\nOats|3|4'],
  ['one old price', 'name|price|price_2023-01-01\nOats|1.20|1.10'],
  ['sizes as columns', 'name|36|38|40\nShoe|50|50|55'],
  ['exchange rates', 'Date|USD|JPY\n2024-01-14|1.09|160.2\n2024-01-15|1.08|160.9'],
  ['weather', 'date|temperature|humidity\n2024-01-14|3.5|80\n2024-01-15|4.1|70'],
  ['one product', [{ title: 'Oats', price: 1.2, weight: 500 }]],
  ['one product in other words', [{ ware: 'Oats', netto: 1.2, brutto: 1.4 }]],
  ['one numbered product', [{ id: 7, price: 1.2 }]],
  ["a crawler's figures", [{ requestsFinished: 10, requestsFailed: 0, retryCount: 2 }]],
  ['settings', [{ maxItems: 10, startUrls: ['https://shop.example'], maxDepth: 1, maxRetries: 5 }]],
  ['a price for each key', [{ Oats: { price: 1.2 }, Salt: { price: 2 } }]],
  ['prices by shop', [{ name: 'Pan', prices: { north: 30, south: 28 } }]],
  ['reviews', [{ name: 'Pan', price: 4.5, reviews: dated('value', 4, 5) }]],
  [
    'ranks',
    [
      {
        name: 'Pan',
        price: 30,
        rankHistory: [
          ['2024-01-14', 31],
          ['2024-01-15', 28],
        ],
      },
    ],
  ],
  ['variants', [{ name: 'Pan', variants: dated('price', 30, 35) }]],
  [
    "sellers' prices",
    [{ name: 'Pan', prices: dated('price', 30, 35).map((offer, at) => ({ ...offer, seller: `s${at}` })) }],
  ],
  ['nights to come', [{ name: 'Inn', price: 80, scraped_at: '2023-12-01', rates: dated('price', 80, 90) }]],
  ['a price with its time', [{ name: 'Pan', latest: { price: 30, date: '2024-01-14' } }]],
])('sees no shape in %s', (_, input) => {
  expect(guessShape(typeof input === 'string' ? table(input) : input, 'shop')).toBeUndefined();
});

describe('a date for each block of rows', () => {
  const log = (header) => `${header}|item|price
    2024-02-01|Tea|1.50
    |Milk|0.99
    2024-02-08|Tea|1.60
    |Milk|0.99`;

  test('holds for the rows below it', async () => {
    expect(await sightings(log('Date'))).toEqual([
      'Tea 2024-02-01 1.5',
      'Milk 2024-02-01 0.99',
      'Tea 2024-02-08 1.6',
      'Milk 2024-02-08 0.99',
    ]);
  });

  test('is not a date that some items happen to have', () => {
    const rows = ['2021-02-01|Tea|1', '|Jam|2', '2023-05-08|Oil|3', '|Ham|4', '2019-01-01|Egg|5', '|Rice|6'];
    expect(guessShape(table(['date|item|price', ...rows].join('\n')), '')).toBeUndefined();
  });

  test.each(['sale_ends', 'release date'])('is not what a sparse %s is', (header) => {
    expect(guessShape(table(log(header)), '')).toBeUndefined();
  });
});
