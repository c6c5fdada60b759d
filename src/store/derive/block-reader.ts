/** The part of reading a large file that other threads can do: from a block's bytes to its readings. */

import { LarderError } from '../../core/errors.ts';
import { type Block, type LineFormat, lineParser } from '../../core/formats/blocks.ts';
import type { Import } from '../../core/journal/entries.ts';
import { contextsOf, partAt } from '../../core/journal/parts.ts';
import type { LookupTable } from '../../core/lookups/table.ts';
import { recordReader } from '../../core/recipe/reader.ts';
import type { Reading, Rejection } from '../../core/recipe/reading.ts';
import { type LinePattern, RepeatedLines } from '../../core/recipe/repeated-lines.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import { type AmountCount, CurrencyCounter } from './currency-counter.ts';

const MOST_REMEMBERED = 100_000;
const EARLIER_READINGS = 8;

/** What the blocks of one file are read with. */
export interface BlockTask {
  id: string;
  file: Import;
  format: LineFormat;
  recipe: Recipe;
  currencies: ReadonlyMap<string, string>;
  /** The tables that the recipe looks up in, as JSON. A task is sent with each block, and a text is quick to copy. */
  lookups?: string;
}

/**
 * Copying a reading to another thread costs as much as making it. But most records repeat their item's previous record,
 * so a reader sends each reading once, and after that only its index among the readings sent.
 */
export interface ReadBlock {
  readerId: string;
  /** How many of the readings sent earlier are still valid. */
  kept: number;
  added: (Reading | Rejection)[];
  /** For each reading in the block: its number, its line and its time. */
  readings: Float64Array;
  amounts: AmountCount[];
  lastLine: number;
}

/** The reading of an item's latest record. */
interface Sent {
  reading: Reading;
  number: number;
  /** Records that are out of order go back and forth between these. */
  earlier: Pick<Sent, 'reading' | 'number'>[];
  part: number;
  pattern: LinePattern | undefined;
  /** The currency that each of its amounts stated. */
  codes: string[];
  /** The item that followed this one last time. */
  next: Sent | undefined;
}

export class BlockReader {
  readonly #id = crypto.randomUUID();
  readonly #sent = new Map<string, Sent>();
  readonly #currencies: CurrencyCounter;
  readonly #parts;
  #parse: ReturnType<typeof lineParser> | undefined;
  #codes: string[] = [];
  #count = 0;
  #last: Sent | undefined;
  #added: ReadBlock['added'] = [];
  #readings: number[] = [];

  constructor(readonly task: BlockTask) {
    const { file, format, recipe, currencies } = task;
    const readerFor = recordReader(recipe);
    const lookups: LookupTable[] = JSON.parse(task.lookups ?? '[]');
    this.#currencies = new CurrencyCounter(currencies);
    const currencyFor = (source: string, code: string) => {
      this.#codes.push(code);
      return this.#currencies.currencyFor(source, code);
    };
    this.#parts = contextsOf(file).map((context) => ({
      read: readerFor({ ...context, currencyFor, lookups }),
      repeats: new RepeatedLines(recipe, format.kind === 'csv' ? format.separator : undefined),
    }));
  }

  /** Null if the block cannot be read apart from the others. */
  read({ head, bytes, firstLine }: Block): ReadBlock | null {
    if (this.#count > MOST_REMEMBERED) {
      this.#sent.clear();
      [this.#count, this.#last] = [0, undefined];
    }
    const { encoding } = this.task.format;
    this.#parse ??= lineParser(new TextDecoder(encoding).decode(head), this.task.format);
    const text = new TextDecoder(encoding, { ignoreBOM: firstLine > 1 }).decode(bytes, { stream: true });
    const kept = this.#count;
    [this.#added, this.#readings] = [[], []];
    let line = firstLine;
    try {
      for (let start = 0; start < text.length; line++) {
        const end = text.indexOf('\n', start) + 1 || text.length;
        if (!this.#readLine(text.slice(start, end), line)) return null;
        start = end;
      }
    } catch (error) {
      if (error instanceof LarderError) return null;
      throw error;
    }
    const [readings, amounts] = [new Float64Array(this.#readings), this.#currencies.take()];
    return { readerId: this.#id, kept, added: this.#added, readings, amounts, lastLine: line - 1 };
  }

  #readLine(text: string, line: number): boolean {
    const part = partAt(this.task.file, line);
    const reader = this.#parts[part];
    // Items come in much the same order each time.
    const expected = this.#last?.next;
    const time =
      expected?.pattern && expected.part === part
        ? reader?.repeats.timeIn(text, expected.pattern)
        : undefined;
    if (expected && time !== undefined) {
      for (const code of expected.codes) this.#currencies.currencyFor(expected.reading.source, code);
      this.#readings.push(expected.number, line, time);
      this.#last = expected;
      return true;
    }

    const record = this.#parse?.(text);
    if (!record || !reader) return false;
    this.#codes = [];
    for (const result of reader.read(record)) {
      if ('rejected' in result) this.#readings.push(this.#add(result), line, 0);
      else {
        const sent = this.#sentFor(result);
        // A line pattern is worth its cost only for an item that comes where it is expected.
        const isKept = sent === expected && result.flaws.length === 0;
        sent.pattern = isKept ? reader.repeats.patternOf(text, record, result.time) : undefined;
        [sent.part, sent.codes] = [part, this.#codes];
        this.#readings.push(sent.number, line, result.time);
      }
    }
    return true;
  }

  #sentFor(reading: Reading): Sent {
    let sent = this.#sent.get(reading.key);
    if (!sent) {
      sent = {
        reading,
        number: this.#add(reading),
        earlier: [],
        part: 0,
        pattern: undefined,
        codes: [],
        next: undefined,
      };
      this.#sent.set(reading.key, sent);
    } else if (!saysTheSame(sent.reading, reading)) {
      const known = sent.earlier.find((one) => saysTheSame(one.reading, reading));
      sent.earlier = [
        { reading: sent.reading, number: sent.number },
        ...sent.earlier.filter((one) => one !== known),
      ].slice(0, EARLIER_READINGS);
      [sent.reading, sent.number] = known ? [known.reading, known.number] : [reading, this.#add(reading)];
    }
    if (this.#last) this.#last.next = sent;
    this.#last = sent;
    return sent;
  }

  #add(result: Reading | Rejection): number {
    this.#added.push(result);
    return this.#count++;
  }
}

const saysTheSame = (a: Reading, b: Reading) =>
  a.source === b.source &&
  a.flaws.length + b.flaws.length === 0 &&
  a.values.every((value, field) => value === b.values[field]);
