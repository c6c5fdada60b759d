import { expect, test } from 'vitest';
import { parseEntries } from './format.ts';

const line = (format, more) => JSON.stringify({ format, clock: 1, device: 'd', at: 0, changes: [], ...more });

test('an entry goes through each migration from its own format on', () => {
  const migrations = [
    (entry) => ({ ...entry, clock: entry.clock + 1 }),
    (entry) => ({ ...entry, clock: entry.clock * 10 }),
  ];
  const { entries } = parseEntries([1, 2, 3].map((format) => line(format)).join('\n'), migrations);
  expect(entries.map(({ format, clock }) => [format, clock])).toEqual([
    [3, 20],
    [3, 10],
    [3, 1],
  ]);
});

test('a whole line that is no entry is reported, and one that was cut short is not', () => {
  expect(
    parseEntries(['', line(1), '{"clock":', 'null', line(1, { device: '../d' })].join('\n')),
  ).toMatchObject({ entries: [{}], unreadable: [{ fault: expect.stringMatching(/^device/) }] });
});
