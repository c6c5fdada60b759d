const MAYBE_UNCLEAN = /[^ -~]| {2}/;
const ZERO_WIDTH = /[\u200b\u2060\ufeff]/g;
const LONE_SURROGATE = /\p{Cs}/gu;
/** All but a lone space, so that a long text has few matches. */
const WHITE_SPACE = /[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu;
const PLACEHOLDER = /^(?:|[-–—?]+|#?n\/?a|n\.a\.|null|nil|none|nan|nat|undefined|unknown|<na>|\\n)$/i;
/** Avoids cleaning a long text just to test it. No placeholder has ten letters. */
const MORE_THAN_A_PLACEHOLDER = /^(?:[^a-z]*[a-z]){10}/;

/** A quick test that most clean text passes. */
export function isCleanAscii(text: string): boolean {
  return text !== '' && text[0] !== ' ' && text[text.length - 1] !== ' ' && !MAYBE_UNCLEAN.test(text);
}

/** Trimmed and NFC, with runs of white space folded. The result survives a round trip through UTF-8. */
export function cleanText(text: string): string {
  if (isCleanAscii(text)) return text;
  return text
    .replace(ZERO_WIDTH, '')
    .replace(LONE_SURROGATE, '\ufffd')
    .normalize('NFC')
    .replace(WHITE_SPACE, ' ')
    .trim();
}

/** Whether a value is one of the ways in which scrapers write "nothing here" in a column that is not text. */
export function isMissing(raw: unknown): boolean {
  if (typeof raw === 'string') return !MORE_THAN_A_PLACEHOLDER.test(raw) && PLACEHOLDER.test(cleanText(raw));
  if (Array.isArray(raw)) return raw.every(isMissing);
  return raw === null || raw === undefined || Number.isNaN(raw);
}

const DIGIT = /\p{Nd}/u;
const FOREIGN_DIGIT = /(?![0-9])\p{Nd}/gu;
const DIRECTION_MARK = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

/** Clean text for a parser: digits of any script become ASCII, and full-width forms become plain. */
export function simplified(text: string): string {
  if (!/[^ -~]/.test(text)) return cleanText(text);
  return cleanText(text.normalize('NFKC').replace(DIRECTION_MARK, '').replace(FOREIGN_DIGIT, asciiDigit));
}

/** Unicode lays out every script's digits in a row, from zero to nine. */
function asciiDigit(digit: string): string {
  const codePoint = digit.codePointAt(0) ?? 0;
  let zero = codePoint;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((codePoint - zero) % 10);
}
