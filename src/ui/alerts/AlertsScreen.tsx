import './AlertsScreen.css';
import { CheckCheck } from 'lucide-react';
import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import { describeTrigger, subjectOf } from '../../core/alerts/alert.ts';
import { dayOf } from '../../core/days.ts';
import { percentChange } from '../../core/history/percent-change.ts';
import { withUnit } from '../../core/recipe/followed.ts';
import type { AlertView } from '../../core/views.ts';
import { healthLink } from '../health/health-link.ts';
import { attempt } from '../shared/ask.tsx';
import { DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { PAGE_SIZE, useCollection, useLive, usePagedRows } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { countOf, formatDay, formatMoney, formatTime } from '../shared/format.ts';
import { formatOfField } from '../shared/rounded.ts';
import { useUrlState } from '../shared/url-state.ts';
import { PercentChange } from '../shared/values.tsx';
import { Rules } from './Rules.tsx';

export function AlertsScreen() {
  return (
    <div className="screen alerts-screen">
      <Inbox />
      <Rules />
    </div>
  );
}

function Inbox() {
  const { id, sources } = useCollection();
  const [url, update] = useUrlState<'unread'>();
  const onlyUnread = url.unread !== undefined;
  const key = `alerts ${id} ${onlyUnread}`;
  const { data, error } = useLive(key, () => store.listAlerts(id, onlyUnread, 0, PAGE_SIZE));
  const rows = usePagedRows(
    ['live', key, 'page'],
    async (start, count) => (await store.listAlerts(id, onlyUnread, start, count)).rows,
  );
  if (error) throw error;
  return (
    <section className="alert-inbox" aria-label="Inbox">
      <div className="row">
        <label>
          <input
            type="checkbox"
            checked={onlyUnread}
            onChange={() => update({ unread: onlyUnread ? '' : '1' })}
          />{' '}
          Unread only
        </label>
        <span className="muted push" role="status">
          {data && countOf(data.total, 'alert')}
        </span>
        <button
          type="button"
          className="button"
          disabled={!data?.unreadBatches.length}
          onClick={() =>
            attempt('The alerts were not marked', () => store.markAlertsRead(id, data?.unreadBatches ?? []))
          }
        >
          <CheckCheck /> Mark all as read
        </button>
      </div>
      {data?.total === 0 && (
        <Empty title={onlyUnread ? 'No unread alerts' : 'No alerts yet'}>
          <p>
            When a new scrape meets one of the rules, it shows here. Old files that you add later raise none.
          </p>
        </Empty>
      )}
      {data && data.total > 0 && (
        <DataTable
          label="Alerts"
          columns={alertColumns(id, sources.length > 1)}
          rowCount={data.total}
          order={key}
          {...rows}
        />
      )}
    </section>
  );
}

function alertColumns(collectionId: string, withSource: boolean): TableColumn<AlertView>[] {
  return [
    {
      id: 'subject',
      header: 'About',
      width: 240,
      grows: true,
      cell: (alert) => (
        <Link
          className="item-link"
          to={
            alert.item
              ? `/c/${collectionId}/items/${alert.item.id}`
              : healthLink(collectionId, alert.source, dayOf(alert.time))
          }
          title={`${subjectOf(alert)} (${alert.source})`}
        >
          {alert.unread && <span className="unread-mark" role="img" aria-label="Unread" />}
          {subjectOf(alert)}
          {withSource && alert.item && <span className="muted"> · {alert.source}</span>}
        </Link>
      ),
    },
    { id: 'what', header: 'What', width: 260, cell: (alert) => <What {...alert} /> },
    {
      id: 'rule',
      header: 'Rule',
      width: 235,
      cell: ({ trigger, field }) => describeTrigger(trigger, formatMoney, field),
    },
    {
      id: 'time',
      header: 'When',
      width: 115,
      cell: ({ time }) => <span title={`${formatTime(time)} UTC`}>{formatDay(time)}</span>,
    },
  ];
}

function What({ oldPrice, price, unit, field, details }: AlertView) {
  const { recipes } = useCollection();
  const spell = (amount: string | null | undefined) => (amount ? formatOfField(amount, field, recipes) : '');
  const percent = oldPrice && price ? percentChange(oldPrice, price) : null;
  return (
    <span title={details?.join('\n')}>
      {details && `${details.join(', ')} `}
      {oldPrice && <span className="muted">{spell(oldPrice)} → </span>}
      {(oldPrice || !details) && withUnit(spell(price), unit)}{' '}
      {percent !== null && <PercentChange percent={percent} />}
    </span>
  );
}
