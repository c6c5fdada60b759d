/** What the Shops screen and the report say of a pair of shops and of a basket. The winner leads, in bold. */
import { describeRest, describeVerdict, type PairVerdict, winnerOf } from '../core/comparison/wording.ts';
import type { Cell, Row } from '../core/sql/results.ts';
import { countOf, formatNumber, formatShare } from './format.ts';
import { formatAmong } from './rounded.ts';
import { joined, type Text } from './text.ts';

export function verdictText(verdict: PairVerdict): Text {
  const [winner = '', rest] = [winnerOf(verdict), describeRest(verdict)];
  const said: Text = [describeVerdict(verdict).slice(winner.length)];
  if (winner) said.unshift({ text: winner, style: 'strong' });
  return joined([said, rest !== '' && [{ text: rest, style: 'muted' }]]);
}

/** Of a basket with `all` lines. A share that is not the whole is never rounded up to it. */
export const coverageOf = (lines: Cell | undefined, share: Cell | undefined, all: number) =>
  `${formatNumber(Number(lines))} of ${countOf(all, 'line')}, ${formatShare(lines === all ? 1 : Math.min(0.99, Number(share)))} by quantity`;

/** One of a basket's costs, among the rows of `basketCosts`. */
export const costOf = (
  row: Row,
  column: 'cost' | 'common_cost',
  rows: readonly Row[],
  currency: string | null,
) =>
  formatAmong(
    row[column],
    rows.map((other) => other[column]),
    currency,
  );

export const NO_COSTS = 'No shop has any of it on sale.';

/** From the rows of `basketCosts` that are compared. Undefined if they have no line in common. */
export function basketVerdict(rows: readonly Row[], all: number, currency: string | null): Text | undefined {
  const [best] = rows;
  if (!best || best.common_cost === null) return undefined;
  const spell = (row: Row) => costOf(row, 'common_cost', rows, currency);
  const covers = `That covers ${coverageOf(best.common_lines, best.common_weight_share, all)}.`;
  if (rows.length === 1) return [`It costs ${spell(best)} at ${best.source}. ${covers}`];
  const tied = rows.filter((row) => row.common_cost === best.common_cost);
  const next = rows[tied.length];
  const against = next ? `, against ${spell(next)} at ${next.source}` : '';
  return [
    ...joined(
      tied.map(({ source }) => [{ text: String(source), style: 'strong' }]),
      ', ',
      ' and ',
    ),
    ` ${tied.length > 1 ? 'are' : 'is'} ${next ? 'cheapest' : 'level'} at ${spell(best)}${against}, like for like. ${covers}`,
  ];
}
