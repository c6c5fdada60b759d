/** A letter of a script that puts spaces between words. In the others, a word may start anywhere. */
const SPACED_LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Devanagari}]`;
const IS_SPACED_LETTER = new RegExp(SPACED_LETTER, 'u');

/** Lower case without accents, which shops omit and which capitals lose. */
export function foldCase(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  return text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replaceAll('ı', 'i');
}

/** The source of a pattern that matches any of the terms as whole words, trying the longest first. */
export function wholeWords(terms: readonly string[]): string {
  const groups = new Map<string, string[]>();
  for (const term of terms.toSorted((a, b) => b.length - a.length)) {
    const start = IS_SPACED_LETTER.test(term.charAt(0)) ? `(?<!${SPACED_LETTER})` : '';
    groups.set(start, [...(groups.get(start) ?? []), term]);
  }
  const end = `(?:(?<!${SPACED_LETTER})|(?!${SPACED_LETTER}))`;
  const choices = [...groups].map(([start, group]) => `${start}(?:${group.map(patternOf).join('|')})`);
  return `(?:${choices.sort().join('|')})${end}`;
}

function patternOf(term: string): string {
  return term.replace(/[$()+./?[\]^{|}]/g, '\\$&').replaceAll('*', String.raw`\p{L}{0,12}`);
}

/** Finds any of the comma-separated terms in {@link fold}ed text. A `*` stands for a word's ending. */
export function vocabulary(terms: string): RegExp {
  return new RegExp(wholeWords(foldCase(terms).trim().split(/,\s*/)), 'u');
}
