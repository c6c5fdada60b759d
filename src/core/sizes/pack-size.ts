import { type Counted, followsPrice, type Measured, statementsIn } from './statements.ts';
import { is, type Token, type Topic, tokensOf } from './tokens.ts';
import { amountOf, decimalOf, type Measure, ONE, type Unit } from './units.ts';
import { CONTAINER_VOLUMES } from './vocabulary.ts';

export type { Unit };

interface Size {
  amount: bigint;
  unit: Unit;
  imperial?: boolean;
}

/** Longer texts are descriptions, whose numbers are about many things. */
const MAX_LENGTH = 300;
const APPLIANCE_WATTS = 100 * ONE;
const WHOLE = amountOf('1');
/** A gram or a millilitre. */
const THOUSANDTH = amountOf('0.001');
const USUAL_VOLUMES = new Set(CONTAINER_VOLUMES.split(/\s+/).map(amountOf));

/**
 * The size of the whole pack that a product's name or a size cell states, as an exact decimal above zero.
 * Nothing where it states none, or could be read in two ways.
 */
export function packSizeOf(text: string): { amount: string; unit: Unit } | undefined {
  const size = statedSizeOf(text);
  return size && { amount: size.amount, unit: size.unit };
}

/** The same, and whether it was converted from an imperial measure. */
export function statedSizeOf(text: string): { amount: string; unit: Unit; imperial: boolean } | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const size = sizeIn(tokensOf(text));
  return size && { amount: decimalOf(size.amount), unit: size.unit, imperial: size.imperial ?? false };
}

const measuredIn = ({ unit, imperial }: Measure, amount: bigint): Size => ({ amount, unit, imperial });

function sizeIn(tokens: readonly Token[]): Size | undefined {
  const topics = new Set<Topic>();
  for (const { term } of tokens) if (term) for (const topic of term.topics) topics.add(topic);
  if (tokens.some((token, at) => token.text === 'w' && (tokens[at - 1]?.value ?? 0) >= APPLIANCE_WATTS))
    topics.add('vessel');
  const statements = statementsIn(tokens, topics);
  if (!statements) return undefined;
  const { measured, counted } = statements;
  const soldBy = topics.has('device') ? undefined : unitSoldBy(tokens);
  if (soldBy && soldBy.unit !== 'piece') {
    // With "per kg" beside a weight, the price may be that of either.
    return measured.every(({ amount }) => amount === soldBy.amount) ? soldBy : undefined;
  }
  const bulk = measured.filter(({ measure }) => measure.unit === 'kg' || measure.unit === 'l');
  if (bulk.length > 0) {
    const main = agreed(bulk, tokens);
    return main && withCounts(main, counted, tokens, topics);
  }
  const count = pieceCount(counted, tokens, topics);
  if (measured.length > 0 && counted.every(({ count, kind }) => count === 1 || kind === 'sheet')) {
    const areas = measured.filter(({ measure }) => measure.unit === 'm2');
    const main = agreed(areas.length > 0 ? areas : measured, tokens);
    return main && measuredIn(main.measure, main.amount);
  }
  if (counted.length === 0) return soldBy;
  return count ? { amount: BigInt(count) * WHOLE, unit: 'piece' } : undefined;
}

/** A unit with no number: "per kg", "each", "Bananas kg", "dozen". */
function unitSoldBy(tokens: readonly Token[]): Size | undefined {
  const last = tokens.length - (tokens.at(-1)?.text === ')' ? 2 : 1);
  for (let at = last; at >= 0; at--) {
    const [before, token] = [tokens[at - 1], tokens[at]];
    if (!token?.term || before?.value !== undefined) continue;
    if (is(token, 'dozen')) return { amount: 12n * WHOLE, unit: 'piece' };
    const { measure } = token.term;
    const per = is(before, 'per') || before?.text === '/';
    // "40 pieces/kg" and "5 ml per litre" are ratios.
    const isRatio =
      tokens[at - 3]?.value !== undefined &&
      (before?.text === '/' || tokens[at - 2]?.term?.measure?.unit === 'l');
    if (per && (isRatio || followsPrice(tokens, at - 1))) continue;
    if (at === last && is(token, 'one')) return { amount: WHOLE, unit: 'piece' };
    if (!measure || !['kg', 'lb', 'l', 'm', 'm2'].includes(measure.name)) continue;
    // A lone "L" or "M" is a clothing size.
    const named = token.text.length > 1 ? per || last === 0 : before?.text === 'per';
    if (named || (at === last && token.text === 'kg')) return measuredIn(measure, measure.size);
  }
  return undefined;
}

const near = (a: bigint, b: bigint) => (a > b ? a - b : b - a) * 25n <= a;

/** The one size that several measures state: "4 x 125 g (500 g)", "16 oz (454 g)", "400 g (240 g drained)". */
function agreed(measured: Measured[], tokens: readonly Token[]): Measured | undefined {
  const [first, second] = measured;
  if (!first || !second) return first;
  if (measured.some(({ measure }) => measure.unit !== first.measure.unit)) return undefined;
  const multiple = measured.find(({ count }) => count > 1);
  const main = multiple ?? measured.find(({ measure }) => !measure.imperial) ?? first;
  const agrees = ({ amount, measure, count }: Measured) =>
    measure.imperial || main.measure.imperial || multiple
      ? near(main.amount, amount) || (count === 1 && near(main.amount, amount * BigInt(main.count)))
      : amount === main.amount;
  if (measured.every(agrees)) return main;
  const isDrained = measured.length === 2 && !multiple && tokens.some((token) => is(token, 'drained'));
  if (!isDrained) return undefined;
  return first.amount < second.amount ? first : second;
}

