import type { Figure } from './figures.ts';
import { amountOf } from './numeral.ts';
import {
  ASIDE,
  ASIDE_AFTER,
  CURRENT,
  ENQUIRY,
  FORMER,
  MEASURE,
  PER_MEASURE,
  PRICE,
  RANGE,
  THRESHOLD,
} from './price-words.ts';

/** How good a claim a figure has to be the cell's price, the best last. */
const STANDINGS = ['aside', 'former', 'secondary', 'plain', 'current'] as const;
type Standing = (typeof STANDINGS)[number];

export interface Choice {
  figure: Figure;
  /** A lower price follows with nothing to say which of the two is charged. */
  contested: boolean;
}

/** The figure that is the price: the current one among several, and the low end of a range. */
export function choosePrice(figures: readonly Figure[]): Choice | undefined {
  const ranked = lowEnds(figures)
    .filter(canBePrice)
    .map((figure, index) => ({ figure, rank: rankOf(figure, index) }))
    .sort((a, b) => b.rank - a.rank);
  const [best] = ranked;
  if (!best) return undefined;
  const contested = ranked.some(
    ({ figure, rank }) =>
      rank === best.rank &&
      figure.signs[0]?.codes === best.figure.signs[0]?.codes &&
      sizeOf(figure) < sizeOf(best.figure),
  );
  return { figure: best.figure, contested };
}

/** Good enough to compare two figures of one cell. */
function sizeOf({ terms: [{ numeral, power }] }: Figure): number {
  return Number(amountOf(numeral, /\.\d{3}$/.test(numeral) ? ',' : '.')) * 10 ** power;
}

function lowEnds(figures: readonly Figure[]): Figure[] {
  const kept: Figure[] = [];
  for (const figure of figures) {
    const from = kept.at(-1);
    if (!from || !isRange(from, figure)) kept.push(figure);
    else kept.splice(-1, 1, ...lowEndOf(from, figure));
  }
  return kept;
}

function isRange(from: Figure, to: Figure): boolean {
  if (!RANGE.test(from.after.replace(/^[.,]-?/, '').trim())) return false;
  // In "50 - $2.00" the first is a quantity, and in "$20 -15%" the second is a discount.
  if (from.signs.length === 0) return !to.prefixed && (to.signs.length === 0 || sizeOf(from) <= sizeOf(to));
  if (/^ -$/.test(from.after)) return sizeOf(from) <= sizeOf(to) && !isPercentage(to);
  return to.signs.length > 0 ? !ASIDE_AFTER.test(to.after) : sizeOf(from) <= sizeOf(to) && !isCount(to);
}

/** The ends share what only one of them states, as in `10-15k €`. Bare numbers that fall are no price at all. */
function lowEndOf(from: Figure, to: Figure): Figure[] {
  const [{ numeral, power }] = from.terms;
  const scaled: Figure = { ...from, terms: [{ numeral, power: to.terms[0].power }] };
  const start = power === 0 && sizeOf(scaled) <= sizeOf(to) ? scaled : from;
  const signs = [...from.signs, ...to.signs];
  const falls = sizeOf(start) > sizeOf(to);
  if (falls && signs.length === 0) return [];
  return [{ ...start, terms: falls ? to.terms : start.terms, signs, after: to.after }];
}

const startsWith = (words: RegExp, text: string) => text.replace(/^[ -]/, '').search(words) === 0;
const isPercentage = ({ before, after }: Figure) => /^ ?[%٪]/.test(after) || /(?:^|[ (-])%$/.test(before);
const isCount = (figure: Figure) => isPercentage(figure) || startsWith(MEASURE, figure.after);
const hasFraction = ({ terms: [{ numeral }] }: Figure) => /[.,·]\d\d$/.test(numeral);

function canBePrice(figure: Figure): boolean {
  const { before, after, signs, terms } = figure;
  if (Number.isNaN(sizeOf(figure)) || THRESHOLD.test(before)) return false;
  if (signs.length > 0) return !(signs.every(({ doubtful }) => doubtful) && isCount(figure));
  if (
    isCount(figure) ||
    ENQUIRY.test(`${before} ${after}`) ||
    (/(?:[a-z]-?|#|\/)$/.test(before) && !PRICE.test(before))
  )
    return false;
  if (hasFraction(figure) || terms[0].power > 0) return true;
  const around = `${before} ${after}`;
  if ([PRICE, CURRENT, FORMER].some((words) => words.test(around))) return true;
  // A short word after the number may be a currency that is not listed.
  return !/\p{L}/u.test(before) && /^(?: ?\/.*|[^\p{L}]*\p{L}{0,3}[^\p{L}]*)$/u.test(after);
}

function rankOf(figure: Figure, index: number): number {
  const standing = standingOf(figure, index);
  const signed = figure.signs.some(({ doubtful }) => !doubtful);
  const looksLikeMoney = signed ? 2 : Number(figure.signs.length > 0 || hasFraction(figure));
  const tier = standing === 'aside' ? 0 : looksLikeMoney;
  return (
    (standing === 'aside' && looksLikeMoney > 0 ? 0.9 : tier) * STANDINGS.length + STANDINGS.indexOf(standing)
  );
}

function standingOf({ before, after }: Figure, index: number): Standing {
  const label =
    before.split(/[;|)]/).findLast((part) => /\p{L}/u.test(part) && !before.includes(`${part};`)) ?? '';
  const labelled = labelOf(label);
  if (labelled === 'aside' || startsWith(ASIDE_AFTER, after)) return 'aside';
  if (index > 0 && /(?:\+ ?| -)$/.test(before)) return 'aside';
  if (labelled) return labelled;
  return PER_MEASURE.test(after.replace(/^[. *]+/, '')) || /\([^)]*$/.test(before) ? 'secondary' : 'plain';
}

const LABELS = [
  ['aside', ASIDE],
  ['former', FORMER],
  ['current', CURRENT],
] as const;

/** The label nearest to the number counts, if it is within a few words. */
function labelOf(before: string): Standing | undefined {
  const words = before.trim().split(' ');
  for (let count = 1; count <= Math.min(words.length, 4); count++) {
    const tail = words.slice(-count).join(' ');
    const [standing] = LABELS.find(([, label]) => label.test(tail)) ?? [];
    if (standing === 'aside' && /free|gratis|gratuit|kostenlos|incl|inkl/.test(before)) return undefined;
    if (standing) return standing;
  }
  return undefined;
}
