import type { Recipe } from '../recipe/schema.ts';
import { labelOf, says } from './labels.ts';
import type { Sightings } from './sightings.ts';

/** How much less of the data a key may explain than a rival does, and still count as stable. */
const STABLE_ENOUGH = 0.85;

/** How a key fares on the sightings. */
export interface Trial {
  key: readonly string[];
  /** The share of rows that have it. */
  coverage: number;
  /** The share of a snapshot's products that it tells apart. Exact repeats do not count against it. */
  uniqueness: number;
  /** The share of the rows after the first snapshot whose key an earlier snapshot had. */
  recurrence: number;
  /**
   * How much of the tracked data repeats the key's previous sighting. A key that drifts against its rows,
   * or is new in every scrape, explains little, and would fill the history with false changes.
   */
  continuity: number;
  /** How many items it makes of the rows. */
  items: number;
  /** How many rows it joins to an item of an earlier snapshot. */
  returning: number;
  /** For each row, the latest earlier row with its key, or -1. */
  previous: Int32Array;
  /** The rows that share their key with a different product in their snapshot. */
  clashes: number[];
}

export type KeyTester = (key: readonly string[]) => Trial;

export function keyTester(fields: Recipe['fields'], sightings: Sightings): KeyTester {
  const tracked = Object.keys(fields).filter((name) => fields[name]?.track !== false);
  // One product is often listed under several categories, and can sell out in the course of a scrape.
  const telling = tracked.filter((name) => name !== 'category' && name !== 'in_stock');
  let repeats: Int32Array | undefined;
  const trials = new Map<string, Trial>();
  return (key) => {
    repeats ??= repeatsIn(sightings, telling);
    const id = JSON.stringify(key);
    const trial = trials.get(id) ?? tryKey(key, tracked, repeats, sightings);
    trials.set(id, trial);
    return trial;
  };
}

/** The fields that might name a thing, going by what they are called. */
export function identitiesOf(fields: Recipe['fields']): string[] {
  const known = ['sku', 'url', 'gtin', 'name'].filter((name) => Object.hasOwn(fields, name));
  const others = Object.entries(fields).filter(([name, { type, track }]) => {
    const label = labelOf(name);
    const identifies =
      says(label, 'id', 'sku', 'url', 'name') && !says(label, 'otherThing', 'image', 'digits');
    return identifies && track !== false && (type === 'text' || type === 'url');
  });
  // Colours and bundles may share the maker's number, so the shop's own comes first.
  others.sort(([a], [b]) => Number(a === 'mpn') - Number(b === 'mpn'));
  return [...new Set([...known, ...others.map(([name]) => name)])];
}

/** A rival that follows the things from snapshot to snapshot clearly better than the key does. */
export function steadierThan(trial: Trial, rivals: readonly Trial[]): Trial | undefined {
  return rivals.find(
    ({ uniqueness, recurrence, continuity }) =>
      uniqueness >= 0.7 && recurrence >= 0.5 && trial.continuity < STABLE_ENOUGH * continuity,
  );
}

/** How often an item returns in a later snapshot, and how often a field has changed by then. */
export function churnOf(field: string, previous: Trial['previous'], sightings: Sightings) {
  const { of } = sightings.codesOf([field]);
  const { snapshotStart } = sightings.timeline;
  const counts = { returns: 0, changes: 0 };
  for (let row = 0; row < previous.length; row++) {
    const before = previous[row] ?? -1;
    if (before < 0 || before >= (snapshotStart[row] ?? 0)) continue;
    counts.returns++;
    if (of[before] !== of[row]) counts.changes++;
  }
  return counts;
}

function tryKey(
  key: readonly string[],
  witnesses: string[],
  repeats: Int32Array,
  sightings: Sightings,
): Trial {
  const { of, count } = sightings.codesOf(key);
  const { sourceStart, snapshotStart } = sightings.timeline;
  const latest = new Int32Array(count).fill(-1);
  const previous = new Int32Array(of.length).fill(-1);
  const clashes: number[] = [];
  const rows = { keyed: 0, distinct: 0, later: 0, returning: 0 };
  of.forEach((code, row) => {
    if (code === 0) return;
    rows.keyed++;
    const repeated = repeats[row] ?? -1;
    if (repeated >= 0 && of[repeated] === code) return;
    rows.distinct++;
    const before = latest[code] ?? -1;
    const source = sourceStart[row] ?? 0;
    const snapshot = snapshotStart[row] ?? 0;
    latest[code] = row;
    if (before >= source) previous[row] = before;
    if (before >= snapshot) clashes.push(row);
    else if (snapshot > source) {
      rows.later++;
      if (before >= source) rows.returning++;
    }
  });
  return {
    key,
    coverage: rows.keyed / of.length || 0,
    uniqueness: 1 - clashes.length / rows.distinct || 0,
    recurrence: rows.returning / rows.later || 0,
    continuity: rows.returning > 0 ? agreementOf(witnesses, previous, sightings) / rows.later : 0,
    items: rows.distinct - rows.returning - clashes.length,
    returning: rows.returning,
    previous,
    clashes,
  };
}

/** Counts the values that repeat. A field with many values weighs more, since it rarely agrees by chance. */
function agreementOf(witnesses: readonly string[], previous: Int32Array, sightings: Sightings): number {
  return witnesses.reduce((sum, field) => {
    const { returns, changes } = churnOf(field, previous, sightings);
    return sum + (returns - changes) * Math.log2(Math.max(sightings.codesOf([field]).count - 1, 1));
  }, 0);
}

/** For each row, an earlier row of its snapshot that says the same in these fields, or -1. */
function repeatsIn(sightings: Sightings, fields: readonly string[]): Int32Array {
  const { snapshotStart } = sightings.timeline;
  const hashes = new Int32Array(snapshotStart.length);
  for (const field of fields) {
    const { of } = sightings.codesOf([field]);
    for (let row = 0; row < of.length; row++) {
      const mixed = Math.imul((hashes[row] ?? 0) ^ (of[row] ?? 0), 0x9e3779b1);
      hashes[row] = mixed ^ (mixed >>> 15);
    }
  }
  const latest = new Map<number, number>();
  return hashes.map((hash, row) => {
    const before = latest.get(hash) ?? -1;
    latest.set(hash, row);
    return before >= (snapshotStart[row] ?? 0) ? before : -1;
  });
}
