import { foldCase } from '../clean/words.ts';
import { MEASURES, type Measure, ONE } from './units.ts';
import { HALF, NUMBER_WORDS, ROLES, TOPICS } from './vocabulary.ts';

export type Role = keyof typeof ROLES;
export type Topic = keyof typeof TOPICS;

/** What the vocabulary says of a word or sign. */
interface Term {
  roles: Set<Role>;
  topics: Topic[];
  measure?: Measure;
  number?: number;
  /** The terms of two words that start with this one. */
  phrases?: Map<string, Term>;
}

export interface Token {
  /** In lower case and without accents. */
  text: string;
  capital: boolean;
  /** No space comes before it. */
  joined: boolean;
  term: Term | undefined;
  /** A number, in ten-thousandths. NaN for digits that are no quantity, such as a barcode. */
  value: number | undefined;
}

const TERMS = new Map<string, Term>();

function termIn(terms: Map<string, Term>, word: string): Term {
  const term = terms.get(word) ?? { roles: new Set(), topics: [] };
  terms.set(word, term);
  return term;
}

function termsOf(list: string): Term[] {
  return foldCase(list)
    .split(/,\s+/)
    .map((words) => {
      const [first = '', second] = words.split(' ');
      const term = termIn(TERMS, first);
      if (!second) return term;
      term.phrases ??= new Map();
      return termIn(term.phrases, second);
    });
}

for (const [role, list] of Object.entries(ROLES))
  for (const term of termsOf(list)) term.roles.add(role as Role);
for (const [topic, list] of Object.entries(TOPICS))
  for (const term of termsOf(list)) term.topics.push(topic as Topic);
for (const { measure, spellings } of MEASURES) for (const term of termsOf(spellings)) term.measure = measure;
for (const [number, list] of Object.entries(NUMBER_WORDS))
  for (const term of termsOf(list)) term.number = Number(number) * ONE;
for (const term of termsOf(HALF)) term.number = ONE / 2;

export const is = (token: Token | undefined, role: Role) => token?.term?.roles.has(role) === true;

/** Letters are ranges of Latin, Greek and Cyrillic, since what `\p{L}` matches depends on the engine's Unicode. */
const LETTER = 'a-zA-Z\u00ba\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u052f\u2113';
const FRACTION = String.raw`(?:\d ?)?[½¼¾]|(?:\d )?(?:1/[248]|3/4)(?![\d/])`;
/** A space groups thousands only where it cannot part two numbers, as in "Stage 1 800 g". */
const NUMERAL = String.raw`^\d \d{3}(?= ?(?:g|ml)$)|\d{1,2}(?: 0\d\d|\u202f\d{3})(?!\d)|(?:(?<![^ (])\.)?\d+(?:[.,'’´]\d+)*`;
const TOKEN = new RegExp(
  `([nN]°|[mM][²2](?![\\d.,]\\d)(?!\\d)|(?:[lL]['’´](?=[${LETTER}]))?[${LETTER}]+)|(${FRACTION})|(${NUMERAL})|[^\\s.'’´]`,
  'g',
);
const FRACTIONS: Record<string, number> = {
  '½': 5000,
  '¼': 2500,
  '¾': 7500,
  '1/2': 5000,
  '1/4': 2500,
  '3/4': 7500,
  '1/8': 1250,
};
const NOT_ASCII = /[^ -~]/;

function fractionValue(text: string): number {
  const fraction = text.slice(text.includes('/') ? -3 : -1);
  return Number(text.slice(0, -fraction.length)) * ONE + (FRACTIONS[fraction] ?? Number.NaN);
}

function numeralValue(text: string): number {
  const parts = /^(\d{0,5})(?:[.,'’´](\d{1,4}))?$/.exec(text.replace(/\s/, ''));
  return parts ? Number(parts[1] + (parts[2] ?? '').padEnd(4, '0')) : Number.NaN;
}

/** Splits a name into words, numbers and signs. Full stops and apostrophes outside numbers are left out. */
export function tokensOf(name: string): Token[] {
  const tokens: Token[] = [];
  const add = (text: string, joined: boolean, capital: boolean, value?: number) =>
    tokens.push({ text, capital, joined, term: value === undefined ? TERMS.get(text) : undefined, value });
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(name); match; match = TOKEN.exec(name)) {
    const written = match[0];
    const before = name.charCodeAt(match.index - 1);
    const joined = before > 32 && before !== 0xa0 && before !== 0x202f && before !== 0x2009 && before !== 46;
    if (match[2]) add(written, joined, false, fractionValue(written));
    else if (match[3]) add(written, joined, false, numeralValue(written));
    else if (!match[1]) add(written, joined, false);
    else {
      const lower = written.toLowerCase();
      const word = lower === 'm2' ? 'm²' : NOT_ASCII.test(lower) ? foldCase(lower) : lower;
      const last = tokens.at(-1);
      const linked = joined && (last?.text === '-' || last?.text === '/');
      const first = linked ? tokens.at(-2) : last;
      const phrase = first?.term?.phrases?.get(word);
      if (first && phrase) {
        if (linked) tokens.pop();
        first.text += ` ${word}`;
        first.term = phrase;
      } else if (linked && last.text === '-' && last.joined && first?.value !== undefined) {
        // "6-pack", "12-oz"
        tokens.pop();
        add(word, true, lower !== written);
      } else if (last?.value !== undefined && endsInTimes(word)) {
        add(word.slice(0, -1), joined, lower !== written);
        add('x', true, false);
      } else add(word, joined, lower !== written);
    }
  }
  return withNumberFirst(withNumberWords(tokens));
}

/** The "mlx" of "330mlx6". */
function endsInTimes(word: string): boolean {
  if (!word.endsWith('x') || TERMS.has(word)) return false;
  const term = TERMS.get(word.slice(0, -1));
  return (
    term !== undefined && (term.measure !== undefined || term.roles.has('piece') || term.roles.has('pack'))
  );
}

/** Turns a final "gr 500" round. "Gr. 4" and "G 36" are sizes of clothes, and "lt 425" is a tin. */
function withNumberFirst(tokens: Token[]): Token[] {
  const [before, word, number] = [tokens.at(-3), tokens.at(-2), tokens.at(-1)];
  if (!word || number?.value === undefined || !is(word, 'leading') || before?.value !== undefined)
    return tokens;
  if (word.joined || (word.capital && word.text.startsWith('g'))) return tokens;
  const name = word.term?.measure?.name;
  const isLarge = number.value >= 20 * ONE;
  if (name === 'g' ? !isLarge : isLarge && (name === 'l' || name === 'kg')) return tokens;
  return [...tokens.slice(0, -2), { ...number, joined: false }, word];
}

function withNumberWords(tokens: Token[]): Token[] {
  tokens.forEach((token, at) => {
    const number = token.term?.number;
    if (number === undefined) return;
    const next = tokens[at + 1];
    const counts =
      number < ONE
        ? is(next, 'dozen') || next?.term?.measure
        : is(next, 'pack') || (is(tokens[at - 1], 'of') && is(tokens[at - 2], 'pack'));
    if (counts) token.value = number;
  });
  return tokens;
}
