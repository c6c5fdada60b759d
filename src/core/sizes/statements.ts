import { type CountKind, isWidth, type Quantity, quantitiesIn } from './quantities.ts';
import { is, type Token, type Topic } from './tokens.ts';
import { amountOf, type Measure, ONE } from './units.ts';

/** A weight, volume, length or area that a name gives for the goods. */
export interface Measured {
  start: number;
  end: number;
  measure: Measure;
  /** Of all `count` together. */
  amount: bigint;
  count: number;
}

export interface Counted {
  start: number;
  end: number;
  count: number;
  kind: CountKind;
}

export interface Statements {
  measured: Measured[];
  counted: Counted[];
}

const MAX_NUTRIENT_GRAMS = 60 * ONE;
const MIN_SHEETS = 10;
const MAX_ROLLS = 6;
const MAX_CENTILITRES = 300 * ONE;
const NETWORKS = new Set([20_000, 24_000, 30_000, 40_000, 50_000]);
const CARATS = new Set([9, 14, 18, 22, 24].map((carats) => carats * ONE));
const TELEVISIONS = new Set([4 * ONE, 8 * ONE]);
const TEN_THOUSAND = BigInt(ONE);
const ONE_GRAM = amountOf('0.001');

/** The quantities that are about the goods, with bonuses added. Nothing for a bundle or a bonus of unclear size. */
export function statementsIn(tokens: readonly Token[], topics: ReadonlySet<Topic>): Statements | undefined {
  const measured: Measured[] = [];
  const counted: Counted[] = [];
  for (const quantity of quantitiesIn(tokens)) {
    const { start, end, count, kind, measure, value } = quantity;
    const added = is(tokens[start - 1], 'plus');
    if (measure?.name === 'oz' && topics.has('drink')) return undefined;
    if (measure && followsUnknownCount(tokens, start)) return undefined;
    if (!measure) {
      if (!kind || !countsGoods(quantity, tokens, topics)) continue;
      const last = counted.at(-1);
      if (added && last?.end === start - 1) {
        // "10 strips + 2 wipes" are not twelve of anything.
        if (kind !== 'piece' && tokens[end - 1]?.text !== tokens[last.end - 1]?.text) return undefined;
        Object.assign(last, { end, count: last.count + count });
      } else if (added && !tokens[start - 1]?.joined) return undefined;
      else counted.push({ start, end, count, kind });
    } else if (measuresGoods(quantity, measure, tokens, topics)) {
      const amount = (measure.size / TEN_THOUSAND) * BigInt(value) * BigInt(count);
      const last = measured.at(-1);
      const isBonus = added && last?.end === start - 1 && last.measure.unit === measure.unit;
      const isOunces =
        last?.end === start &&
        last.measure.name === 'lb' &&
        measure.name === 'oz' &&
        value < 16 * ONE &&
        amount < last.amount;
      if (last && (isBonus || isOunces)) Object.assign(last, { end, amount: last.amount + amount });
      else measured.push({ start, end, measure, amount, count });
    } else if (count > 1 && isCapacityOrStrength(measure, topics)) {
      // Bin bags of "20 x 30 l" are still twenty.
      counted.push({ start, end, count, kind: 'times' });
    }
  }
  const [first] = measured;
  if (
    first &&
    tokens.some((token, at) => at >= first.end && isAddition(token, at, tokens, measured, counted))
  )
    return undefined;
  if (!first && counted.some(({ end }) => is(tokens[end], 'plus') && tokens[end + 1]?.value !== undefined))
    return undefined;
  // "1 g 20 tablets" is each tablet's strength.
  const isStrength =
    first && first.amount <= ONE_GRAM && first.measure.unit === 'kg' && !topics.has('saffron');
  return { measured: isStrength && counted.some(({ kind }) => kind === 'content') ? [] : measured, counted };
}

/** "12 barquettes de 90 g" has a multiplier and "4 quesos de 400 g" has none, and only the noun tells. */
function followsUnknownCount(tokens: readonly Token[], at: number): boolean {
  const noun = tokens[at - 2];
  if (!noun || noun.term || !is(tokens[at - 1], 'of')) return false;
  return noun.value === undefined && noun.text.endsWith('s') && (tokens[at - 3]?.value ?? 0) > ONE;
}

const isCapacityOrStrength = ({ name, unit }: Measure, topics: ReadonlySet<Topic>) =>
  name === 'mg' || (unit === 'l' ? isVessel(topics) : unit === 'kg' && topics.has('load'));

const isVessel = (topics: ReadonlySet<Topic>) =>
  (topics.has('vessel') || topics.has('cup') || topics.has('bags')) && !topics.has('liquid');

