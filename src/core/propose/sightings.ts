import { fieldReader, readText } from '../recipe/field-reader.ts';
import { getterFor } from '../recipe/paths.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { itemsIn } from './record-kinds.ts';
import { type Timeline, timelineOf } from './timeline.ts';

/** A column with each value replaced by a small number, and 0 for null. */
interface Codes {
  of: Int32Array;
  /** One more than the highest code. */
  count: number;
}

/**
 * The samples as columns that can be compared quickly. Amounts and the like stay as they were written:
 * a trial of keys only asks whether two are equal, and parsing them all would take most of its time.
 */
export class Sightings {
  readonly timeline: Timeline;
  readonly #fields: Recipe['fields'];
  readonly #codes = new Map<string, Codes>();

  constructor(recipe: Recipe, samples: readonly Sample[]) {
    this.#fields = recipe.fields;
    this.timeline = timelineOf(recipe, itemsIn(recipe, samples));
  }

  /** What a row holds in these fields, for a message. */
  displayValue(row: number, fields: readonly string[]): string {
    const record = this.timeline.records[row] ?? {};
    const texts = fields.map((name) => speller(name, this.#fields)(record));
    return texts.filter((text) => text !== null).join(' | ') || 'empty';
  }

  /** Equal for the rows that agree in all of these fields, and 0 where all of them are empty. */
  codesOf(fields: readonly string[]): Codes {
    const id = JSON.stringify(fields);
    const codes = this.#codes.get(id) ?? this.#encode(fields);
    this.#codes.set(id, codes);
    return codes;
  }

  #encode(fields: readonly string[]): Codes {
    const { records } = this.timeline;
    if (fields.length <= 1) return encode(records, speller(fields[0] ?? '', this.#fields));
    const [head, last] = [this.codesOf(fields.slice(0, -1)), this.codesOf(fields.slice(-1))];
    return encode(records, (_, row) => (head.of[row] ?? 0) * last.count + (last.of[row] ?? 0) || null);
  }
}

type Cell = string | number | null;

function speller(name: string, fields: Recipe['fields']): (record: RawRecord) => Cell {
  if (!fields[name]) return () => null;
  // The timeline's records hold a computed key under its own name.
  const field = { from: name, ...fields[name] };
  if (field.type === 'url') {
    const read = fieldReader('', { ...field, required: false }, {});
    return (record) => {
      const url = read(record);
      return typeof url === 'string' ? url : null;
    };
  }
  const get = getterFor(field.from);
  return (record) => {
    const raw = get(record);
    return typeof raw === 'number' && field.type !== 'text' ? raw : readText(raw);
  };
}

function encode(records: readonly RawRecord[], cellOf: (record: RawRecord, row: number) => Cell): Codes {
  const codes = new Map<Cell, number>([[null, 0]]);
  const of = new Int32Array(records.length);
  records.forEach((record, row) => {
    const cell = cellOf(record, row);
    const known = codes.get(cell);
    of[row] = known ?? codes.size;
    if (known === undefined) codes.set(cell, codes.size);
  });
  return { of, count: codes.size };
}
