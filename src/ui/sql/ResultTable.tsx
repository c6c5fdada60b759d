import type { Cell, QueryResult, ResultColumn } from '../../core/sql/results.ts';
import { widthOf } from '../../display/charts/axes.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';

const MEASURED_ROWS = 100;
const CHARACTER_WIDTH = 8.4;

export function ResultTable({ result: { columns, rows } }: { result: QueryResult }) {
  const tableColumns = columns.map(({ name, kind }, index): TableColumn<Cell[]> => {
    const texts = rows.slice(0, MEASURED_ROWS).map((row) => formatCell(row[index], kind));
    const longest = Math.max(4, ...[name, ...texts].map(widthOf));
    return {
      id: name,
      header: name,
      width: Math.min(420, Math.ceil(24 + longest * CHARACTER_WIDTH)),
      numeric: kind === 'number' || kind === 'decimal',
      cell: (row) => {
        const text = formatCell(row[index], kind);
        return row[index] === null ? (
          <span className="faint">null</span>
        ) : (
          <span title={text.slice(0, 1000)}>{text}</span>
        );
      },
    };
  });
  return <DataTable label="Result" columns={tableColumns} {...allRows(rows)} />;
}

/** Close to SQL's own spelling, so that a value can be copied into the next query. */
function formatCell(cell: Cell | undefined, kind: ResultColumn['kind']): string {
  if (typeof cell === 'object') return JSON.stringify(cell);
  if (kind === 'time')
    return String(cell)
      .replace('T', ' ')
      .replace(/(\.000)?Z$/, '');
  return kind === 'decimal' ? String(cell).replace(/(\.\d\d\d*?)0+$/, '$1') : String(cell);
}
