import { memoized } from '../clean/memo.ts';
import { foldCase } from '../clean/words.ts';
import {
  CLOTHING_SIZES,
  COLOURS,
  EDITIONS,
  FILLERS,
  FLAVOURS,
  OTHER_UNITS,
  PACK_UNITS,
  PACKAGING,
} from './vocabulary.ts';

/** A word, number or model code of a name. */
export interface Term {
  /** In lower case, with no accents and no punctuation but a decimal point. */
  text: string;
  kind: 'word' | 'number' | 'code' | 'filler';
  /** What it is compared by: synonyms share it, and a number's has its unit. */
  key: string;
  unit: string | undefined;
  /** Whether it is a number that was written as a Roman numeral. */
  isRoman: boolean;
}

/** What follows this many characters is a description, and would only cost time. */
const MAX_LENGTH = 300;
const MAX_TERMS = 48;
const MAX_TERM_LENGTH = 40;
const NUMBER = String.raw`\d{1,4}(?:[.,]\d{1,3})?`;
const QUANTITY = new RegExp(String.raw`^(${NUMBER})-?([\p{L}%]*)$`, 'u');
const MULTIPACK = new RegExp(String.raw`^(?:p|pack)?-?(${NUMBER})[x×](${NUMBER}\p{L}*)$`, 'u');
const NUMBER_SIGN = /^(?:v|no)\.?(?=\d\d?(?:\.\d+)?$)/;
/** "I", "V" and "X" are more often letters. */
const NUMERALS = new Map(
  Object.entries({
    ii: 2,
    iii: 3,
    iv: 4,
    vi: 6,
    vii: 7,
    viii: 8,
    ix: 9,
    xi: 11,
    xii: 12,
    xiii: 13,
    xiv: 14,
    xv: 15,
    xvi: 16,
  }),
);
const MARK = /^(?:mk|mark)[.-]?(\d|[iv]{2,4})$/;
/** "S21+", but not "2+1", "DVD+R" or "C++". */
const PLUS_SIGN = /(?<=[\p{L}\d])\+(?![\p{L}\d+])/gu;
/** Scripts whose words are joined or parted at will. They are compared by pairs of characters. */
const UNSPACED = /([\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+)/;
const NOT_WORD = /[^\p{L}\p{M}\d]+/gu;

export const codeText = (text: string) =>
  foldCase(text.slice(0, MAX_LENGTH).normalize('NFKC')).replace(NOT_WORD, '').slice(0, MAX_TERM_LENGTH);

export function codeTerm(written: string): Term {
  // A spreadsheet drops leading zeros.
  const text = written.replace(/^0+(?=\d{4,}$)/, '');
  return { text, kind: 'code', key: text, unit: undefined, isRoman: false };
}

const unitNamed = (word: string) => OTHER_UNITS.get(word) ?? PACK_UNITS.get(word);

function wordTerm(text: string): Term {
  const key =
    COLOURS.get(text) ??
    FLAVOURS.get(text) ??
    EDITIONS.get(text) ??
    CLOTHING_SIZES.get(text) ??
    (text === 'mark' ? 'mk' : text);
  return {
    text,
    kind: FILLERS.has(text) || PACKAGING.has(text) ? 'filler' : 'word',
    key,
    unit: undefined,
    isRoman: false,
  };
}

function numberTerm(written: string, unit?: string, isRoman = false): Term {
  const text = String(Number(written.replace(/^([1-9]\d?),000/, '$1000').replace(',', '.')));
  return { text, kind: 'number', key: text + (unit ?? ''), unit, isRoman };
}

function characterPairs(run: string): Term[] {
  if (run.length <= 2 || COLOURS.has(run)) return [wordTerm(run)];
  return Array.from({ length: run.length - 1 }, (_, at) => wordTerm(run.slice(at, at + 2)));
}

function termsOfPiece(piece: string): Term[] {
  const [, count, each] = MULTIPACK.exec(piece) ?? [];
  if (count && each) return [numberTerm(count, 'x'), ...termsOfPiece(each)];
  const [, mark] = MARK.exec(piece) ?? [];
  if (mark) return [wordTerm('mk'), ...termsOfPiece(mark)];
  if (NUMERALS.has(piece)) return [numberTerm(String(NUMERALS.get(piece)), undefined, true)];
  const clothingSize = piece.replace(/^(x+)-?(?:(l)arge|(s)mall)$/, '$1$2$3');
  if (CLOTHING_SIZES.has(clothingSize)) return [wordTerm(clothingSize)];
  const [, number, word = ''] = QUANTITY.exec(piece.replace(NUMBER_SIGN, '')) ?? [];
  if (number) {
    const unit = word === 'in' ? 'inch' : unitNamed(word);
    // "1200u" and "4500m" are models more often than quantities.
    const isModel = word.length === 1 && /^[1-9]\d{3}$/.test(number) && !'gw'.includes(word);
    if (!word || (unit && !isModel)) return [numberTerm(number, unit)];
    if (word.length > 3) return [numberTerm(number, word), wordTerm(word)];
  }
  const parts = piece.split(NOT_WORD).filter(Boolean);
  if (!/\d/.test(piece)) return parts.map(wordTerm);
  const isWord = (part: string) => part.length > 4 && !/\d/.test(part);
  if (parts.length === 1 || !parts.some(isWord)) return [codeTerm(parts.join(''))];
  return [
    ...parts.filter(isWord).map(wordTerm),
    ...termsOfPiece(parts.filter((part) => !isWord(part)).join('-')),
  ];
}

const termsOfChunk = memoized((chunk): Term[] => {
  const text = foldCase(
    chunk
      .replace(/[®™©]|\((?:r|tm)\)/gi, '')
      .replace(/(?<=\d)½/g, '.5')
      .normalize('NFKC'),
  )
    .replace(/(?<=\d)(?:["”]|'')/g, 'in ')
    .replace(/['’´`]/g, '')
    .replace(PLUS_SIGN, ' plus');
  return text
    .split(UNSPACED)
    .flatMap((run, at) =>
      at % 2 === 1
        ? characterPairs(run)
        : run
            .split(/[\s()[\]{};:|"+&]|,(?!\d)|(?<!\d),/)
            .flatMap((piece) =>
              termsOfPiece(piece.slice(0, MAX_TERM_LENGTH).replace(/^[-./#*]+|[-./*!]+$/g, '')),
            ),
    );
});

/** "Series X" and "iPhone X 64GB", but not "cans x 6", "tin x 400 g" or "OS X". */
const isLetterX = (before: Term | undefined, after: Term | undefined) =>
  before?.kind === 'word' &&
  before.text !== 'os' &&
  (after?.kind !== 'number' || OTHER_UNITS.has(after.unit ?? ''));

/** The terms of a name in their order. `onTerm` learns which of its space-separated chunks each came from. */
export function termsOf(name: string, onTerm?: (term: Term, chunk: number) => void): Term[] {
  const terms: Term[] = [];
  const chunks = name.slice(0, MAX_LENGTH).split(/\s+/);
  const places: number[][] = [];
  for (let chunk = 0; chunk < chunks.length; chunk++)
    for (const term of termsOfChunk(chunks[chunk] ?? '')) {
      const last = terms.at(-1);
      const unit =
        last?.kind === 'number' &&
        !last.unit &&
        !last.isRoman &&
        term.kind !== 'number' &&
        unitNamed(term.text);
      if (last && unit) terms[terms.length - 1] = numberTerm(last.text, unit);
      else if (terms.length < MAX_TERMS) terms.push(term);
      else continue;
      if (onTerm) places.push([terms.length - 1, chunk]);
    }
  for (const [at, term] of terms.entries())
    if (term.text === 'x' && isLetterX(terms[at - 1], terms[at + 1])) terms[at] = { ...term, kind: 'word' };
  for (const [at = 0, chunk = 0] of places) if (terms[at]) onTerm?.(terms[at], chunk);
  return terms;
}
