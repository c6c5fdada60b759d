import { is, type Token } from './tokens.ts';
import { type Measure, ONE } from './units.ts';

/** `times` is a lone "x6", and `short` is "100s". The others are named after the roles of their words. */
export type CountKind = 'piece' | 'portion' | 'content' | 'container' | 'sheet' | 'pack' | 'times' | 'short';

/** A number with what it measures or counts, and the tokens from `start` to before `end` that say so. */
export interface Quantity {
  start: number;
  end: number;
  /** How many. With a measure, this is the multiplier of "6 x 25 cl". */
  count: number;
  kind?: CountKind | undefined;
  measure?: Measure | undefined;
  /** The measure's number in ten-thousandths, and where its word is. */
  value: number;
  wordAt: number;
}

const MAX_PACK = 500;
const MAX_COUNT = 100_000;
const MAX_WORDS_TO_NOUN = 4;
const NOUNS = ['container', 'content', 'portion', 'piece', 'sheet', 'pack'] as const;

const isNumber = (token: Token | undefined) => token?.value !== undefined;
const isWord = (token: Token | undefined) =>
  token !== undefined && !isNumber(token) && /^[a-z]/.test(token.text);
const nounOf = (token: Token | undefined) => NOUNS.find((role) => is(token, role));

/** The quantities of a name in their order, without those that are ranges, limits, grades or dimensions. */
export function quantitiesIn(tokens: readonly Token[]): Quantity[] {
  const quantities: Quantity[] = [];
  for (let at = 0; at < tokens.length; ) {
    if (!isNumber(tokens[at]) || isLabel(tokens, at)) {
      at++;
      continue;
    }
    let last = factorAt(tokens, at);
    const factors = [last];
    for (let next = nextFactor(tokens, last); next !== undefined; next = nextFactor(tokens, last)) {
      last = factorAt(tokens, next);
      factors.push(last);
    }
    const quantity = productOf(tokens, factors, at, last.end);
    if (quantity && !is(tokens[at - 1], 'limit')) quantities.push(quantity);
    at = last.end;
  }
  return quantities;
}

/** The number belongs to what is before it: "Q10", "size 4", "3 in 1", "£2". */
function isLabel(tokens: readonly Token[], at: number): boolean {
  const [before, token] = [tokens[at - 1], tokens[at]];
  if (!before || !token) return false;
  const measured = tokens[at + 1]?.term?.measure !== undefined;
  if (is(before, 'label')) return !measured || (token.joined && before.text.length === 1);
  if (is(before, 'in')) return token.value === ONE && !measured;
  if (!token.joined) return false;
  if (before.text === '-' && before.joined) {
    const word = tokens[at - 2];
    return (
      !measured && isWord(word) && word?.text !== 'p' && !is(word, 'pack') && (word?.text.length ?? 0) < 3
    );
  }
  if (before.text.endsWith('x') && is(tokens[at + 1], 'piece')) return false;
  if (is(before, 'currency')) return true;
  if (!isWord(before) || is(before, 'times') || is(before, 'pack') || before.text === 'p') return false;
  return !measured || before.text.length < 3;
}

function nextFactor(tokens: readonly Token[], { end, measure }: Quantity): number | undefined {
  const at = measure && (is(tokens[end], 'container') || is(tokens[end], 'oneContainer')) ? end + 1 : end;
  return is(tokens[at], 'times') && isNumber(tokens[at + 1]) ? at + 1 : undefined;
}

/** One number or sum, and its word. A range or a fraction of a piece has the count NaN. */
function factorAt(tokens: readonly Token[], start: number): Quantity {
  let end = start + 1;
  let value = numberAt(tokens, start);
  while (addsNext(tokens, end, value)) {
    value += numberAt(tokens, end + 1);
    end += 2;
  }
  if (isRange(tokens, end, value)) {
    value = Number.NaN;
    end += 2;
  }
  const word = tokens[end];
  const measure = word?.term?.measure;
  const factor: Quantity = { start, end, count: 1, kind: undefined, measure, value, wordAt: end };
  if (measure) {
    factor.end++;
    if (Number.isNaN(value)) factor.count = Number.NaN;
    return factor;
  }
  const pieces = is(word, 'dozen') ? value * 12 : value;
  factor.count = pieces > 0 && pieces % ONE === 0 && word?.text !== '%' ? pieces / ONE : Number.NaN;
  if (is(word, 'dozen')) factor.kind = 'content';
  else if (word?.joined && word.text === 's') factor.kind = factor.count <= MAX_PACK ? 'short' : undefined;
  else if (word?.joined && word.text === 'er')
    factor.kind = factor.count > 1 && factor.count <= 100 ? 'pack' : undefined;
  else if (is(word, 'free') && is(tokens[end - 2], 'plus')) factor.kind = 'piece';
  else if (!isOrdinal(factor.count, word) && !hasOwnCount(tokens, end)) factor.kind = nounOf(word);
  if (factor.kind) factor.end++;
  if (word?.text === 'er' && is(tokens[factor.end], 'pack')) factor.end++;
  return factor;
}

const isOrdinal = (count: number, word: Token | undefined) =>
  word?.text === 'st' && word.joined && count % 10 === 1;

