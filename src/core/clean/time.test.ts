import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rows } from './testing/rows.ts';
import { inferDateOrder, readTime } from './time.ts';

const utc = (text) => Date.parse(`${text}Z`);

describe('readTime', () => {
  test.each(
    rows(`
    2022-12-31T14:05:00Z
    2022-12-31T14:05
    2022-12-31 14:05:00.000123
    2022-12-31 14:05:00,000
    2022-12-31T15:05:00+01:00
    2022-12-31 09:05:00-05
    2022-12-31 19:35:00 +0530
    2022-12-31 14:05:00 UTC
    2022-12-31 15:05:00 +0100 CET
    2022-12-31T15:05:00+01:00[Europe/Paris]
    2022-12-31t14:05:00z
    2022-12-31T14-05-00
    2022-12-31_14-05-00
    20221231T140500Z
    20221231_140500
    20221231140500
    202212311405
    Sat, 31 Dec 2022 14:05:00 GMT
    Sat, 31 Dec 2022 09:05:00 -0500
    Sat, 31 Dec 2022 08:05:00 CST
    Sat Dec 31 2022 15:05:00 GMT+0100 (Central European Standard Time)
    Sat Dec 31 14:05:00 2022
    Sat Dec 31 06:05:00 PST 2022
    Sat Dec 31 14:05:00 +0000 2022
    31/Dec/2022:14:05:00 +0000
    1672495500
    1672495500.0
    1672495500000
    1672495500000000
    1672495500000000000
    /Date(1672495500000)/
    31.12.2022 14:05
    31.12.2022, 14:05 Uhr
    31.12.2022 klo 14.05
    31/12/2022 à 14h05
    12/31/22 2:05 PM
    12/31/2022, 2:05:00\u202fp.m.
    2022/12/31 14:05
    14:05 31-12-2022
    December 31st, 2022 at 2:05pm
    31-DEC-22 14:05
    Samstag, 31. Dezember 2022 um 14:05
    31 de diciembre de 2022, 14:05
    31 декабря 2022 г., 14:05
    31 grudnia 2022 14:05
    2022年12月31日 14時05分
    2022年12月31日(土) 14:05
    2022年12月31日 星期六 下午2:05
    2022. 12. 31. 오후 2:05:00
    ٣١/١٢/٢٠٢٢ ١٤:٠٥`),
  )('%s', (text) => expect(readTime(text)).toBe(utc('2022-12-31T14:05')));

  test.each([
    ['2022年7月1日', '2022-07-01T00:00'],
    ['mar., 5 jul. 2022', '2022-07-05T00:00'],
    ['Tue Mar 1 2022', '2022-03-01T00:00'],
    ['05/05/2022 12:30 AM', '2022-05-05T00:30'],
    ['May 5, 2022 2 PM', '2022-05-05T14:00'],
    ['2024-02-29', '2024-02-29T00:00'],
    ['2022-12-31T14:05:00.9996Z', '2022-12-31T14:05:00.999'],
    [20220701, '2022-07-01T00:00'],
    [1672495500.25, '2022-12-31T14:05:00.250'],
    [new Date(5), '1970-01-01T00:00:00.005'],
    [{ $date: '2022-07-01T00:00:00Z' }, '2022-07-01T00:00'],
    [{ $date: { $numberLong: '5' } }, '1970-01-01T00:00:00.005'],
  ])('%j is %s', (raw, time) => expect(readTime(raw)).toBe(utc(time)));

  test.each([
    ...['2023-02-29', '2022-13-01', '2022-12-31T25:00', '31/04/2022', '01/02/2022', '2022-12-31 14:05 IST'],
    ...[
      '2022-12-31 14:05 XYZ',
      '12/31/2022 14:05 AM',
      'yesterday',
      'May 2022',
      '14:05',
      '0000-00-00',
      '1.2.3',
    ],
    ...[
      'Marker 12 2022',
      'Order 31 of 12 in 2022',
      '10.10.10.10',
      '4006381333931',
      '$10, 10, 10',
      0,
      42,
      true,
      {},
    ],
  ])('%j is unreadable', (raw) => expect(readTime(raw)).toBeUndefined());

  test.each([null, undefined, '', 'NaT', 'N/A'])('%j is empty', (raw) => expect(readTime(raw)).toBeNull());

  test('the order settles an ambiguous date, and refuses one that contradicts it', () => {
    expect(readTime('01/02/2022', { order: 'dmy' })).toBe(utc('2022-02-01T00:00'));
    expect(readTime('01/02/2022', { order: 'mdy' })).toBe(utc('2022-01-02T00:00'));
    expect(readTime('2022/01/02', { order: 'dmy' })).toBe(utc('2022-01-02T00:00'));
    expect(readTime('12/31/2022', { order: 'dmy' })).toBeUndefined();
  });

  test.each([
    ['2022-07-01 12:00', 'Europe/Berlin', '2022-07-01T10:00'],
    ['2022-07-01T12:00Z', 'Europe/Berlin', '2022-07-01T12:00'],
    ['2022-10-30 02:30', 'Europe/Berlin', '2022-10-30T00:30'],
    ['2022-03-27 02:30', 'Europe/Berlin', '2022-03-27T01:30'],
    ['2022-07-01 12:00 IST', 'Asia/Kolkata', '2022-07-01T06:30'],
    ['2022-07-01 12:00 CST', 'Asia/Shanghai', '2022-07-01T04:00'],
  ])('%s in %s is %s', (text, zone, time) => expect(readTime(text, { zone })).toBe(utc(time)));

  test('finds an instant at which the clocks of a zone showed the time', () => {
    const zone = fc.constantFrom(
      'America/New_York',
      'Australia/Lord_Howe',
      'Asia/Kathmandu',
      'Europe/London',
    );
    fc.assert(
      fc.property(zone, fc.integer({ min: 1e9, max: 2e9 }), (timeZone, seconds) => {
        const clockAt = (time) => new Date(time).toLocaleString('sv', { timeZone });
        const shown = clockAt(seconds * 1000);
        expect(clockAt(readTime(shown, { zone: timeZone }))).toBe(shown);
      }),
      { seed: 1 },
    );
  });

  test.each('en de fr es it pt nl sv da nb fi pl cs ro tr ru uk id ja ko zh'.split(' '))(
    'reads the months in %s',
    (locale) => {
      const format = new Intl.DateTimeFormat(locale, { dateStyle: 'long', timeZone: 'UTC' });
      for (let month = 0; month < 12; month++) {
        const day = Date.UTC(2022, month, 9);
        expect(readTime(format.format(day)), format.format(day)).toBe(day);
      }
    },
  );
});

test.each([
  [['01/02/2022', '13/02/2022 14:05'], { order: 'dmy' }],
  [['01/02/2022', '2/13/22'], { order: 'mdy' }],
  [['01.02.2022'], { order: 'dmy' }],
  [['01/01/2022', '01/02/2022'], { ambiguous: '01/02/2022' }],
  [['13/02/2022', '02/13/2022', '01/02/2022'], { ambiguous: '01/02/2022' }],
  [['2022-01-02', '1 Feb 2022', ''], {}],
])('the order of %j is %j', (texts, answer) => expect(inferDateOrder(texts)).toEqual(answer));
