import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, dayOf } from '../days.ts';
import { fold, onlyRepeat } from './fold.ts';
import { MOVES_TO_RESUME } from './judge-prices.ts';
import { blankState } from './rows.ts';

const RULES = {
  width: 2,
  priceColumn: 0,
  nameColumn: 1,
  unitColumn: -1,
  regularColumn: -1,
  compareFiles: (a, b) => a - b,
  isCorrection: () => false,
  recipeOf: () => '',
  isWithinBounds: (_, price) => price !== '900',
  markOf: () => undefined,
};

/** The end of a history that the store would read to take in later claims. */
function toResume(rows, { priceColumn, shelf }) {
  const startAmong = (some, column, judgementOf) => {
    const moves = some.filter(
      (row) => judgementOf(row).oldPrice !== null && Number.parseFloat(row.values[column]) > 0,
    );
    return Math.max(0, rows.indexOf(moves.at(-MOVES_TO_RESUME)));
  };
  const end = shelf ? startAmong(rows, shelf.priceColumn, (row) => row.shelf) + 1 : rows.length;
  return rows.slice(startAmong(rows.slice(0, end), priceColumn, (row) => row));
}

const UNIT_PRICE_RULES = {
  ...RULES,
  priceColumn: 2,
  unitColumn: 3,
  isWithinBounds: () => true,
  shelf: RULES,
  restsOnShelf: true,
};

test.each([
  ['price', RULES, 400],
  ['unit price', UNIT_PRICE_RULES, 150],
])(
  'a history of a %s that is folded a sighting at a time, from its end alone, equals one that is folded at once',
  (_, followed, numRuns) => {
    const values = fc.tuple(
      fc.constantFrom('10', '10', '11', '12', '13', '14', '70', '71', '900', '0', 'free', '10 EUR', null),
      fc.constantFrom(...Array(12).fill('red cup'), 'red pot', 'lamp'),
      ...(followed.shelf
        ? [
            fc.constantFrom('5', '5', '6', '7', '8', '40', null),
            fc.constantFrom(...Array(12).fill('kg'), 'piece'),
          ]
        : []),
    );
    const sighting = fc.record({
      step: fc.constantFrom(DAY, DAY, DAY, DAY, 60_000),
      repeats: fc.constantFrom(1, 1, 1, 2, 4),
      stated: fc.oneof(
        { arbitrary: fc.tuple(values), weight: 6 },
        { arbitrary: fc.tuple(values, values), weight: 1 },
      ),
    });
    const sightings = fc.array(sighting, { minLength: 20, maxLength: 90, size: 'max' });
    fc.assert(
      fc.property(sightings, fc.array(fc.nat(100), { maxLength: 5 }), (drawn, broken) => {
        let time = 0;
        const groups = drawn.flatMap(({ step, repeats, stated }) =>
          Array.from({ length: repeats }, () => {
            time += step;
            return stated.map((values, line) => ({ time, file: dayOf(time), line, values }));
          }),
        );
        const rules = { ...followed, brokenDays: new Set(broken) };
        const [whole, wholeRows] = [blankState(4), []];
        fold(whole, wholeRows, groups.flat(), rules, () => {});

        const [state, rows] = [blankState(4), []];
        for (const claims of groups) {
          const end = onlyRepeat(state, claims, rules) ? [] : toResume(rows, rules);
          const known = end.length;
          fold(state, end, claims, rules, () => {});
          rows.push(...end.slice(known));
        }
        expect([state, rows]).toEqual([whole, wholeRows]);
      }),
      { seed: 9, numRuns },
    );
  },
);
