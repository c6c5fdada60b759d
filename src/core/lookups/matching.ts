/** Finds a table's rows by a value or by a keyword. Neither takes longer for a larger table. */
import { cleanText } from '../clean/text.ts';
import { foldCase } from '../clean/words.ts';
import { amountIn, isNumeric, meaningOf, textOf, withoutTrailingZeros } from './cells.ts';
import type { LookupTable } from './table.ts';

export type Matching = 'exact' | 'keyword';

/** The indexes of all rows that have the key which a text matches. One key always gives the same list. */
export type RowFinder = (text: string) => readonly number[] | undefined;

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]`;
/** In a script that has no spaces, each character counts as a word. */
const WORD = new RegExp(String.raw`${UNSPACED}\p{M}*|(?:(?!${UNSPACED})[\p{L}\p{M}\p{N}])+`, 'gu');
/** Unicode does not count these as letters with accents. */
const PLAIN_LETTERS: Record<string, string> = { ł: 'l', ø: 'o', đ: 'd', ß: 'ss', œ: 'oe', æ: 'ae', ς: 'σ' };

function wordsOf(text: string): string[] {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const folded = foldCase(text).replace(/[łøđßœæς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
  return folded.match(WORD) ?? [];
}

const exactKeyOf = (text: string) => cleanText(text).toLowerCase();

/** The rows of each key, where `1,50` in a column of numbers is also `1.5`. */
export function rowsByKey({ columns, rows = [] }: LookupTable, index: number): Map<string, number[]> {
  const byKey = new Map<string, number[]>();
  const column = columns[index];
  rows.forEach((row, number) => {
    const cell = row[index] ?? null;
    if (cell === null) return;
    const amount = column && isNumeric(column) && amountIn(row, index, column)?.amount;
    const key = amount ? withoutTrailingZeros(amount) : exactKeyOf(textOf(cell));
    if (!byKey.get(key)?.push(number)) byKey.set(key, [number]);
  });
  return byKey;
}

function exactFinder(table: LookupTable, index: number): RowFinder {
  const byKey = rowsByKey(table, index);
  const column = table.columns[index];
  if (!column || !isNumeric(column)) return (text) => byKey.get(exactKeyOf(text));
  return (text) =>
    byKey.get(exactKeyOf(text)) ?? byKey.get(withoutTrailingZeros(amountIn([text], 0, column)?.amount ?? ''));
}

/** A trie of words. */
interface Phrase {
  next?: Map<string, Phrase>;
  /** Those of the keyword that ends here. */
  rows?: number[];
  length: number;
}

/** The longest keyword wins, and then the one in the earlier row. */
function keywordFinder({ rows = [] }: LookupTable, index: number): RowFinder {
  const root: Phrase = { length: -1 };
  rows.forEach((row, number) => {
    let phrase = root;
    for (const word of wordsOf(textOf(row[index] ?? ''))) {
      phrase.next ??= new Map();
      const longer = phrase.next.get(word) ?? { length: phrase.length + 1 + word.length };
      phrase.next.set(word, longer);
      phrase = longer;
    }
    if (phrase !== root && !phrase.rows?.push(number)) phrase.rows = [number];
  });
  const firstRowOf = (phrase: Phrase) => phrase.rows?.[0] ?? Infinity;
  return (text) => {
    const words = wordsOf(text);
    let best = root;
    for (const start of words.keys()) {
      let phrase: Phrase | undefined = root;
      for (let at = start; phrase && at < words.length; at++) {
        phrase = phrase.next?.get(words[at] ?? '');
        if (phrase?.rows && (phrase.length - best.length || firstRowOf(best) - firstRowOf(phrase)) > 0)
          best = phrase;
      }
    }
    return best.rows;
  };
}

const finders = new WeakMap<LookupTable, Map<string, RowFinder>>();

/** A table's index is built once, however many formulas and previews use it. */
export function finderFor(table: LookupTable, index: number, matching: Matching): RowFinder {
  const known = finders.get(table) ?? new Map<string, RowFinder>();
  const finder =
    known.get(matching + index) ?? (matching === 'exact' ? exactFinder : keywordFinder)(table, index);
  finders.set(table, known.set(matching + index, finder));
  return finder;
}

/** Each different thing that some rows say in a column, with a row that says it. An empty cell says nothing. */
export function valuesIn({ columns, rows = [] }: LookupTable, numbers: readonly number[], index: number) {
  const values = new Map<string, number>();
  const column = columns[index];
  for (const number of numbers) {
    const meaning = column && meaningOf(rows[number] ?? [], index, column);
    if (meaning) values.set(meaning, number);
  }
  return values;
}
