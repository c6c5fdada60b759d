import { describe, expect, test } from 'vitest';
import { findCandidates } from './candidates.ts';
import type { ItemPair } from './decisions.ts';
import { chooseSuggestions } from './suggestions.ts';
import { catalogue, type LabelledSet, seededRandom } from './testing/catalogue.ts';
import { accuracyOf } from './testing/sets.ts';

/** Two shops whose names are five words each, out of a hundred. */
function repetitive(count: number): LabelledSet {
  const { word, pick } = seededRandom(5);
  const choices = [40, 30, 12, 10, 8].map((length) => Array.from({ length }, word));
  const names = new Set<string>();
  while (names.size < count) names.add(choices.map(pick).join(' '));
  return {
    items: [...names].flatMap((name, at) => [
      { id: `a${at}`, source: 'a', name },
      { id: `b${at}`, source: 'b', name: name.split(' ').reverse().join(' ') + (at % 3 ? '' : ' new') },
    ]),
    pairs: [...names].map((_, at): ItemPair => [`a${at}`, `b${at}`]),
  };
}

function measure(label: string, { items, pairs }: LabelledSet, newIds?: Set<string>) {
  const start = process.cpuUsage();
  const { recommended } = chooseSuggestions(findCandidates(items, newIds), { products: [], apart: [] });
  const { user, system } = process.cpuUsage(start);
  console.info(`${label}: ${((user + system) / 1e6).toFixed(1)} s of CPU`);
  return accuracyOf(recommended, newIds ? pairs.filter((pair) => pair.some((id) => newIds.has(id))) : pairs);
}

describe.runIf(process.env.LARDER_SOAK)(
  'large shops are matched as well as small ones',
  { timeout: 120_000 },
  () => {
    test.each([12_500, 25_000, 50_000])('%d items each', (count) => {
      expect(measure(`catalogue, ${count}`, catalogue(3, count, count, 0.5)).f1).toBeGreaterThan(0.85);
      expect(measure(`repetitive, ${count}`, repetitive(count)).f1).toBeGreaterThan(0.99);
    });

    test('500 new items among 100,000', () => {
      const set = catalogue(3, 50_000, 50_000, 0.5);
      expect(measure('500 new', set, new Set(set.items.slice(-500).map(({ id }) => id))).f1).toBeGreaterThan(
        0.8,
      );
    });
  },
);
