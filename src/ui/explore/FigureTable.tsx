import { LEFT_OUT, type Question } from '../../core/overview/explore-queries.ts';
import type { QueryResult, Row } from '../../core/sql/results.ts';
import { dayColumn } from '../../display/cards/lists.ts';
import { formatAmount, formatNumber, labelOf } from '../../display/format.ts';
import { rowsOf, sumOf } from '../../display/rows.ts';
import { tableColumnOf } from '../overview/CardBlock.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';

const SHOWN = 12;

interface Props {
  result: QueryResult;
  question: Question;
  /** The names of the result's columns. */
  group: string;
  figure: string;
}

const numberColumn = (id: string): TableColumn<Row> => ({
  id,
  header: labelOf(id),
  numeric: true,
  cell: (row) => (row[id] === null ? '–' : formatNumber(String(row[id]) as `${number}`)),
});

export function FigureTable({ result, question: { measure, by }, group, figure }: Props) {
  const rows = rowsOf(result);
  const has = (wanted: string) => result.columns.some(({ name }) => name === wanted);
  const columns: TableColumn<Row>[] = [
    ...(has('day') ? [tableColumnOf(dayColumn('day', 'Day'))] : []),
    {
      id: group,
      header: by ? labelOf(by.name) : 'Group',
      isName: true,
      cell: (row) => <span title={String(row[group]).slice(0, 1000)}>{String(row[group])}</span>,
    },
    {
      ...numberColumn(figure),
      header: labelOf(measure),
      ...(has('currency') && { cell: (row: Row) => formatAmount(row[figure], row.currency) || '–' }),
    },
    ...['items', ...LEFT_OUT].filter((id) => sumOf(rows, id) > 0).map((id) => numberColumn(id)),
  ];
  return <DataTable label="Figures" columns={columns} fitRows={SHOWN} {...allRows(rows)} />;
}
