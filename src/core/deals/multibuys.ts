import { unitsOf } from './amounts.ts';
import type { Amount, Fraction, Terms } from './offer.ts';

/** What a rule's pattern captured. `n` and `m` are counts. */
type Parts = Partial<Record<'n' | 'm' | 'money' | 'share' | 'each' | 'buy' | 'words', string>>;

interface Found {
  n: number;
  m: number;
  amount: Amount;
  share: Fraction;
  parts: Parts;
}

const ALL: Fraction = { numerator: 1n, denominator: 1n };

const PLACEHOLDERS: Record<string, string> = {
  n: String.raw`(?<n>[1-9]\d?)`,
  m: String.raw`(?<m>[1-9]\d?)`,
  money: String.raw`(?<money>\$\d+|\d{1,9}(?! \p{Ll}))`,
  signed: String.raw`(?<money>\$\d+)`,
  share: String.raw`(?<share>\d{1,3}(?:\.\d\d?)?%|1/[2-5])`,
  buy: '(?:(?:ANY )?BUY (?:ANY )?|ANY )',
  // What is bought, as in "any 2 large pizzas for".
  goods: String.raw`(?: MORE)?(?: (?:\p{Ll}+|,|~|PIECE)){0,6}`,
  get: '(?: AND| \\+)?(?: GET| BUY)?',
  // A word straight after "free" names a gift.
  free: String.raw`FREE(?! [\p{Ll}~])`,
};

/** A pattern over whole tokens of a skeleton. */
export const pattern = (source: string) =>
  new RegExp(
    `(?<=^| )(?:${source.replace(/\{([a-z]+)\}/g, (_, name) => PLACEHOLDERS[name] ?? '')})(?= |$)`,
    'gu',
  );

export function fractionOf(share: string): Fraction {
  if (share.startsWith('1/')) return { numerator: 1n, denominator: BigInt(share.slice(2)) };
  return { numerator: unitsOf(share.slice(0, -1)), denominator: unitsOf('100') };
}

export const amountOf = (token: string, amounts: readonly Amount[]): Amount =>
  (token.startsWith('$') && amounts[Number(token.slice(1))]) || { units: unitsOf(token), currencies: null };

const shareOff = (quantity: number, pieces: number, off = ALL): Terms | undefined =>
  pieces > 0 && pieces < quantity ? { kind: 'share', quantity, pieces, off } : undefined;

const payFor = (quantity: number, paid: number) => shareOff(quantity, quantity - paid);

function bundle({ n, amount, parts }: Found, mayBeForOne = false): Terms {
  const units = parts.each ? amount.units * BigInt(n) : amount.units;
  return { kind: 'price', quantity: n, pieces: n, amount: { ...amount, units }, mayBeForOne };
}

/** With no sign, "3 for 2" counts pieces and "3 for 10" is money. "10 for 5" could be either. */
function countOrMoney(found: Found): Terms | undefined {
  const { n, m } = { n: found.n, m: Number(found.parts.money) };
  if (m >= n) return bundle(found, true);
  if (found.parts.words && !found.parts.buy) return undefined;
  return m === n - 1 || (n <= 6 && 2 * m >= n) ? payFor(n, m) : undefined;
}

/** The start of "buy 2, get the 3rd…", which may be left out. */
const NTH =
  '(?:{buy}{m}{goods}{get} |[1-9] (?:PIECE )?BOUGHT(?: AND| \\+)? |GET )?(?<n>[2-9])TH(?: PIECE| 1)?';
const SOME_MORE = '(?:{buy}|(?=\\d+ (?:PIECE )?(?:BOUGHT|BUY))){n}{goods}(?: BOUGHT)?{get} {m}(?: PIECE)?';
const REDUCED = '(?: FOR| WITH)?(?: OFF| SAVE)?(?: MINUS)? {share}(?: OFF)?';

const lastFor = (quantity: number, pieces: number, amount: Amount): Terms => ({
  kind: 'price',
  quantity,
  pieces,
  amount,
});

