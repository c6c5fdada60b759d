import { type Figure, sizeOf } from './figures.ts';
import { INSTALMENT, INSTEAD, PER_PERIOD } from './price-words.ts';

const LEAST_PAYMENTS = 3;

/** The figures less an instalment whose total the cell also states. A rent has no total, and stays. */
export function withoutInstalments(figures: Figure[], all: readonly Figure[]): Figure[] {
  if (figures.length < 2) return figures;
  const totals = figures.filter((figure) => !isPeriodic(figure));
  return figures.filter(
    (figure) =>
      !(isPeriodic(figure) || INSTALMENT.test(`${figure.before} ${figure.after}`)) ||
      !totals.some((total) => isTotalOf(total, figure, all)),
  );
}

function isPeriodic({ after }: Figure): boolean {
  return PER_PERIOD.test(after.replace(/^[. *]+/, ''));
}

/** It is the instalment times a number in the cell, give or take interest, or is offered in its place. */
function isTotalOf(total: Figure, instalment: Figure, all: readonly Figure[]): boolean {
  const payments = sizeOf(total) / sizeOf(instalment);
  const counts = all.filter(({ signs, terms }) => signs.length === 0 && /^\d\d?$/.test(terms[0].numeral));
  if (counts.map(sizeOf).some((count) => count > 1 && payments > 0.7 * count && payments < 1.1 * count))
    return true;
  return payments >= LEAST_PAYMENTS && INSTEAD.test(`${total.before} ${total.after} ${instalment.before}`);
}