/** The "pack" of "Reserva 1925 pack 6" goes with the number after it. */
function hasOwnCount(tokens: readonly Token[], at: number): boolean {
  if (!is(tokens[at], 'pack') || tokens[at]?.joined) return false;
  const next =
    is(tokens[at + 1], 'of') || (tokens[at + 1]?.text === '-' && tokens[at + 1]?.joined) ? at + 2 : at + 1;
  const word = tokens[next + 1];
  return (
    isNumber(tokens[next]) &&
    (!word || isNumber(word) || is(word, 'times') || is(word, 'piece') || is(word, 'container'))
  );
}

/** Nobody sells grams or pieces to three decimals, so "1.250 g" is over a kilogram, where "1.250 kg" is a decimal. */
function numberAt(tokens: readonly Token[], at: number): number {
  const { text = '', value = Number.NaN } = tokens[at] ?? {};
  if (!/^[1-9]\d?[.,'’]\d{3}$/.test(text)) return value;
  const name = tokens[at + 1]?.term?.measure?.name;
  return name === undefined || name === 'g' || name === 'ml' || name === 'mg' ? value * 1000 : value;
}

/** "400+100 ml" and "8+2" are sums. "50+ 200 ml" and "Junior 1 + 800 g" are not. */
function addsNext(tokens: readonly Token[], at: number, value: number): boolean {
  const [plus, next, word] = [tokens[at], tokens[at + 1], tokens[at + 2]];
  if (!is(plus, 'plus') || !isNumber(next) || word?.text === '%' || (plus?.joined && !next?.joined))
    return false;
  return !word?.term?.measure || numberAt(tokens, at + 1) <= value;
}

/** With spaces, the ends must be near each other, for "Stage 1 - 800 g" is no range. */
function isRange(tokens: readonly Token[], at: number, low: number): boolean {
  const [sign, next] = [tokens[at], tokens[at + 1]];
  if (!is(sign, 'to') || !isNumber(next)) return false;
  const high = numberAt(tokens, at + 1);
  return (sign?.joined === true && next?.joined === true) || (high > low && high <= low * 4);
}

function productOf(
  tokens: readonly Token[],
  factors: Quantity[],
  start: number,
  end: number,
): Quantity | undefined {
  const measured = factors.filter(({ measure }) => measure);
  if (measured.length > 1) return rollLength(measured, start, end);
  const [first] = factors;
  const main = measured[0] ?? factors.findLast(({ kind }) => kind) ?? first;
  if (!main || !first) return undefined;
  const count = factors.reduce((product, factor) => product * factor.count, 1);
  if (count > MAX_COUNT) return undefined;
  if (Number.isNaN(count)) {
    // The count of "9-14 kg x 44" stands without the range.
    const last = factors.at(-1);
    return first.measure && last && last.count > 1 ? { ...last, kind: last.kind ?? 'times' } : undefined;
  }
  const product = { ...main, start, end, count };
  if (main.measure) return product;
  // "8 x 150 sheets" may be priced by the roll or by the sheet.
  if (main.kind === 'sheet' && factors.length > 1) return undefined;
  if (followsPack(tokens, start) && (main.kind || (factors.length === 1 && count <= MAX_PACK))) {
    return { ...product, kind: main.kind && main.kind !== 'piece' ? main.kind : 'pack' };
  }
  if (main.kind) return product;
  if (factors.length > 1 || count > MAX_PACK) return undefined;
  if (is(tokens[end], 'times')) {
    return is(tokens[end + 1], 'feature')
      ? undefined
      : { ...product, kind: nounOf(tokens[end + 1]) ?? 'times' };
  }
  if (is(tokens[start - 1], 'times')) {
    const endsCode = tokens[start - 1]?.joined && isNumber(tokens[start - 2]);
    return endsCode ? undefined : { ...product, kind: 'times' };
  }
  return hasDistantNoun(tokens, end) && count > 1 ? { ...product, kind: 'content' } : undefined;
}

/** The length of "30 cm x 10 m". Other dimensions are no size. */
function rollLength(measured: Quantity[], start: number, end: number): Quantity | undefined {
  const lengths = measured.filter((side) => !isWidth(side));
  const [length] = lengths;
  const isRoll = measured.length === 2 && lengths.length === 1 && length?.measure?.unit === 'm';
  return isRoll && length.count === 1 ? { ...length, start, end } : undefined;
}

export const isWidth = ({ measure }: Quantity) =>
  measure?.name === 'cm' || measure?.name === 'mm' || measure?.name === 'inch';

/** "pack 6", "pack of 6", "p-6", "box of 6", "c/ 6" */
function followsPack(tokens: readonly Token[], at: number): boolean {
  const link = tokens[at - 1];
  if (link?.text === '/') return link.joined && tokens[at - 2]?.text === 'c' && !isWord(tokens[at + 1]);
  const hyphen = link?.text === '-' && link.joined;
  const word = hyphen || is(link, 'of') ? tokens[at - 2] : link;
  if (word?.text === 'p') return tokens[at]?.joined === true && (hyphen || !word.capital);
  if (is(word, 'box')) return is(link, 'of') && !isWord(tokens[at + 1]);
  return is(word, 'pack') || is(word, 'packBefore');
}

function hasDistantNoun(tokens: readonly Token[], from: number): boolean {
  for (let at = from; at <= from + MAX_WORDS_TO_NOUN; at++) {
    const word = tokens[at];
    if (!isWord(word) || word?.joined || is(word, 'feature')) return false;
    if (is(word, 'distant')) return true;
  }
  return false;
}