/** The deals that need several pieces. Earlier rules take their words first. */
const RULES: [string, (found: Found) => Terms | undefined][] = [
  ['{buy}?{n}{goods}(?: BOUGHT)?(?: AND)?(?: NOW)? PAY(?: NOW)? {m}(?: PIECE)?', ({ n, m }) => payFor(n, m)],
  ['{n}(?: PIECE)? (?:BOUGHT|BUY) {m} (?:PAID|PAY)', ({ n, m }) => payFor(n, m)],
  ['BUY {m} BUY {n}$', ({ n, m }) => payFor(n, m)],
  ['PAY {m}(?: PIECE)?(?: AND)? (?:BUY|GET) {n}', ({ n, m }) => payFor(n, m)],
  ['(?:{buy}|(?=\\d+ BOUGHT)){n}{goods}(?: BOUGHT)? INCLUDING {m} {free}', ({ n, m }) => shareOff(n, m)],
  [`${SOME_MORE} {free}`, ({ n, m }) => shareOff(n + m, m)],
  [`${SOME_MORE}${REDUCED}`, ({ n, m, share }) => shareOff(n + m, m, share)],
  ['{buy}{n}{goods}(?: AND)? GET {m} FOR {signed}', ({ n, m, amount }) => lastFor(n + m, m, amount)],
  [`${NTH} {free}`, ({ n }) => shareOff(n, 1)],
  [`${NTH}${REDUCED}`, ({ n, share }) => shareOff(n, 1, share)],
  [`${NTH}(?: FOR| EACH)?(?: NOW)? {signed}(?! OFF)`, ({ n, amount }) => lastFor(n, 1, amount)],
  [
    `${NTH}(?: (?:SAVE|MINUS)|(?= \\S+ OFF)) {signed}(?: OFF)?`,
    ({ n, amount }) => ({ kind: 'saving', quantity: n, pieces: 1, amount }),
  ],
  [
    '(?:(?:SAVE|MINUS|OFF|GET) )?{share}(?: OFF)? (?<n>[2-9])TH(?: PIECE)?',
    ({ n, share }) => shareOff(n, 1, share),
  ],
  [`BOGO${REDUCED}`, ({ share }) => shareOff(2, 1, share)],
  ['BOGO', () => shareOff(2, 1)],
  // More, as in "32+4 free", describes a bonus pack.
  [
    '{buy}?{n} \\+ {m}(?:(?: PIECE)? {free}|(?=$| ,))',
    ({ n, m }) => (n + m <= 12 ? shareOff(n + m, m) : undefined),
  ],
  [
    '(?:FROM |{buy}?(?=\\d+ (?:PIECE )?MORE)){n}{goods}(?: MORE)?(?: AND)? (?:FOR|PAY)(?: NOW)? {signed}(?: EACH)?',
    (found) => bundle({ ...found, parts: { each: 'EACH' } }),
  ],
  [
    '(?<buy>{buy})?{n}(?<words>{goods})(?: BOUGHT)?(?: NOW)? FOR(?: NOW)? {signed}(?<each> EACH)?',
    (found) => bundle(found, !found.parts.buy && Boolean(found.parts.words)),
  ],
  [
    '{buy}?{n}{goods}(?: BOUGHT)?(?: AND)? PAY(?: NOW)? {signed}(?<each> EACH)?',
    (found) => bundle(found, true),
  ],
  ['^{n} PIECE {signed}$', (found) => bundle(found, true)],
  ['{buy}{n} X ~{goods} FOR {signed}(?<each> EACH)?', (found) => bundle(found)],
  ['{buy}?{n}(?: PIECE)? / {signed}', (found) => bundle(found)],
  ['{buy}?{n}(?: PIECE)? [X@] {signed}(?<each> EACH)?', (found) => bundle(found, true)],
  ['{signed} FOR (?:ANY )?{n}(?: PIECE)?', (found) => bundle(found)],
  ['(?<buy>{buy})?{n}(?: PIECE)?(?<words>{goods}) FOR (?<money>\\d{1,9})', countOrMoney],
  ['{buy}?{n} X {m}', ({ n, m }) => (n <= 6 && 2 * m >= n ? payFor(n, m) : undefined)],
  ['{buy}{n}{goods}{get} CHEAPEST(?: PIECE| 1)? {free}', ({ n }) => shareOff(n, 1)],
  [`{buy}{n}{goods}{get} CHEAPEST(?: PIECE| 1)?${REDUCED}`, ({ n, share }) => shareOff(n, 1, share)],
];
const PATTERNS = RULES.map(([source, termsOf]) => [pattern(source), termsOf] as const);

/** "A burger and 2 sides for £10" and "save £1 on 2 for £5" are not deals for two of one item. */
const JOINED = /(?:[\p{Ll}~] (?:AND|\+|WITH)|SAVE|WAS|UPTO|MINUS) $/u;

/** The multibuys in a skeleton, and what is left of it with `_` in their places. */
export function takeMultibuys(skeleton: string, amounts: readonly Amount[]) {
  const multibuys: Terms[] = [];
  let rest = skeleton;
  for (const [rule, termsOf] of PATTERNS) {
    for (const match of [...rest.matchAll(rule)].reverse()) {
      const parts: Parts = match.groups ?? {};
      const before = rest.slice(0, match.index);
      const terms = termsOf({
        n: Number(parts.n),
        m: Number(parts.m),
        amount: amountOf(parts.money ?? '0', amounts),
        share: parts.share ? fractionOf(parts.share) : ALL,
        parts,
      });
      if (!terms || JOINED.test(before)) continue;
      multibuys.push(terms);
      rest = `${before}_${rest.slice(match.index + match[0].length)}`;
    }
  }
  return { multibuys, rest };
}
