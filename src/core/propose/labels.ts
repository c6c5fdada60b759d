import { VOCABULARY } from './vocabulary.ts';

export type Concept = keyof typeof VOCABULARY;

/** Scripts that put no spaces between the words of a header, so that a term may match anywhere. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const PLAIN_LETTERS: Record<string, string> = { ł: 'l', ß: 'ss', ø: 'o', æ: 'ae', ı: 'i', đ: 'd' };

/** The words of a path in lower case, joined by `_`: `offers.priceCurrency` gives `offers_price_currency`. */
export function labelOf(path: string): string {
  const spaced = path
    .normalize('NFKD')
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, '')
    .normalize('NFC')
    .replace(/(\p{Ll}|\d)(?=\p{Lu})|(\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, '$& ')
    .toLowerCase()
    .replace(/[łßøæıđ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
  return spaced.match(/[\p{L}\p{M}\p{N}]+/gu)?.join('_') ?? '';
}

const patterns = new Map<Concept, RegExp>();

function patternOf(concept: Concept): RegExp {
  let pattern = patterns.get(concept);
  if (!pattern) {
    const terms = VOCABULARY[concept]
      .split(/\s+/)
      .map((term) => (UNSPACED.test(term) ? term : `(?<![^_])${term.replaceAll('*', '[^_]{0,20}')}(?![^_])`));
    pattern = new RegExp(terms.join('|'), 'g');
    patterns.set(concept, pattern);
  }
  return pattern;
}

export function says(label: string, ...concepts: Concept[]): boolean {
  return concepts.some((concept) => label.search(patternOf(concept)) >= 0);
}

/** The words of a label that none of the concepts accounts for. */
export function wordsBeyond(label: string, ...concepts: Concept[]): string[] {
  const rest = concepts.reduce((text, concept) => text.replace(patternOf(concept), ''), label);
  return rest.split('_').filter(Boolean);
}

/** How many leading words two labels share, which shows the fields that belong together. */
export function sharedWordCount(a: string, b: string): number {
  const others = b.split('_');
  const words = a.split('_');
  const firstDifference = words.findIndex((word, index) => word !== others[index]);
  return firstDifference < 0 ? words.length : firstDifference;
}
