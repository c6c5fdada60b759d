/** What a search looks at, and how it compares text. `search-sql.ts` says the same in SQL. */
import type { Field } from './fields.ts';

/** Past this many characters of a field, a word is found only from its start. */
export const SEARCHED_WHOLE = 200;

export const hasNoLimit = (field: string) => ['key', 'source', 'name', 'category'].includes(field);

const FULL_WIDTH_OFFSET = 0xfee0;

/** What Unicode does not split into a letter and an accent. It is a list, since DuckDB has no NFKD. */
export const PLAIN_FORMS: Record<string, string> = Object.fromEntries([
  ...'łl øo đd ħh ıi ßss æae œoe ĳij ςσ µμ ºo ªa ²2 ³3 ℓl ﬁfi ﬂfl'
    .split(' ')
    .map((pair) => [pair[0], pair.slice(1)]),
  ...[...'0123456789abcdefghijklmnopqrstuvwxyz%&()+,-./'].map((plain) => [
    String.fromCharCode(plain.charCodeAt(0) + FULL_WIDTH_OFFSET),
    plain,
  ]),
]);
const HAS_PLAIN_FORM = new RegExp(`[${Object.keys(PLAIN_FORMS).join('')}]`, 'g');
const NOT_ASCII = /[^\p{ASCII}]/u;

/** Lower case and without accents, so that "creme" finds "Crème". */
export function foldForSearch(text: string): string {
  const lower = text.toLowerCase();
  if (!NOT_ASCII.test(lower)) return lower;
  return lower
    .normalize('NFD')
    .replace(/[\u0300-\u036f]|\ufe0f/g, '')
    .replace(HAS_PLAIN_FORM, (letter) => PLAIN_FORMS[letter] ?? letter)
    .normalize('NFC');
}

/** Folded. */
export const wordsOf = (search: string): string[] =>
  foldForSearch(search).match(/[^\s\p{Cc}\p{Cs}]+/gu) ?? [];

/** The runs of letters and digits, by which a word is looked for deep in a long text. */
export const tokensOf = (word: string): string[] => word.match(/[\p{L}\p{N}]+/gu) ?? [];

/** The key and the source are searched too. */
export const isSearched = ({ name, type }: Field) => type === 'text' || (name === 'name' && type === 'url');
