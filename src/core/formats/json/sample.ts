import type { RawRecord } from '../../values.ts';
import { MAX_NESTING } from '../limits.ts';
import { JsonCursor } from './cursor.ts';
import { SHORT_OBJECT } from './documents.ts';
import { outlineAt } from './outline.ts';
import { isRecord, parseJson } from './parse.ts';

const SAMPLE_OBJECTS = 20;
const MAX_OTHER_VALUES = 1000;

export interface Sample {
  /** Those that are damaged, or too long to parse at once, are outlines. */
  objects: RawRecord[];
  /** The first object is the file's main one, and not one among many. */
  alone: boolean;
  /** The first object in full. */
  whole(): Promise<unknown>;
}

/** The first objects of JSON text, at its top level or in lists there. */
export async function sampleOf(text: () => AsyncIterator<string>): Promise<Sample> {
  const cursor = new JsonCursor(text());
  const objects: RawRecord[] = [];
  let lists = 0;
  let others = 0;
  /** Where the first object starts, if it is an outline. */
  let outlineStart: number | undefined;
  while (objects.length < SAMPLE_OBJECTS && others < MAX_OTHER_VALUES && lists <= MAX_NESTING) {
    const next = await cursor.peek();
    if (next === '' || (objects.length > 0 && cursor.position > SHORT_OBJECT)) break;
    if (next === '{') {
      const { state, length } = await cursor.measure(SHORT_OBJECT);
      const value = state === 'closed' && parseJson(cursor.text.slice(cursor.at, cursor.at + length));
      if (isRecord(value)) cursor.take(length);
      else if (objects.length === 0) outlineStart = cursor.position;
      objects.push(isRecord(value) ? value : (await outlineAt(cursor)).value);
    } else if (next === ']' || (next === '[' && !cursor.isAtStrayLine)) {
      cursor.take(1);
      if (next === '[' && objects.length === 0) lists++;
    } else {
      await cursor.takeValue();
      others++;
    }
  }

  async function whole() {
    if (outlineStart === undefined) return objects[0];
    const again = new JsonCursor(text());
    await again.skipTo(outlineStart);
    await again.peek();
    return parseJson(await again.takeValue());
  }
  // What follows a damaged object may be the rest of that object.
  return { objects, alone: lists === 0 && (objects.length === 1 || outlineStart !== undefined), whole };
}
