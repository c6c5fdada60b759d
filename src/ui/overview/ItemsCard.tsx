import { Link } from 'react-router';
import { type Price, priceIn } from '../../core/overview/queries.ts';
import { withUnit } from '../../core/recipe/followed.ts';
import type { Cell, Row } from '../../core/sql/results.ts';
import type { CollectionView } from '../../core/views.ts';
import { widthFor } from '../shared/column-width.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection } from '../shared/data.ts';
import { formatAmount, formatDay, labelOf } from '../shared/format.ts';
import { PercentChange } from '../shared/values.tsx';
import { AnswerCard } from './Card.tsx';
import { rowsOf, useAnswer } from './use-answer.ts';

const SHOWN = 6;

/** The column that names the item of a row, and leads to it. */
export const itemColumn = ({ id, sources }: CollectionView): TableColumn<Row> => ({
  id: 'item',
  header: 'Item',
  width: 120,
  grows: true,
  cell: (row) => (
    <>
      {String(row.kind).startsWith('sale') && <span className="badge">{String(row.kind)}</span>}{' '}
      <Link className="item-link" to={`/c/${id}/items/${row.item_id}`} title={`${row.item} (${row.source})`}>
        {String(row.item)}
        {sources.length > 1 && <span className="muted"> · {String(row.source)}</span>}
      </Link>
    </>
  ),
});

export const dayColumn = (id: string, header = 'When'): TableColumn<Row> => ({
  id,
  header,
  width: 116,
  cell: (row) => formatDay(Date.parse(String(row[id]))),
});

export const amountText = (amount: Cell | undefined, currency: Cell | undefined, unit: Cell | undefined) =>
  withUnit(formatAmount(amount, currency), typeof unit === 'string' ? unit : null);

/** The first few items of a query. It has the columns of `moves`, or some of them. */
export function ItemsCard({ title, sql, none }: { title: string; sql: string; none: string }) {
  const collection = useCollection();
  const price = priceIn(collection);
  return (
    <AnswerCard title={title} sql={sql} answer={useAnswer(`${sql}\nLIMIT ${SHOWN}`)} none={none}>
      {(result) => (
        <DataTable
          label={title}
          columns={[
            itemColumn(collection),
            ...[
              ...(price ? [priceColumn(price, rowsOf(result))] : []),
              MOVE,
              dayColumn('observed_at'),
              dayColumn('day'),
            ].filter((column) => result.columns.some(({ name }) => name === column.id)),
          ]}
          fitRows={SHOWN}
          {...allRows(rowsOf(result))}
        />
      )}
    </AnswerCard>
  );
}

const priceColumn = ({ field }: Price, rows: Row[]): TableColumn<Row> => ({
  id: 'price',
  header: labelOf(field.name),
  width: widthFor(
    [labelOf(field.name), ...rows.map(({ price, currency, unit }) => amountText(price, currency, unit))],
    100,
  ),
  numeric: true,
  cell: ({ price, old_price, currency, unit }) => (
    <span title={old_price ? `Was ${amountText(old_price, currency, unit)}` : undefined}>
      {amountText(price, currency, unit)}
    </span>
  ),
});

const MOVE: TableColumn<Row> = {
  id: 'change_pct',
  header: 'Move',
  width: 102,
  numeric: true,
  cell: ({ change_pct }) => change_pct !== null && <PercentChange percent={Number(change_pct)} />,
};
