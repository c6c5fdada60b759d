/** The report as sheets: one of its words and figures, and one for each full list. */
import type { Cell, Sheet } from '../../core/sql/results.ts';
import type { Block } from '../cards/card.ts';
import { displayable, plainTextOf } from '../text.ts';
import type { Report } from './report.ts';

export function sheetsOf({ title, scope, notices, sections }: Report): Sheet[] {
  const told = sections.flatMap(({ title, caption, blocks }) => {
    const rows = blocks.flatMap(rowsFor);
    return rows.length > 0 ? [[], [displayable(caption ? `${title} (${caption})` : title)], ...rows] : [];
  });
  const summary: Sheet = {
    name: 'Summary',
    columns: [
      { name: displayable(title), kind: 'text' },
      { name: '', kind: 'number' },
    ],
    widths: [44, 16],
    rows: [...scope.map((line) => [displayable(line)]), ...notices.flatMap(rowsFor), ...told],
  };
  // Two cards may rest on one list.
  const lists = new Map(
    sections.flatMap(({ sheets = [] }) => sheets).map(([name, sql]) => [`${name}\n${sql}`, { name, sql }]),
  );
  return [summary, ...lists.values()];
}

function rowsFor(block: Block): Cell[][] {
  if (block.kind === 'figures') return block.figures.map(({ label, count, text }) => [label, count ?? text]);
  return 'text' in block ? [[plainTextOf(block.text)]] : [];
}
