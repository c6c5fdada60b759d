import type { Cell, QueryResult, ResultColumn } from '../../core/sql/results.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';

const NEVER_CUT: ResultColumn['kind'][] = ['number', 'decimal', 'time', 'date'];

export function ResultTable({ result: { columns, rows } }: { result: QueryResult }) {
  const tableColumns = columns.map(
    ({ name, kind }, index): TableColumn<Cell[]> => ({
      id: name,
      header: name,
      numeric: kind === 'number' || kind === 'decimal',
      wraps: !NEVER_CUT.includes(kind),
      cell: (row) =>
        row[index] === null ? <span className="faint">null</span> : formatCell(row[index], kind),
    }),
  );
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
