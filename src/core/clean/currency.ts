import {
  COMMA_CURRENCIES,
  CURRENCIES,
  DOUBTFUL_SIGNS,
  OTHER_CODES,
  THREE_DECIMAL_CURRENCIES,
  UNCODED_SIGNS,
  UNDECIDED_SIGNS,
  WHOLE_CURRENCIES,
} from './currencies.ts';
import { simplified } from './text.ts';
import { wholeWords } from './words.ts';

/** A currency's code, symbol or name, at its place in a text. */
export interface Sign {
  start: number;
  end: number;
  /** Every currency that it can stand for. */
  codes: readonly string[];
  /** What it stands for with no other clue. */
  usual: string | null;
  doubtful: boolean;
}

const listOf = (text: string) => text.match(/\S+/g) ?? [];
const setOf = (text: string): ReadonlySet<string> => new Set(listOf(text));

export const wholeCurrencies = setOf(WHOLE_CURRENCIES);
export const threeDecimalCurrencies = setOf(THREE_DECIMAL_CURRENCIES);
export const commaCurrencies = setOf(COMMA_CURRENCIES);

const undecided = setOf(UNDECIDED_SIGNS.toLowerCase());
const doubtful = new Map(
  listOf(`${DOUBTFUL_SIGNS} ${OTHER_CODES}`).map((sign) => [sign.toLowerCase(), sign]),
);
const currencyOfDomain = new Map([['com.co', 'COP']]);
const codesOfSign = new Map(listOf(OTHER_CODES).map((code) => [code.toLowerCase(), [code]]));

for (const sign of listOf(UNCODED_SIGNS)) codesOfSign.set(sign.toLowerCase(), []);
for (const line of CURRENCIES.trim().split('\n')) {
  const [[code = ''] = [], domains = [], signs = []] = line.split('|').map(listOf);
  for (const domain of domains) currencyOfDomain.set(domain, code);
  for (const sign of new Set([code, ...signs].map((spelling) => spelling.toLowerCase()))) {
    codesOfSign.set(sign, [...(codesOfSign.get(sign) ?? []), code]);
  }
}

const SIGN = new RegExp(wholeWords([...codesOfSign.keys()]), 'giu');

/** The currency signs in {@link simplified} text. */
export function signsIn(text: string): Sign[] {
  const signs: Sign[] = [];
  for (let found = SIGN.exec(text); found; found = SIGN.exec(text)) {
    const sign = signSpelled(found[0], found.index);
    if (sign) signs.push(sign);
  }
  return signs;
}

export function signSpelled(spelling: string, start = 0): Sign | undefined {
  const name = spelling.toLowerCase();
  const codes = codesOfSign.get(name);
  if (!codes || (doubtful.get(name) ?? spelling) !== spelling) return undefined;
  const usual = undecided.has(name) ? null : (codes[0] ?? null);
  return { start, end: start + spelling.length, codes, usual, doubtful: doubtful.has(name) };
}

/** What the signs around one amount say together. A shared sign, such as `$`, yields to a clue that fits it. */
export function currencyOfSigns(signs: readonly Sign[], expected: string | null): string | null {
  const [first] = signs;
  if (!first) return expected;
  const stated = signs.find(({ codes }) => codes.length === 1 && first.codes.includes(codes[0] ?? ''));
  if (stated) return stated.usual;
  return expected !== null && first.codes.includes(expected) ? expected : first.usual;
}

/** The currency that a code, a symbol or some text near a price names. Undefined where it names none. */
export function currencyIn(text: string, expected: string | null = null): string | null | undefined {
  const plain = simplified(text);
  const code = plain.toUpperCase();
  if (codesOfSign.get(plain.toLowerCase())?.[0] === code) return code;
  const signs = signsIn(plain).filter((sign) => standsOut(sign, plain));
  return signs.length > 0 ? currencyOfSigns(signs, expected) : undefined;
}

/** Among other words, a short one such as the French "ils" is a currency only beside a number. */
function standsOut({ start, end, doubtful }: Sign, text: string): boolean {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (!doubtful && !/^[A-Z]?[a-z]{1,3}$/.test(text.slice(start, end))) return true;
  return /\d ?$/.test(before) || /^\.? ?\d/.test(after) || !/\p{L}/u.test(before + after);
}

/** Whether the whole cell is a currency's code or symbol. A lone letter is more likely a size or a flag. */
export function isCurrency(text: string): boolean {
  const plain = simplified(text).replace(/\.$/, '');
  return signSpelled(plain) !== undefined && !/^[a-z]$/i.test(plain);
}

/** The currency of the country whose domain a site is under. Domains sold worldwide, such as `.co`, give none. */
export function currencyOfHost(host: string): string | null {
  const labels = host.toLowerCase().split('.');
  if (labels.length < 2) return null;
  return (
    currencyOfDomain.get(labels.slice(-2).join('.')) ?? currencyOfDomain.get(labels.at(-1) ?? '') ?? null
  );
}
