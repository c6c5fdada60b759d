import { describe, expect, test } from 'vitest';
import { lacksSharedData } from '../testing/shared-data.ts';
import { catalogue } from './testing/catalogue.ts';
import { accuracyOf, benchmark, suggest } from './testing/sets.ts';

describe.skipIf(lacksSharedData)('on real shops', () => {
  test.each([
    ['abt-buy', 0.955],
    ['amazon-google', 0.78],
  ] as const)('%s has an F1 of at least %d', (name, least) => {
    const { items, pairs } = benchmark(name);
    expect(accuracyOf(suggest(items).recommended, pairs).f1).toBeGreaterThanOrEqual(least);
  });
});

test('where most items have no partner, F1 is at least 0.85 and a high score can be trusted', () => {
  const { items, pairs } = catalogue(5, 600, 5000);
  const { recommended } = suggest(items);
  expect(accuracyOf(recommended, pairs).f1).toBeGreaterThanOrEqual(0.85);
  const sure = accuracyOf(
    recommended.filter(({ score }) => score >= 0.9),
    pairs,
  );
  expect(sure.precision).toBeGreaterThanOrEqual(0.95);
  expect(sure.recall).toBeGreaterThanOrEqual(0.65);
});
