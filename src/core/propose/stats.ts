const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** About `count` items from all over a list, in order. An even stride would keep meeting the same product. */
export function spreadOf<T>(items: readonly T[], count: number): readonly T[] {
  if (items.length <= count) return items;
  const places = Array.from({ length: count }, (_, step) =>
    Math.floor(((step * GOLDEN_RATIO) % 1) * items.length),
  );
  return [...new Set(places)].sort((a, b) => a - b).map((place) => items[place] as T);
}

/** The share of the items that pass a test, which is 0 of none. */
export function shareOf<T>(items: readonly T[], test: (item: T) => unknown): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

/** The value that makes up at least the given share of the values, which must be over a half. */
export function prevailing<T>(values: readonly T[], share: number): T | undefined {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].find(([, count]) => count >= share * values.length)?.[0];
}

/** The lower of the two middle values where their number is even. */
export function medianOf(values: readonly number[]): number | undefined {
  return Float64Array.from(values).sort()[(values.length - 1) >> 1];
}

/** The first of the items with the highest score. */
export function bestOf<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}
