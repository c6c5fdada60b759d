/** One column's values for a run of consecutive items, as the listing stores them. */
import { foldForSearch, SEARCHED_WHOLE } from '../../core/items/search.ts';
import type { Value } from '../../core/values.ts';

export const ITEMS_PER_BLOCK = 2048;
const MOST_CODED_TEXTS = ITEMS_PER_BLOCK / 2;
const MOST_CODED_NUMBERS = 64;
const FIRST_CODE = 0x30;

/** Nothing that is searched for has a control character, so these match nothing. */
const [SEPARATOR, EMPTY, ESCAPED] = ['\n', '\x01', '\x02'];
/** Ends a text of which only the start is held. */
export const CUT = '\x03';

/** Values that repeat are held once, with a character for each item that says which it has. */
interface Coded {
  values: Value[];
  codes: string;
}

/** Texts that hardly repeat are held folded, a line each, so that a search runs through one string. */
interface Lines {
  lines: string;
}

export type Block = Coded | Lines | { cells: Value[] };

/** Null for a block that has never had a value. */
type StoredBlock = string | null;

export const codeAt = ({ codes }: Coded, place: number) => codes.charCodeAt(place) - FIRST_CODE;

export function cutShort(text: string): string {
  if (text.length <= SEARCHED_WHOLE) return text;
  // By code points, as SQL counts.
  const start = [...text.slice(0, 2 * SEARCHED_WHOLE)].slice(0, SEARCHED_WHOLE).join('');
  return start.length < text.length ? start + CUT : text;
}

export const lineOf = (value: Value): string =>
  value === null ? EMPTY : foldForSearch(String(value)).replace(/[\n\0]/g, ESCAPED);

export const valueOfLine = (line: string) => (line === EMPTY ? null : line);

export function parseBlock(stored: StoredBlock): Block {
  if (stored === null)
    return { values: [null], codes: String.fromCharCode(FIRST_CODE).repeat(ITEMS_PER_BLOCK) };
  if (stored.startsWith(SEPARATOR)) return { lines: stored };
  const parsed: Coded | Value[] = JSON.parse(stored);
  return Array.isArray(parsed) ? { cells: parsed } : parsed;
}

/** A value for each place in the block. Those of `Lines` are folded. */
export function cellsOf(block: Block): Value[] {
  if ('cells' in block) return block.cells;
  if ('lines' in block) return block.lines.slice(1).split(SEPARATOR).map(valueOfLine);
  const cells = new Array<Value>(ITEMS_PER_BLOCK);
  for (let place = 0; place < ITEMS_PER_BLOCK; place++)
    cells[place] = block.values[codeAt(block, place)] ?? null;
  return cells;
}

/** Where each line starts, and where one after the last would. */
export function lineStarts({ lines }: Lines): Uint32Array {
  const starts = new Uint32Array(ITEMS_PER_BLOCK + 1).fill(lines.length + 1);
  for (let place = 0, at = 0; place < ITEMS_PER_BLOCK; place++)
    starts[place] = at = lines.indexOf(SEPARATOR, at) + 1;
  return starts;
}

/** A block with some of its places changed. `staysCoded` keeps its texts as they are, however many there are. */
export function updatedBlock(
  stored: StoredBlock,
  changes: readonly (Value | undefined)[],
  staysCoded: boolean,
) {
  if (stored?.startsWith(SEPARATOR)) {
    const lines = stored.split(SEPARATOR);
    changes.forEach((value, place) => {
      lines[place + 1] = lineOf(value ?? null);
    });
    return lines.join(SEPARATOR);
  }
  const cells = stored === null ? new Array<Value>(ITEMS_PER_BLOCK).fill(null) : cellsOf(parseBlock(stored));
  changes.forEach((value, place) => {
    cells[place] = value ?? null;
  });
  const isText = cells.some((value) => typeof value === 'string');
  const coded = codedWithin(cells, staysCoded ? Infinity : isText ? MOST_CODED_TEXTS : MOST_CODED_NUMBERS);
  return coded || !isText ? JSON.stringify(coded ?? cells) : SEPARATOR + cells.map(lineOf).join(SEPARATOR);
}

function codedWithin(cells: readonly Value[], mostValues: number): Coded | undefined {
  const known = new Map<Value, number>();
  const codes: number[] = [];
  for (const value of cells) {
    let code = known.get(value);
    if (code === undefined) {
      if (known.size === mostValues) return undefined;
      code = FIRST_CODE + known.size;
      known.set(value, code);
    }
    codes.push(code);
  }
  return { values: [...known.keys()], codes: String.fromCharCode(...codes) };
}
