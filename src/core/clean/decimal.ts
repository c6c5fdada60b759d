import { commaCurrencies, currencyOfSigns, threeDecimalCurrencies, wholeCurrencies } from './currency.ts';
import { figuresIn } from './figures.ts';
import { ambiguousMarkOf, type DecimalMark, otherMark, provenMarkOf } from './numeral.ts';
import { choosePrice } from './price-choice.ts';
import { priceText } from './price-text.ts';

/** If more than this share of a column's unambiguous values disagree, the column mixes two conventions. */
const MAX_DISSENT = 0.1;
/** How far above the plain integers the grouped ones may start, and still continue them. */
const MAX_STEP = 20;

/** An ambiguous value, such as `1.217`. */
interface Doubt {
  text: string;
  mark: DecimalMark;
  /** Its value if the mark groups thousands. */
  grouped: number;
  currency: string;
  /** It has a currency sign, so it was written for people and not by a program. */
  printed: boolean;
}

interface Evidence {
  proofs: Record<DecimalMark, number>;
  doubts: Doubt[];
  integers: number[];
}

/** The decimal mark of a column of prices or numbers, or else a value whose meaning only the user can know. */
export function inferDecimal(
  texts: Iterable<string>,
  { type, currency }: { type?: string; currency?: string } = {},
): { decimal?: DecimalMark; ambiguous?: string } {
  const { proofs, doubts, integers } = evidenceIn(texts, currency ?? null);
  const [doubt] = doubts;
  const proven = proofs[','] > proofs['.'] ? ',' : '.';
  if (proofs[proven] > 0) {
    if (proofs[otherMark(proven)] <= MAX_DISSENT * proofs[proven]) return { decimal: proven };
    return doubt ? { ambiguous: doubt.text } : {};
  }
  if (!doubt) return {};
  const decimal =
    doubts.every(({ mark }) => mark === doubt.mark) && settle(doubt.mark, doubts, integers, type === 'money');
  return decimal ? { decimal } : { ambiguous: doubt.text };
}

function evidenceIn(texts: Iterable<string>, expected: string | null): Evidence {
  const evidence: Evidence = { proofs: { ',': 0, '.': 0 }, doubts: [], integers: [] };
  for (const text of new Set(texts)) {
    const figures = figuresIn(priceText(text));
    const figure = choosePrice(figures)?.figure ?? figures[0];
    if (!figure) continue;
    const { terms, signs } = figure;
    const [{ numeral, power }] = terms;
    const proof = provenMarkOf(numeral);
    const mark = ambiguousMarkOf(numeral);
    if (power > 0 && !mark && !proof) continue;
    if (proof) evidence.proofs[proof]++;
    else if (mark) {
      const currency = currencyOfSigns(signs, expected) ?? '';
      const grouped = Number(numeral.replace(mark, ''));
      evidence.doubts.push({ text, mark, grouped, currency, printed: signs.length > 0 });
    } else if (/^\d+$/.test(numeral)) evidence.integers.push(Number(numeral));
  }
  return evidence;
}

/** The decimal mark of a column in which `mark` only ever comes before three digits. */
function settle(
  mark: DecimalMark,
  doubts: readonly Doubt[],
  integers: readonly number[],
  isMoney: boolean,
): DecimalMark | undefined {
  const all = (test: (doubt: Doubt) => boolean) => doubts.every(test);
  const thousands = otherMark(mark);
  if (all(({ currency }) => wholeCurrencies.has(currency))) return thousands;
  if (all(({ currency }) => threeDecimalCurrencies.has(currency))) {
    return all(({ currency }) => currency === 'TND') ? mark : '.';
  }
  if (continuesIntegers(doubts, integers)) return thousands;
  // Fuel is the one thing that shops price to three decimals, and it costs less than ten.
  const couldBeFuel = all(({ grouped }) => grouped < 10_000);
  const commaLand = all(({ currency }) => commaCurrencies.has(currency));
  const mayBeCommaLand =
    commaLand || (isMoney && all(({ currency, printed }) => currency === '' && !printed));
  if (mark === ',') return mayBeCommaLand && couldBeFuel ? undefined : thousands;
  if (!all(({ printed }) => printed)) return undefined;
  return !couldBeFuel || (commaLand && all(({ currency }) => currency !== 'EUR')) ? thousands : undefined;
}

/** `337`, `899`, `1.217`: the separator appears just where thousands begin. */
function continuesIntegers(doubts: readonly Doubt[], integers: readonly number[]): boolean {
  const highest = integers.reduce((a, b) => Math.max(a, b), 0);
  const lowest = doubts.reduce((low, { grouped }) => Math.min(low, grouped), Number.POSITIVE_INFINITY);
  return highest >= 100 && highest < 1000 && lowest <= highest * MAX_STEP;
}
