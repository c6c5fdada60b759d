import type { BadEntry } from '../formats/entry.ts';
import { counted, shortened } from '../wording.ts';
import { amountIn, isNumeric } from './cells.ts';
import { rowsByKey, valuesIn } from './matching.ts';
import type { LookupTable } from './table.ts';

/** What in a table a lookup cannot use. */
export function notesOn(table: LookupTable, skipped: readonly BadEntry[]): string[] {
  const { columns, rows = [] } = table;
  const [line] = skipped;
  const clashes = [...rowsByKey(table, 0)].filter(
    ([, numbers]) =>
      numbers.length > 1 && columns.some((_, index) => index > 0 && valuesIn(table, numbers, index).size > 1),
  );
  const notNumbers = columns.flatMap((column, index) => {
    const odd = isNumeric(column) ? rows.filter((row) => amountIn(row, index, column) === undefined) : [];
    const example = shortened(String(odd[0]?.[index]));
    return odd.length > 0
      ? `${counted(odd.length, 'cell')} of ${column.name} cannot be read as a number, such as "${example}". Such a cell is empty in SQL, and a problem in a lookup.`
      : [];
  });
  return [
    ...(line
      ? [`${counted(skipped.length, 'line is', 'lines are')} left out. Line ${line.line}: ${line.reason}.`]
      : []),
    ...(clashes[0]
      ? [
          `${counted(clashes.length, 'value')} of ${columns[0]?.name}, such as "${shortened(clashes[0][0])}", ${clashes.length > 1 ? 'are' : 'is'} in several rows that disagree. A lookup picks none of them, and lists a problem.`,
        ]
      : []),
    ...notNumbers,
  ];
}
