/** The parts of a file's name that could be its source, each with the pattern that finds it in the scraper's other files. */
import { withoutExtension } from '../file-names.ts';
import { bestOf } from '../propose/stats.ts';

export interface NamePart {
  text: string;
  /** Absent for separators, dates and the extension. */
  pattern?: string;
}

const PATTERN_OF_EXTENSION = String.raw`(?: ?\(\d+\))?\.\w+(?:\.gz)?$`;

const escaped = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
const isWord = (token = '') => /^\p{L}/u.test(token);
const isNumber = (token = '') => /^\d/.test(token);

export function partsOfName(path: string): NamePart[] {
  const folders = path.split('/');
  const name = folders.pop() ?? '';
  const ofFolders = folders.flatMap((folder, index): NamePart[] => {
    const [, key = '', value = folder] = /^([^=]+=)(.+)$/.exec(folder) ?? [];
    const below = `${'/[^/]+'.repeat(folders.length - index)}$`;
    return [
      { text: key },
      { text: value, pattern: key ? `(?:^|/)${escaped(key)}([^/]+)/` : `([^/]+)${below}` },
      { text: '/' },
    ];
  });
  const stem = withoutExtension(name);
  const tokens = tokensOf(stem);
  const ofName = tokens.map((text, index) => ({
    text,
    ...(isWord(text) && { pattern: patternFor(tokens, index) }),
  }));
  return [...ofFolders, ...ofName, { text: name.slice(stem.length) }].filter(({ text }) => text !== '');
}

/** The pattern of the part that tells most of these files apart, and is no date. */
export function likeliestPattern(paths: readonly string[]): string {
  const parts = partsOfName(paths[0] ?? '').filter(({ text, pattern }) => pattern && /\p{L}{2}/u.test(text));
  const variety = ({ pattern = '' }: NamePart) => {
    const expression = new RegExp(pattern);
    return new Set(paths.map((path) => expression.exec(path)?.[1])).size;
  };
  return bestOf(parts, variety)?.pattern ?? `([^/]+?)${PATTERN_OF_EXTENSION}`;
}

/** Where underscores or spaces part the words, a hyphen belongs to one, as in `best-buy`. */
function tokensOf(stem: string): string[] {
  const joiner = /[_ ]/.test(stem) ? '[.-]' : String.raw`\.`;
  const word = String.raw`\p{L}[\p{L}\p{M}]*(?:${joiner}\p{L}[\p{L}\p{M}]*)*(?:\d\d?(?!\d))?`;
  return stem.match(new RegExp(String.raw`${word}|\d+|[^\p{L}\d]+`, 'gu')) ?? [];
}

function patternFor(tokens: readonly string[], chosen: number): string {
  const before = tokens
    .slice(0, chosen)
    .map((token) => (isWord(token) ? '[^/]+?' : isNumber(token) ? String.raw`\d+` : escaped(token)));
  const rest = tokens.slice(chosen + 1);
  const separator = rest[0] !== undefined && !isNumber(rest[0]) ? rest.shift() : '';
  const [next] = rest;
  // A word that ends where a date begins may hold the separator itself, as in `shop_1_2024-03-01`.
  const end = isNumber(next) && next ? String.raw`\d{${next.length}}` : '';
  const after = next === undefined ? PATTERN_OF_EXTENSION : `${escaped(separator ?? '')}${end}[^/]*$`;
  return `(?:^|/)${before.join('')}([^/]+?)${after}`;
}
