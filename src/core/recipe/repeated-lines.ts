/** Most lines of a scraper's log repeat their item's previous line with a later time. Those need no parsing. */
import type { RawRecord } from '../values.ts';
import type { Recipe } from './schema.ts';

const MOST_TIMES = 10_000;
/** No format escapes these or splits at them, so such a time means the same in any line. */
const PLAIN_TIME = /^[\w :.+/-]+$/;

/** A line that has been read, without its time. */
export interface LinePattern {
  before: string;
  after: string;
}

export class RepeatedLines {
  readonly #times = new Map<string, number>();
  /** The time's column. Null if the recipe has no time, and undefined if other values may depend on the time's text. */
  readonly #column: string | null | undefined;
  #last = { text: '', time: 0 };

  constructor({ time, ...rest }: Recipe, separator = ',') {
    const isAlone =
      typeof time === 'string' &&
      !JSON.stringify(rest).toLowerCase().includes(JSON.stringify(time).toLowerCase()) &&
      (rest.timeOfDay ?? rest.timeMonth) === undefined;
    const isSimple = rest.variants === undefined && !PLAIN_TIME.test(separator);
    if (isSimple) this.#column = time === undefined ? null : isAlone ? time : undefined;
  }

  /** Takes a line that has been read in full, and the time that it gave. */
  patternOf(line: string, record: RawRecord, time: number): LinePattern | undefined {
    if (this.#column === undefined) return undefined;
    if (this.#column === null) {
      this.#times.set('', time);
      return { before: copyOf(line), after: '' };
    }
    const text = record[this.#column];
    if (typeof text !== 'string' || !PLAIN_TIME.test(text)) return undefined;
    const at = line.indexOf(text);
    if (at === -1 || line.includes(text, at + 1)) return undefined;
    // Where each record has a time of its own, no line repeats.
    if (this.#times.size >= MOST_TIMES) this.#times.clear();
    if (!this.#times.has(text)) {
      this.#times.set(text, time);
      return undefined;
    }
    const copy = copyOf(line);
    return { before: copy.slice(0, at), after: copy.slice(at + text.length) };
  }

  /** The line's time, if it is the pattern with a time that an earlier line had. */
  timeIn(line: string, { before, after }: LinePattern): number | undefined {
    const end = line.length - after.length;
    if (end < before.length || line.slice(0, before.length) !== before || line.slice(end) !== after)
      return undefined;
    const text = line.slice(before.length, end);
    if (text === this.#last.text && text !== '') return this.#last.time;
    const time = this.#times.get(text);
    if (time !== undefined) this.#last = { text, time };
    return time;
  }
}

/** A slice keeps its whole block of text alive. */
const copyOf = (text: string): string => JSON.parse(JSON.stringify(text));
