import type { RawRecord } from '../../values.ts';
import { CUT_OFF, type Found } from '../entry.ts';
import { checkColumns, MAX_NESTING, nestedTooDeeply } from '../limits.ts';
import { JsonCursor } from './cursor.ts';
import { outlineAt } from './outline.ts';
import { jsonEntry } from './parse.ts';
import { MAX_WRAPPER_DEPTH, type WrappedList } from './wrappers.ts';

const ENTRIES_PER_CHUNK = 500;
/** An object up to this long is parsed at once, on the assumption that it is a record. */
export const SHORT_OBJECT = 1 << 20;

/** Says where an object keeps its records. It is `alone` if it is all that the file holds. */
export interface RecordFinder {
  /** The lists that it wraps, if `depth` keys led to it. It may be an outline. */
  listsIn(value: RawRecord, depth: number, alone: boolean): WrappedList[];
  /** Its rows, if it is a table. */
  tableIn(value: RawRecord, alone: boolean): RawRecord[] | undefined;
  /** No object at this depth or below is a wrapper or a table. */
  recordDepth?: number;
  /** Whether an object that turns up among the records, after damage, is a whole page of them. */
  isPage?(value: RawRecord): boolean;
}

interface Place {
  /** How many lists, and how many wrappers, lie around it. */
  lists: number;
  wrappers: number;
  /** How many keys lead to it. */
  depth: number;
  shared?: RawRecord;
}

/**
 * Reads any run of JSON values, and numbers the records in them. A wrapper is read twice: a second cursor runs ahead to
 * outline it, because values for its records, such as the time of the scrape, may come last.
 */
export class JsonDocuments {
  readonly #cursor: JsonCursor;
  readonly #reopen: () => AsyncIterator<string>;
  readonly #finder: RecordFinder;
  /** A look-ahead cursor for each depth of wrapper, so that each only ever moves forward. */
  readonly #lookaheads: JsonCursor[] = [];
  #found: Found[] = [];
  #count = 0;
  #isFirstValue = true;
  #unfinished = '';
  #isDamaged = false;

  constructor(text: AsyncIterator<string>, reopen: () => AsyncIterator<string>, finder: RecordFinder) {
    this.#finder = finder;
    this.#cursor = new JsonCursor(text);
    this.#reopen = reopen;
  }

  async *read(): AsyncGenerator<Found[]> {
    const cursor = this.#cursor;
    yield* this.#values(async () => (await cursor.peek()) !== '', { lists: 0, wrappers: 0, depth: 0 });
    if (cursor.cutOff) this.#found.push({ line: this.#count + 1, reason: CUT_OFF, text: this.#unfinished });
    yield this.#found;
  }

  async *#values(next: () => Promise<boolean>, place: Place): AsyncGenerator<Found[]> {
    const cursor = this.#cursor;
    while (await next()) {
      const first = cursor.isAtStrayLine ? '' : cursor.text[cursor.at];
      if (first === '[') yield* this.#list(place);
      else if (first !== '{') this.#add(jsonEntry(await cursor.takeValue(), 0), place);
      else if (!(await this.#takePlainRecord(place))) yield* this.#object(place);
      if (first === '[' || first === '{') this.#isFirstValue = false;
      if (this.#found.length >= ENTRIES_PER_CHUNK) yield this.#found.splice(0);
    }
  }

  async *#list(place: Place): AsyncGenerator<Found[]> {
    if (place.lists >= MAX_NESTING) throw nestedTooDeeply();
    this.#isFirstValue = false;
    yield* this.#values(await this.#cursor.enterList(), { ...place, lists: place.lists + 1 });
  }

  async #takePlainRecord(place: Place): Promise<boolean> {
    const cursor = this.#cursor;
    const { state, length } = await cursor.measure(SHORT_OBJECT);
    if (state !== 'closed' || length > SHORT_OBJECT || this.#isFirstValue) return false;
    const entry = jsonEntry(cursor.text.slice(cursor.at, cursor.at + length), 0);
    if (!('record' in entry) || this.#finder.tableIn(entry.record, false)) return false;
    if (this.#isDamaged && this.#finder.isPage?.(entry.record)) {
      // The list's end was lost, so this object and those after it lie outside it.
      place.depth = 0;
      place.shared = undefined;
    }
    if (this.#finder.listsIn(entry.record, place.depth, false).length > 0) return false;
    cursor.take(length);
    this.#add(entry, place);
    return true;
  }

  async *#object(place: Place): AsyncGenerator<Found[]> {
    const cursor = this.#cursor;
    const wrapper = await this.#scoutWrapper(place);
    if (!wrapper?.lists.length) return yield* this.#record(place, wrapper?.alone);
    for (const { start, keys, shared } of wrapper.lists) {
      await cursor.skipTo(start);
      await cursor.peek();
      yield* this.#list({
        ...place,
        wrappers: place.wrappers + 1,
        depth: place.depth + keys.length,
        shared: { ...place.shared, ...shared },
      });
    }
    await cursor.skipTo(wrapper.end);
    cursor.cutOff ||= wrapper.cutOff;
  }

  async #scoutWrapper(place: Place) {
    if (place.wrappers >= MAX_WRAPPER_DEPTH || place.depth === this.#finder.recordDepth) return undefined;
    const lookahead = this.#lookaheads[place.wrappers] ?? new JsonCursor(this.#reopen());
    this.#lookaheads[place.wrappers] = lookahead;
    const from = this.#cursor.position;
    if (lookahead.position > from) return undefined;
    await lookahead.skipTo(from);
    await lookahead.peek();
    const { value, starts, width } = await outlineAt(lookahead);
    const { position: end, cutOff } = lookahead;
    const isLarge = end - from > SHORT_OBJECT;
    const alone = place.lists === 0 && (isLarge || (this.#isFirstValue && (await lookahead.peek()) !== '{'));
    const lists = this.#finder
      .listsIn(value, place.depth, alone)
      .map(({ list, keys, shared }) => ({ start: starts.get(list) ?? end, keys, shared }))
      .sort((a, b) => a.start - b.start);
    if (lists.length > 0) checkColumns(width);
    return { lists, end, cutOff, alone };
  }

  async *#record(place: Place, alone = false): AsyncGenerator<Found[]> {
    const cursor = this.#cursor;
    const extent = await cursor.measure();
    if (extent.state === 'closed') {
      const entry = jsonEntry(cursor.text.slice(cursor.at, cursor.at + extent.length), 0);
      if ('record' in entry) {
        cursor.take(extent.length);
        const records = this.#finder.tableIn(entry.record, alone);
        return records ? yield* this.#addAll(records, place) : this.#add(entry, place);
      }
    }
    this.#add(jsonEntry(await cursor.takeDamaged(extent), 0), place);
  }

  *#addAll(records: readonly RawRecord[], place: Place): Generator<Found[]> {
    for (const record of records) {
      this.#add({ line: 0, record }, place);
      if (this.#found.length >= ENTRIES_PER_CHUNK) yield this.#found.splice(0);
    }
  }

  #add(entry: Found, { shared }: Place): void {
    const cursor = this.#cursor;
    if ('reason' in entry && cursor.cutOff && cursor.unread === 0) {
      this.#unfinished = entry.text;
      return;
    }
    this.#isDamaged ||= 'reason' in entry;
    entry.line = ++this.#count;
    if (shared && 'record' in entry) entry.record = { ...shared, ...entry.record };
    this.#found.push(entry);
  }
}