function withCounts(
  main: Measured,
  counted: Counted[],
  tokens: readonly Token[],
  topics: ReadonlySet<Topic>,
): Size | undefined {
  const size = (times: number) => measuredIn(main.measure, main.amount * BigInt(times));
  const others = counted.filter(({ count, kind }) => count > 1 && count !== main.count && kind !== 'sheet');
  const linked = others.find((counted) => isLinked(counted, main, tokens));
  const packs = others.filter((counted) => counted.kind !== 'content' || counted === linked);
  const [pack] = packs;
  if (!pack) return size(1);
  if (main.count > 1 || packs.some(({ count }) => count !== pack.count)) return undefined;
  if (linked) return size(pack.count);
  const meaning =
    main.measure.unit === 'l' ? volumeMeaning(main, pack, topics) : weightMeaning(main, pack, tokens, topics);
  return meaning && size(meaning === 'each' ? pack.count : 1);
}

/** The words say that the measure is of one: "6 cans of 33 cl", "6 pack, 25 g each", "4 pack 400g tins". */
function isLinked(counted: Counted, main: Measured, tokens: readonly Token[]): boolean {
  if (counted.end === main.start - 1 && is(tokens[counted.end], 'of')) return true;
  if (counted.kind === 'content') return false;
  // American listings write "15 oz (Pack of 12)".
  const isCase = counted.kind === 'pack' && counted.start > main.start && is(tokens[counted.start - 1], 'of');
  if (isCase && main.measure.imperial) return true;
  const after = tokens[main.end];
  return is(after, 'container') || (is(after, 'each') && counted.end <= main.start);
}

type Meaning = 'each' | 'total' | undefined;

function volumeMeaning(
  { amount, measure }: Measured,
  { count, kind }: Counted,
  topics: ReadonlySet<Topic>,
): Meaning {
  const millilitres = amount / THOUSANDTH;
  const share = millilitres / BigInt(count);
  if (kind === 'container') return millilitres <= 1000n || USUAL_VOLUMES.has(amount) ? 'each' : undefined;
  if (topics.has('ice')) return share >= 40n && share <= 200n ? 'total' : undefined;
  if (measure.name === 'floz') return millilitres <= 1000n ? 'each' : undefined;
  return USUAL_VOLUMES.has(amount) || (millilitres >= 150n && share <= 50n) ? 'each' : undefined;
}

function weightMeaning(
  { amount, start, measure }: Measured,
  pack: Counted,
  tokens: readonly Token[],
  topics: ReadonlySet<Topic>,
): Meaning {
  const grams = amount / THOUSANDTH;
  if (pack.kind === 'container') return grams <= 100n ? 'each' : undefined;
  if (topics.has('weighedApart') && grams <= 200n) return undefined;
  const countFirst = pack.start < start;
  if (topics.has('brewed') && pack.count >= 8) return 'total';
  // "12 bars 60 g" would be bars of 5 g.
  if ((pack.kind === 'portion' || measure.imperial) && grams < 10n * BigInt(pack.count)) return undefined;
  const isPieces = pack.kind !== 'pack' && pack.kind !== 'times';
  if (isPieces && (countFirst || tokens[pack.start - 1]?.text === '(')) return 'total';
  if (!countFirst && pack.count === 2) return undefined;
  return topics.has('weighedTogether') && grams >= 100n ? 'total' : undefined;
}

function pieceCount(
  counted: Counted[],
  tokens: readonly Token[],
  topics: ReadonlySet<Topic>,
): number | undefined {
  const certain = counted.filter(({ kind }) => kind !== 'sheet' && kind !== 'times');
  const likely = certain.length > 0 ? certain : counted.filter((count) => !isModel(count, tokens, topics));
  const [first, second] = likely;
  if (!first) return undefined;
  const isNested = second?.start === first.end + 1 && is(tokens[first.end], 'of') && likely.length === 2;
  if (isNested) return first.count * second.count;
  return likely.every(({ count }) => count === first.count) ? first.count : undefined;
}

/** "Laser X3" and "2x stronger" count nothing, where "Eggs X12" and "sponges x3" do. */
function isModel(
  { kind, start, end }: Counted,
  tokens: readonly Token[],
  topics: ReadonlySet<Topic>,
): boolean {
  if (kind !== 'times' || end - start > 1) return false;
  const times = tokens[start - 1];
  if (!is(times, 'times')) return start > 0;
  if (times?.joined && tokens[start - 2]?.value === undefined && !tokens[start - 2]?.term?.measure)
    return true;
  if (tokens[end]?.joined && tokens[end]?.text !== ')' && tokens[end]?.text !== ',') return true;
  return (
    times?.capital === true &&
    start > 1 &&
    !topics.has('weighedTogether') &&
    !topics.has('ice') &&
    !tokens.some((token) => is(token, 'content'))
  );
}
