import { openAsBlob, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readEntries } from '../formats/read.ts';
import { lacksSharedData, sharedData } from '../testing/shared-data.ts';
import { packSizeOf } from './pack-size.ts';
import { casesIn, sizeText } from './testing/cases.ts';

const read = (name: string) => readFileSync(new URL(`testing/${name}`, import.meta.url), 'utf8');

function expectAccuracy(cases: [string, string][]) {
  const results = cases.map(([name, label]) => ({ name, label, answer: sizeText(packSizeOf(name)) }));
  const stated = results.filter(({ label }) => label !== 'none');
  expect(results.filter(({ label, answer }) => answer !== 'none' && answer !== label)).toEqual([]);
  expect(stated.filter(({ answer }) => answer !== 'none').length / stated.length).toBeGreaterThanOrEqual(
    0.95,
  );
}

test.each([1, 2])("batch %i of invented names in other countries' styles", (batch) => {
  expectAccuracy(casesIn(read(`other-countries-${batch}.txt`)));
});

describe.skipIf(lacksSharedData)('on real groceries', { timeout: 60_000 }, () => {
  // The labels are model-labelled. Row 1 is the first record, and an empty amount means that no size is stated.
  test.each([1, 2])('draw %i of 300 random names', async (draw) => {
    const names = [];
    for await (const entries of readEntries(await openAsBlob(sharedData('groceries-eur/productos.csv.gz')))) {
      for (const { record } of entries) names.push(record.Nombre);
    }
    const labels = read(`grocery-labels-${draw}.csv`).trim().split('\n').slice(1);
    expect([names.length, labels.length]).toEqual([22_629, 300]);
    expectAccuracy(
      labels.map((line) => {
        const [row, amount, unit] = line.split(',');
        return [names[Number(row) - 1], amount ? `${amount} ${unit}` : 'none'];
      }),
    );
  });
});
