import { useMemo } from 'react';
import { store } from '../../client/store.ts';
import { percentChange } from '../../core/history/percent-change.ts';
import { changedColumns } from '../../core/history/rows.ts';
import type { Column } from '../../core/recipe/columns.ts';
import type { Value } from '../../core/values.ts';
import type { ChangeView, ItemDetail } from '../../core/views.ts';
import { DOUBTS } from '../problems/doubts.ts';
import { attempt } from '../shared/ask.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection } from '../shared/data.ts';
import { formatMoney, formatTime, labelOf } from '../shared/format.ts';
import { RawLineLink } from '../shared/RawLineLink.tsx';
import { PercentChange, ValueText } from '../shared/values.tsx';

/** One field of one history row. */
interface Change {
  row: ChangeView;
  previous: ChangeView | undefined;
  column: Column | undefined;
  before: Value | undefined;
  after: Value | undefined;
}

export function Timeline({ detail: { item, history } }: { detail: ItemDetail }) {
  const { id, columns } = useCollection();
  const changes = useMemo(() => changesOf(history, columns), [history, columns]);
  const mark = (row: ChangeView) =>
    attempt('The price was not marked', () => store.markPrice(id, item.id, row, row.doubt === null));

  const tableColumns: TableColumn<Change>[] = [
    { id: 'time', header: 'When (UTC)', width: 180, cell: ({ row }) => formatTime(row.time) },
    {
      id: 'field',
      header: 'What',
      width: 140,
      cell: ({ previous, column }) => (previous && column ? labelOf(column.name) : 'First seen'),
    },
    {
      id: 'change',
      header: 'Before → after',
      width: 320,
      grows: true,
      cell: (change) => <BeforeAfter {...change} />,
    },
    { id: 'line', header: 'Raw line', width: 260, cell: ({ row }) => <RawLineLink pointer={row} /> },
    {
      id: 'mark',
      header: 'Price check',
      width: 130,
      cell: ({ row, column, after }) =>
        column?.name === 'price' &&
        after !== null && (
          <button type="button" className="link" onClick={() => mark(row)}>
            {row.doubt === null ? 'Mark suspect' : 'Clear suspect'}
          </button>
        ),
    },
  ];
  return (
    <section className="item-timeline">
      <h3>Changes</h3>
      <DataTable label="Changes" columns={tableColumns} fitRows={12} {...allRows(changes)} />
    </section>
  );
}

function BeforeAfter({ row, previous, column, before, after }: Change) {
  if (!column) return null;
  const isPrice = column.name === 'price';
  const isAmount = column.type === 'money' && before && after;
  const percent = isPrice ? row.changePct : isAmount ? percentChange(String(before), String(after)) : null;
  // The move is from the last believed price, which is not the one shown if that was suspect or missing.
  const isFromEarlier = isPrice && row.oldPrice !== before;
  return (
    <>
      {previous && (
        <span className="muted">
          <ValueText value={before} type={column.type} /> →{' '}
        </span>
      )}
      <ValueText value={after} type={column.type} /> {percent !== null && <PercentChange percent={percent} />}
      {percent !== null && isFromEarlier && <span className="muted"> from {formatMoney(row.oldPrice)}</span>}
      {isPrice && row.doubt && (
        <span className="badge" title={DOUBTS[row.doubt].meaning}>
          suspect
        </span>
      )}
    </>
  );
}

/** Newest first. The first sighting is one row, showing the price if there is one. */
function changesOf(history: ChangeView[], columns: Column[]): Change[] {
  const priceColumn = columns.findIndex(({ name }) => name === 'price');
  const byRow = history.map((row, index) => {
    const previous = history[index - 1];
    return (previous ? changedColumns(previous.values, row.values) : [priceColumn]).map((column) => ({
      row,
      previous,
      column: columns[column],
      before: previous?.values[column],
      after: row.values[column],
    }));
  });
  return byRow.reverse().flat();
}
