import { foldCase } from '../../clean/words.ts';

const MAX_LENGTH = 300;
/** In scripts with no spaces, each character counts as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\d+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])\p{L})+/gu;

const wordsOf = (text: string) => new Set(foldCase(text.slice(0, MAX_LENGTH)).match(WORD));

/** Measures the share of their words that a name and others have in common, from 0 to 1. */
export function likenessTo(name: string): (other: string) => number {
  const ours = wordsOf(name);
  return (other) => {
    const theirs = wordsOf(other);
    const shared = [...theirs].filter((word) => ours.has(word)).length;
    return shared && (2 * shared) / (ours.size + theirs.size);
  };
}
