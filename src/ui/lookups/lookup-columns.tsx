import { amountIn, isNumeric, textOf } from '../../core/lookups/cells.ts';
import type { LookupColumn } from '../../core/lookups/schema.ts';
import type { Cell } from '../../core/lookups/table.ts';
import type { TableColumn } from '../shared/DataTable.tsx';
import { ValueText } from '../shared/values.tsx';

const KINDS: Record<LookupColumn['type'], string> = {
  text: 'text',
  integer: 'number',
  decimal: 'number',
  float: 'number',
  money: 'money',
  boolean: 'true or false',
  time: 'time',
};

/** An amount is shown as it was read, with all of its digits, so that a wrong decimal mark shows. */
function shownText(row: Cell[], index: number, column: LookupColumn): string | null {
  const cell = row[index] ?? null;
  const found = isNumeric(column) && amountIn(row, index, column);
  if (!found) return cell === null ? null : textOf(cell);
  const places = Math.min(found.amount.split('.')[1]?.length ?? 0, 20);
  const format = new Intl.NumberFormat(undefined, {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
  });
  return `${format.format(found.amount as `${number}`)} ${found.currency ?? ''}`.trim();
}

export const lookupColumns = (columns: readonly LookupColumn[]) =>
  columns.map(
    (column, index): TableColumn<Cell[]> => ({
      id: column.name,
      header: (
        <span>
          {column.name} <small className="muted">{KINDS[column.type]}</small>
        </span>
      ),
      wraps: column.type === 'text',
      numeric: isNumeric(column),
      cell: (row) => <ValueText value={shownText(row, index, column)} type="text" />,
    }),
  );
