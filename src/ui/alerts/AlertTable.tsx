import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import { describeRival, describeTrigger, subjectOf } from '../../core/alerts/alert.ts';
import { dayOf } from '../../core/days.ts';
import { percentChange } from '../../core/history/percent-change.ts';
import { withUnit } from '../../core/recipe/followed.ts';
import type { AlertFilter, AlertGroup, AlertView, CollectionView } from '../../core/views.ts';
import { formatMoney, formatTime } from '../../display/format.ts';
import { formatOfField } from '../../display/rounded.ts';
import { healthLink } from '../health/health-link.ts';
import { DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useCollection, usePagedRows } from '../shared/data.ts';
import { PercentChange } from '../shared/values.tsx';

const MOST_ROWS_IN_VIEW = 10;

export function AlertTable({ group, filter }: { group: AlertGroup; filter: AlertFilter }) {
  const collection = useCollection();
  const wanted = { ...filter, day: group.day, ruleId: group.ruleId };
  const rows = usePagedRows(['live', 'alerts', collection.id, wanted], (start, count) =>
    store.listAlertsOfGroup(collection.id, wanted, start, count),
  );
  return (
    <DataTable
      label="Alerts"
      columns={alertColumns(collection)}
      rowCount={group.count}
      fitRows={MOST_ROWS_IN_VIEW}
      {...rows}
    />
  );
}

function alertColumns({ id, sources, recipes }: CollectionView): TableColumn<AlertView>[] {
  const shop: TableColumn<AlertView> = {
    id: 'source',
    header: 'Shop',
    wraps: true,
    card: 'bare',
    cell: ({ source }) => source,
  };
  return [
    {
      id: 'subject',
      header: 'About',
      isName: true,
      cell: (alert) => (
        <Link
          className="item-link"
          to={
            alert.link
              ? `/c/${id}/watching`
              : alert.item
                ? `/c/${id}/items/${alert.item.id}`
                : healthLink(id, alert.source, dayOf(alert.time))
          }
          title={`${subjectOf(alert)}, ${formatTime(alert.time)} UTC`}
        >
          {alert.unread && <span className="unread-mark" role="img" aria-label="Unread" />}
          {subjectOf(alert)}
        </Link>
      ),
    },
    ...(sources.length > 1 ? [shop] : []),
    {
      id: 'price',
      header: 'Price',
      numeric: true,
      card: 'bare',
      cell: ({ oldPrice, price, unit, field }) => (
        <>
          {oldPrice && <span className="muted">{formatOfField(oldPrice, field, recipes)} → </span>}
          {price && withUnit(formatOfField(price, field, recipes), unit)}
        </>
      ),
    },
    {
      id: 'move',
      header: 'Move',
      numeric: true,
      card: 'bare',
      cell({ oldPrice, price }) {
        const percent = oldPrice && price ? percentChange(oldPrice, price) : null;
        return percent !== null && <PercentChange percent={percent} />;
      },
    },
    {
      id: 'why',
      header: 'Why',
      wraps: true,
      card: 'bare',
      cell(alert) {
        const { trigger, field, details } = alert;
        const facts =
          describeRival(alert, (price) => formatOfField(price, field, recipes)) ?? details?.join(', ');
        return [describeTrigger(trigger, formatMoney, field), facts].filter(Boolean).join(': ');
      },
    },
  ];
}
