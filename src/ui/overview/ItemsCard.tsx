import { Link } from 'react-router';
import type { Row } from '../../core/sql/results.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection } from '../shared/data.ts';
import { formatAmount, formatDay } from '../shared/format.ts';
import { PercentChange } from '../shared/values.tsx';
import { AnswerCard } from './Card.tsx';
import { rowsOf, useAnswer } from './use-answer.ts';

const SHOWN = 6;

/** The first few items of a query. It has the columns of `moves`, or some of them. */
export function ItemsCard({ title, sql, none }: { title: string; sql: string; none: string }) {
  const { id, sources } = useCollection();
  const item: TableColumn<Row> = {
    id: 'item',
    header: 'Item',
    width: 150,
    grows: true,
    cell: (row) => (
      <>
        {String(row.kind).startsWith('sale') && <span className="badge">{String(row.kind)}</span>}{' '}
        <Link
          className="item-link"
          to={`/c/${id}/items/${row.item_id}`}
          title={`${row.item} (${row.source})`}
        >
          {String(row.item)}
          {sources.length > 1 && <span className="muted"> · {String(row.source)}</span>}
        </Link>
      </>
    ),
  };
  return (
    <AnswerCard title={title} sql={sql} answer={useAnswer(`${sql}\nLIMIT ${SHOWN}`)} none={none}>
      {(result) => (
        <DataTable
          label={title}
          columns={[
            item,
            ...COLUMNS.filter((column) => result.columns.some(({ name }) => name === column.id)),
          ]}
          fitRows={SHOWN}
          {...allRows(rowsOf(result))}
        />
      )}
    </AnswerCard>
  );
}

const COLUMNS: TableColumn<Row>[] = [
  {
    id: 'price',
    header: 'Price',
    width: 100,
    numeric: true,
    cell: ({ price, old_price, currency }) => (
      <span title={old_price ? `Was ${formatAmount(old_price, currency)}` : undefined}>
        {formatAmount(price, currency)}
      </span>
    ),
  },
  {
    id: 'change_pct',
    header: 'Move',
    width: 102,
    numeric: true,
    cell: ({ change_pct }) => change_pct !== null && <PercentChange percent={Number(change_pct)} />,
  },
  {
    id: 'observed_at',
    header: 'When',
    width: 116,
    cell: ({ observed_at }) => formatDay(Date.parse(String(observed_at))),
  },
];
