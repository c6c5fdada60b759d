import type { RawRecord } from '../../values.ts';
import { MAX_COLUMNS } from '../limits.ts';
import type { JsonCursor } from './cursor.ts';
import { isRecord, parseJson } from './parse.ts';
import { MAX_WRAPPER_DEPTH } from './wrappers.ts';

/** An object of any size in little memory: each list keeps only its length and its first record. */
export interface Outline {
  value: RawRecord;
  /** The position of each list in the text. */
  starts: Map<unknown[], number>;
  /** The most keys in any one object. Those past the limit on columns are left out. */
  width: number;
}

/** Moves the cursor past the object here, or as far into it as it is valid. */
export async function outlineAt(cursor: JsonCursor): Promise<Outline> {
  const starts: Outline['starts'] = new Map();
  let width = 0;

  async function object(depth: number): Promise<RawRecord> {
    const members: [string, unknown][] = [];
    cursor.take(1);
    for (let count = 1; (await cursor.peek()) === '"'; count++) {
      const key = parseJson(await cursor.takeValue());
      if (typeof key !== 'string') break;
      width = Math.max(width, count);
      if (count <= MAX_COLUMNS) members.push([key, await member(depth)]);
      else if (await cursor.peek()) await cursor.takeValue();
    }
    const end = await cursor.peek();
    if (end === '}') cursor.take(1);
    if (end === '') cursor.cutOff = true;
    return Object.fromEntries(members);
  }

  async function member(depth: number): Promise<unknown> {
    const first = await cursor.peek();
    if (first === '[') return list();
    if (first === '{' && depth < MAX_WRAPPER_DEPTH) return object(depth + 1);
    const text = await cursor.takeValue();
    // A number at the very end may have lost digits.
    return cursor.unread === 0 && cursor.ended ? undefined : parseJson(text);
  }

  async function list(): Promise<unknown[]> {
    const sketch: unknown[] = [];
    starts.set(sketch, cursor.position);
    let length = 0;
    for (const next = await cursor.enterList(); await next(); length++) {
      const text = await cursor.takeValue();
      if (!isRecord(sketch[0]) && text.startsWith('{')) sketch[0] = parseJson(text);
    }
    return Object.assign(sketch, { length });
  }

  return { value: await object(1), starts, width };
}