/** A plus after the first measure that no sum explains: "250 ml + 10%", "shampoo 250 ml + conditioner 250 ml". */
function isAddition(
  token: Token,
  at: number,
  tokens: readonly Token[],
  measured: Measured[],
  counted: Counted[],
): boolean {
  if (token.text !== '+' || [...measured, ...counted].some(({ start, end }) => start < at && at < end))
    return false;
  if (token.joined && tokens[at - 1]?.value !== undefined) return false;
  return measured.some(({ start, end }) => end === at || start > at);
}

function countsGoods(
  { start, end, count, kind }: Quantity,
  tokens: readonly Token[],
  topics: ReadonlySet<Topic>,
): boolean {
  if (topics.has('puzzle') || (tokens[end]?.text === '/' && tokens[end + 1]?.term?.measure)) return false;
  if (kind === 'sheet') return count >= MIN_SHEETS;
  if (!topics.has('device')) return true;
  return kind !== 'short' && kind !== 'times' && tokens[start + 1]?.text !== 'ct';
}

function measuresGoods(
  quantity: Quantity,
  measure: Measure,
  tokens: readonly Token[],
  topics: ReadonlySet<Topic>,
): boolean {
  const { start, end, value, wordAt, count } = quantity;
  const [before, word, after] = [tokens[start - 1], tokens[wordAt], tokens[wordAt + 1]];
  if (!word || value <= 0 || isRate(quantity, tokens)) return false;
  // "1L5" and "2.0L16V" go on, and so does the "L" of "2 L-Casei".
  if (after?.joined && after.value !== undefined && !tokens[wordAt + 2]?.term) return false;
  if (
    word.text.length === 1 &&
    !word.joined &&
    after?.text === '-' &&
    after.joined &&
    tokens[wordAt + 2]?.joined
  )
    return false;
  // In "p-620cl" the pack's count has run into the size.
  if (count === 1 && before?.text === '-' && tokens[start - 2]?.text === 'p') return false;
  const alone = start === 0 && end === tokens.length;
  switch (measure.unit) {
    case 'kg':
      return isWeight(quantity, measure, word, tokens, topics);
    case 'l':
      if (isVessel(topics)) return false;
      if (topics.has('graded') && word.text === 'l' && value > 2 * ONE) return false;
      if (measure.name === 'cl') return value <= MAX_CENTILITRES;
      if (measure.name === 'pint')
        return topics.has('pint') || (value > ONE && (alone || word.text === 'pints'));
      return true;
    case 'm':
      if (isWidth(quantity) || count > MAX_ROLLS) return false;
      if (word.text === 'm' && word.capital && word.joined && value === 3 * ONE && end - start === 2)
        return false;
      return alone || topics.has('roll');
    default:
      return !topics.has('device');
  }
}

function isWeight(
  { start, end, value, count }: Quantity,
  { name }: Measure,
  word: Token,
  tokens: readonly Token[],
  topics: ReadonlySet<Topic>,
): boolean {
  if (topics.has('device')) return false;
  if (name === 'mg') return topics.has('saffron');
  if (name === 'oz') return !topics.has('cup');
  if (name === 'g') {
    if (word.text === 'g' && word.capital && word.joined && count === 1 && NETWORKS.has(value)) return false;
    if (value > MAX_NUTRIENT_GRAMS || count > 1) return true;
    const isClaim = is(tokens[is(tokens[end], 'of') ? end + 1 : end], 'nutrient');
    return !isClaim && !(is(tokens[start - 1], 'nutrient') && value <= MAX_NUTRIENT_GRAMS / 2);
  }
  if (
    word.text === 'k' &&
    (value > 25 * ONE || CARATS.has(value) || (word.capital && word.joined && TELEVISIONS.has(value)))
  )
    return false;
  return !topics.has('load');
}

/** Part of a unit price or a density: "£1.20/100g", "1 kg = 3,98 €", "80 g/m²". */
function isRate({ start, end }: Quantity, tokens: readonly Token[]): boolean {
  const [before, after] = [tokens[start - 1], tokens[end]];
  if (after?.text === '/' && tokens[end + 1]?.term?.measure) return true;
  if (after?.text === '=' && !tokens[end + 2]?.term?.measure) return true;
  if (before?.text !== '/' && before?.text !== 'per') return false;
  return followsPrice(tokens, start - 1) || is(tokens[start - 2], 'nutrient');
}

export function followsPrice(tokens: readonly Token[], at: number): boolean {
  const before = tokens[at - 1];
  if (before?.value !== undefined) return is(tokens[at - 2], 'currency');
  return (is(before, 'currency') || before?.text === 'p') && tokens[at - 2]?.value !== undefined;
}
