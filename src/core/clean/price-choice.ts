import { type Figure, followedBy, isCount, sizeOf } from './figures.ts';
import { withoutInstalments } from './instalments.ts';
import { lowEnds } from './price-range.ts';
import {
  ASIDE,
  ASIDE_AFTER,
  CURRENT,
  ENQUIRY,
  FORMER,
  INCLUDED,
  PER_MEASURE,
  PER_PIECE,
  PRICE,
  PRICE_NOUN,
  THRESHOLD,
  WORTH,
} from './price-words.ts';

/** A figure's role, by the words around it, from the least likely to be the price to the most. */
const ROLES = ['aside', 'former', 'secondary', 'plain'] as const;

const LABELS = [
  ['aside', ASIDE],
  ['aside', PER_PIECE],
  ['former', FORMER],
  ['current', CURRENT],
] as const;
const LABEL_REACH = 4;

export interface Choice {
  figure: Figure;
  /** A lower price follows, with nothing to say which of the two is charged. */
  contested?: boolean;
  /** It is a saving, a delivery charge or an instalment, and the cell has nothing better. */
  aside?: boolean;
}

/** The figure that is the price: the current one among several, and the low end of a range. */
export function choosePrice(figures: readonly Figure[]): Choice | undefined {
  if (!figures.some(hasSign) && figures.some(({ before, after }) => ENQUIRY.test(`${before} ${after}`))) {
    const figure = figures.find(hasCents);
    return figure && { figure };
  }
  const [first, ...rivals] = likeliest(withoutInstalments(lowEnds(figures).filter(canBePrice), figures));
  if (!first) return undefined;
  const lower = rivals.filter(
    (rival) => rival.signs[0]?.usual === first.signs[0]?.usual && sizeOf(rival) < sizeOf(first),
  );
  const current = lower.find((rival) => labelOf(rival.before) === 'current' || restates(rival, first));
  return {
    figure: current ?? first,
    contested: lower.length > 0 && !current && labelOf(first.before) !== 'current',
    aside: !current && isAside(first, first === figures.at(-1)),
  };
}

/** "You save $5" and "$5 off", but not "Discount price $5" or "20% discount $5". */
function isAside({ before, after }: Figure, isLast: boolean): boolean {
  if ([PRICE_NOUN, CURRENT, INCLUDED].some((words) => words.test(`${before} ${after}`))) return false;
  if (labelOf(before) === 'aside' && ASIDE.test(before) && !/^ ?%/.test(before)) return true;
  return isLast && (followedBy(ASIDE_AFTER, after) || (/\+ ?$/.test(before) && followedBy(ASIDE, after)));
}

const hasSign = ({ signs }: Figure) => signs.length > 0;
const hasCents = ({ terms: [{ numeral }] }: Figure) => /[.,·]\d\d$/.test(numeral);

/** Shops that print cents in superscript repeat the price for screen readers, which comes out as `$1299$12.99`. */
function restates(figure: Figure, runTogether: Figure): boolean {
  const digitsOf = ({ terms: [{ numeral }] }: Figure) => numeral.replace(/\D/g, '');
  return hasCents(figure) && digitsOf(figure) === digitsOf(runTogether);
}

function canBePrice(figure: Figure): boolean {
  const {
    before,
    after,
    signs,
    terms: [{ numeral, power }],
  } = figure;
  if (Number.isNaN(sizeOf(figure)) || THRESHOLD.test(before)) return false;
  if (signs.some(({ doubtful }) => !doubtful)) return true;
  if (isCount(figure)) return false;
  if (hasSign(figure) || hasCents(figure) || power > 0) return true;
  if ([PRICE, PRICE_NOUN, CURRENT, FORMER].some((words) => words.test(`${before} ${after}`))) return true;
  // One word after the number may be a currency that is not listed, but "3 rooms" is no price.
  const [word = '', another] = after.replace(/\/.*/, '').match(/[\p{L}\p{M}]+/gu) ?? [];
  return !/[\p{L}#]/u.test(before) && !another && (word.length <= 3 || numeral.length >= 3);
}

/** The figures that look most like money, and of those the ones in the best role. */
function likeliest(figures: Figure[]): Figure[] {
  if (figures.length < 2) return figures;
  const ranks = figures.map((figure, index) => {
    const role = roleOf(figure, index === 0);
    const looks = figure.signs.some(({ doubtful }) => !doubtful)
      ? 2
      : Number(hasSign(figure) || hasCents(figure));
    return (role === 'aside' ? Math.min(looks, 1) : looks) * ROLES.length + ROLES.indexOf(role);
  });
  const best = Math.max(...ranks);
  return figures.filter((_, index) => ranks[index] === best);
}

function roleOf({ before, after, negative }: Figure, isFirst: boolean): (typeof ROLES)[number] {
  if (negative || followedBy(ASIDE_AFTER, after) || (!isFirst && /\+ ?$/.test(before))) return 'aside';
  const label = labelOf(before);
  if (label) return label === 'current' ? 'plain' : label;
  if (isWorth(before, after, isFirst)) return 'former';
  return PER_MEASURE.test(after.replace(/^[. *]+/, '')) || /\([^)]*$/.test(before) ? 'secondary' : 'plain';
}

/** `Value: $80` and `$80 value`. Between two amounts, the word belongs to the first unless a colon follows it. */
function isWorth(before: string, after: string, isFirst: boolean): boolean {
  if (followedBy(WORTH, after) && !/^ ?\S+ ?:/.test(after)) return true;
  const lastWords = before.trim().split(' ').slice(-2).join(' ');
  return WORTH.test(lastWords) && !PRICE_NOUN.test(lastWords) && (isFirst || lastWords.endsWith(':'));
}

/** The label nearest to the number counts, if it is within a few words and in the same clause. */
function labelOf(before: string) {
  const clause = before.slice(Math.max(before.lastIndexOf(';'), before.lastIndexOf('|')) + 1);
  const words = clause.trim().split(' ');
  for (let count = 1; count <= Math.min(words.length, LABEL_REACH); count++) {
    const tail = words.slice(-count).join(' ');
    const [label] = LABELS.find(([, words]) => words.test(tail)) ?? [];
    if (label) return label === 'aside' && INCLUDED.test(clause) ? undefined : label;
  }
  return undefined;
}
