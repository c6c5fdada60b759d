import { useMemo } from 'react';
import { store } from '../../client/store.ts';
import { percentChange } from '../../core/history/percent-change.ts';
import { changedColumns } from '../../core/history/rows.ts';
import { followedIndex, unitIn } from '../../core/recipe/followed.ts';
import type { ChangeView, ItemDetail } from '../../core/views.ts';
import { formatTime, labelOf } from '../../display/format.ts';
import { DOUBTS } from '../problems/doubts.ts';
import { attempt } from '../shared/ask.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection } from '../shared/data.ts';
import { RawLineLink } from '../shared/RawLineLink.tsx';
import { layoutOf, PercentChange } from '../shared/values.tsx';
import { FieldValue } from './FieldValue.tsx';
import { useAmounts } from './use-amounts.ts';

/** One field of one history row. */
interface Change {
  row: ChangeView;
  previous: ChangeView | undefined;
  column: number;
}

export function Timeline({ detail: { item, history } }: { detail: ItemDetail }) {
  const { id, columns } = useCollection();
  const followed = followedIndex(columns);
  const changes = useMemo(() => changesOf(history, followed), [history, followed]);
  const mark = (row: ChangeView) =>
    attempt('The price was not marked', () => store.markPrice(id, item.id, row, row.doubt === null));

  const tableColumns: TableColumn<Change>[] = [
    { id: 'time', header: 'When (UTC)', card: 'bare', cell: ({ row }) => formatTime(row.time) },
    {
      id: 'field',
      header: 'What',
      card: 'bare',
      cell: ({ previous, column }) => (previous ? labelOf(columns[column]?.name ?? '') : 'First seen'),
    },
    {
      id: 'change',
      header: 'Before → after',
      isName: true,
      cell: (change) => <BeforeAfter {...change} />,
    },
    { id: 'line', header: 'Raw line', card: 'bare', cell: ({ row }) => <RawLineLink pointer={row} /> },
  ];
  if (followed !== -1)
    tableColumns.push({
      id: 'mark',
      header: 'Price check',
      card: 'bare',
      cell: ({ row, column }) =>
        column === followed &&
        row.values[column] !== null && (
          <button type="button" className="link" onClick={() => mark(row)}>
            {row.doubt === null ? 'Mark suspect' : 'Clear suspect'}
          </button>
        ),
    });
  return (
    <section className="item-timeline">
      <h3>Changes</h3>
      <DataTable label="Changes" columns={tableColumns} fitRows={12} {...allRows(changes)} />
    </section>
  );
}

function BeforeAfter({ row, previous, column }: Change) {
  const { columns } = useCollection();
  const { format } = useAmounts();
  const field = columns[column];
  if (!field) return null;
  const [before, after] = [previous?.values[column], row.values[column]];
  const hasOneUnit = unitIn(previous?.values ?? [], columns, field) === unitIn(row.values, columns, field);
  const isAmount = field.type === 'money' && before && after && hasOneUnit;
  const percent = field.followed
    ? row.changePct
    : isAmount
      ? percentChange(String(before), String(after))
      : null;
  // The move is from the last believed price, which is not the one shown if that was suspect or missing.
  const isFromEarlier = field.followed && row.oldPrice !== before;
  return (
    <span className={layoutOf(field.type).wraps ? undefined : 'uncut'}>
      {previous && (
        <span className="muted">
          <FieldValue values={previous.values} column={column} /> →{' '}
        </span>
      )}
      <FieldValue values={row.values} column={column} />{' '}
      {percent !== null && <PercentChange percent={percent} />}
      {percent !== null && isFromEarlier && <span className="muted"> from {format(row.oldPrice)}</span>}
      {field.followed && row.doubt && (
        <span className="badge" title={DOUBTS[row.doubt].meaning}>
          suspect
        </span>
      )}
    </span>
  );
}

/** Newest first. The first sighting is one row, showing the followed field if there is one. */
function changesOf(history: ChangeView[], followed: number): Change[] {
  const byRow = history.map((row, index) => {
    const previous = history[index - 1];
    const changed = previous ? changedColumns(previous.values, row.values) : [followed];
    return changed.map((column) => ({ row, previous, column }));
  });
  return byRow.reverse().flat();
}
