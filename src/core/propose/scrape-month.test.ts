import { expect, test } from 'vitest';
import { timeReader } from '../recipe/field-reader.ts';
import { many, propose, proposeFor, sample } from './testing/samples.ts';

const AUGUST = Date.UTC(2023, 7, 1);
const goods = (make) =>
  many(18, (i) => ({ name: `Good ${i % 6}`, price: 2 + i, ...make(Math.floor(i / 6)) }));

test.each([
  [(m) => ({ year: 2023, month: 8 + m })],
  [(m) => ({ Monat: ['August', 'September', 'Oktober'][m], Jahr: '2023' })],
  [(m) => ({ Año: '2023', Mes: `0${8 + m}`.slice(-2) })],
  [(m) => ({ month: `2023-${`0${8 + m}`.slice(-2)}` })],
  [(m) => ({ date: `${['Aug', 'Sep', 'Oct'][m]} 2023` })],
  [(m) => ({ period: `${8 + m}/2023` })],
  [(m) => ({ year_month: 202308 + m })],
  [(m) => ({ Month: `${['Aug', 'Sep', 'Oct'][m]}-23` })],
  [(m) => ({ 年月: `2023年${8 + m}月` })],
])('%s is the time, and no field', (make) => {
  for (const records of [goods(make), goods(make).slice(0, 6)]) {
    const recipe = propose(records);
    expect([recipe.key, Object.keys(recipe.fields)]).toEqual([['name'], ['name', 'price']]);
    expect(timeReader(recipe)(records[0])).toBe(AUGUST);
  }
});

test('a day joins its year and month, and a day that does not exist is a problem', () => {
  const recipe = propose(goods((d) => ({ day: 1 + d, month: 8, year: 2023 })));
  expect(recipe).toMatchObject({ time: 'year', timeMonth: 'month', timeDay: 'day' });
  const read = timeReader({ ...recipe, zone: 'Europe/Berlin' });
  expect(read({ year: 2023, month: 8, day: 2 })).toBe(Date.UTC(2023, 7, 1, 22));
  expect(read({ year: 2023, month: 2, day: 30 }).flaw.text).toBe('year 2023, month 2, day 30');
  expect(read({})).toBeNull();
});

test('listings that come and go keep their month as the time', () => {
  const records = many(200, (i) => ({
    id: `f${(i % 20) + 12 * Math.floor(i / 20)}`,
    year: 2023,
    month: 1 + Math.floor(i / 20),
    price: 900,
  }));
  expect(propose(records)).toMatchObject({ key: ['id'], timeMonth: 'month' });
});

test.each([6, 40, 900])('the registration of %i cars is not the time', (count) => {
  const car = (i) => ({
    name: `Model ${i % 3}`,
    year: 2010 + ((i * 7) % 13),
    month: 1 + ((i * 5) % 12),
    price: 9000 + i,
  });
  expect(propose(many(count, car)).time).toBeUndefined();
  const listed = many(count, (i) => ({ id: `c${i}`, ...car(i) }));
  expect(proposeFor([sample(listed), sample(listed, { modified: 0 })]).time).toBeUndefined();
});

test.each([{ year: 2019 }, { first_registration: '08/2019' }, { build_year: 2019, build_month: 8 }])(
  '%j is not the time',
  (columns) => expect(propose(goods(() => columns).slice(0, 6)).time).toBeUndefined(),
);
