import type { Entry } from '../formats/entry.ts';
import type { ReplayForecast } from '../intake.ts';
import { plainText, type Value } from '../values.ts';
import type { FieldType } from './field-types.ts';
import { type ReadingContext, recordReader } from './reader.ts';
import type { FileContext, Reading } from './reading.ts';
import type { Recipe } from './schema.ts';

const EXAMPLES = 3;

interface Aspect {
  field: string;
  /** How each recipe reads it: the value in a reading, and that value's type. */
  sides: [Side, Side];
  records: number;
  examples: Map<string, { key: string; before: string; after: string }>;
}

interface Side {
  type: FieldType;
  of(reading: Reading): Value;
}

/** Counts the records that two versions of a recipe read differently. */
export class RecipeDiff {
  readonly #before;
  readonly #after;
  readonly #aspects: Aspect[];

  /** `lookups` are the user's own tables, before and after. */
  constructor(before: Recipe, after: Recipe, lookups: ReadingContext['lookups'][] = []) {
    const readerOf = (recipe: Recipe, side: number) => {
      const readerFor = recordReader(recipe);
      return (file: FileContext) => readerFor({ ...file, lookups: lookups[side] });
    };
    this.#before = readerOf(before, 0);
    this.#after = readerOf(after, 1);
    const identity = (field: 'source' | 'key' | 'time', type: FieldType): [string, Side, Side] => {
      const side = { type, of: (reading: Reading) => reading[field] };
      return [field, side, side];
    };
    const fields = [...new Set([...Object.keys(before.fields), ...Object.keys(after.fields)])];
    this.#aspects = [
      identity('source', 'text'),
      identity('key', 'text'),
      identity('time', 'time'),
      ...fields.map((field): [string, Side, Side] => [field, sideOf(before, field), sideOf(after, field)]),
    ].map(([field, ...sides]) => ({ field, sides, records: 0, examples: new Map() }));
  }

  compare(file: FileContext, entries: readonly Entry[]): void {
    const [readBefore, readAfter] = [this.#before(file), this.#after(file)];
    for (const entry of entries) {
      if (!('record' in entry)) continue;
      const earlier = readBefore(entry.record);
      readAfter(entry.record).forEach((after, index) => {
        const before = earlier[index];
        // A record that either recipe rejects shows in the count of problems instead.
        if (before && 'key' in before && 'key' in after) this.compareReadings(before, after);
      });
    }
  }

  changes(): ReplayForecast['changes'] {
    return this.#aspects
      .filter(({ records }) => records > 0)
      .map(({ field, records, examples }) => ({ field, records, examples: [...examples.values()] }));
  }

  static combined(diffs: readonly RecipeDiff[]): ReplayForecast['changes'] {
    const byField = new Map<string, ReplayForecast['changes'][number]>();
    for (const change of diffs.flatMap((diff) => diff.changes())) {
      const first = byField.get(change.field);
      byField.set(change.field, first ? { ...first, records: first.records + change.records } : change);
    }
    return [...byField.values()];
  }

  /** With nothing `earlier`, the record is new, and only its price is shown. Tells whether the two differ. */
  compareReadings(earlier: Reading | undefined, after: Reading): boolean {
    const before = earlier ?? { ...after, values: [] };
    const changed = this.#aspects.filter(({ sides: [old, next] }) => old.of(before) !== next.of(after));
    for (const aspect of changed.filter(({ field }) => earlier || field === 'price')) {
      const [old, next] = aspect.sides;
      aspect.records++;
      if (aspect.examples.size === EXAMPLES) continue;
      const example = { key: before.key, before: spell(old, before), after: spell(next, after) };
      aspect.examples.set(`${example.before}\n${example.after}`, example);
    }
    return changed.length > 0;
  }
}

function sideOf({ fields }: Recipe, field: string): Side {
  const index = Object.keys(fields).indexOf(field);
  return { type: fields[field]?.type ?? 'text', of: ({ values }) => values[index] ?? null };
}

function spell(side: Side, reading: Reading): string {
  const value = side.of(reading);
  return value === null ? '' : plainText(value, side.type).slice(0, 120);
}
