import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CheckCheck } from 'lucide-react';
import { useState } from 'react';
import { store } from '../../client/store.ts';
import { describeTrigger } from '../../core/alerts/alert.ts';
import { DAY } from '../../core/days.ts';
import { followedIn } from '../../core/recipe/followed.ts';
import type { AlertFilter, AlertGroup } from '../../core/views.ts';
import { countOf, formatDay, formatMoney, formatNumber } from '../../display/format.ts';
import { attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { AlertTable } from './AlertTable.tsx';
import { Watched } from './Rules.tsx';

const DAYS_AT_ONCE = 30;
const OPEN_AT_FIRST = 8;

const countIn = (groups: AlertGroup[]) => groups.reduce((sum, { count }) => sum + count, 0);

export function Inbox() {
  const { id } = useCollection();
  const [url, update] = useUrlState<'unread' | 'q'>();
  const filter: AlertFilter = { search: url.q?.trim() ?? '', onlyUnread: url.unread !== undefined };
  const { data } = useQuery({
    queryKey: ['live', 'alerts', id, filter],
    queryFn: async () => ({ filter, ...(await store.groupAlerts(id, filter)) }),
    placeholderData: keepPreviousData,
    throwOnError: true,
  });
  return (
    <section className="alert-inbox" aria-label="Inbox">
      <search className="row">
        <input
          type="search"
          aria-label="Search alerts"
          placeholder="Search"
          value={url.q ?? ''}
          onChange={({ target }) => update({ q: target.value })}
        />
        <label>
          <input
            type="checkbox"
            checked={filter.onlyUnread}
            onChange={() => update({ unread: filter.onlyUnread ? '' : '1' })}
          />{' '}
          Unread only
        </label>
        <span className="muted push" role="status">
          {data && countOf(countIn(data.groups), 'alert')}
        </span>
        <button
          type="button"
          className="button"
          // It would also mark those that a search hides.
          disabled={!data?.unreadBatches.length || filter.search !== ''}
          onClick={() =>
            attempt('The alerts were not marked', () => store.markAlertsRead(id, data?.unreadBatches ?? []))
          }
        >
          <CheckCheck /> Mark all as read
        </button>
      </search>
      {data && <Days key={JSON.stringify(data.filter)} groups={data.groups} filter={data.filter} />}
    </section>
  );
}

function Days({ groups, filter }: { groups: AlertGroup[]; filter: AlertFilter }) {
  const [shown, setShown] = useState(DAYS_AT_ONCE);
  if (groups.length === 0) return <NoAlerts {...filter} />;
  const days = [...new Set(groups.map(({ day }) => day))];
  return (
    <div className="alert-days">
      {days.slice(0, shown).map((day) => {
        const ofDay = groups.filter((group) => group.day === day);
        return (
          <div key={day}>
            <h2>
              {formatDay(day * DAY)} <small className="muted">{countOf(countIn(ofDay), 'alert')}</small>
            </h2>
            {ofDay.map((group) => (
              <Group
                key={group.ruleId}
                group={group}
                filter={filter}
                startsOpen={groups.indexOf(group) < OPEN_AT_FIRST}
              />
            ))}
          </div>
        );
      })}
      {days.length > shown && (
        <button type="button" className="button" onClick={() => setShown(shown + DAYS_AT_ONCE)}>
          Show earlier days ({formatNumber(days.length - shown)} more)
        </button>
      )}
    </div>
  );
}

function Group({
  group,
  filter,
  startsOpen,
}: {
  group: AlertGroup;
  filter: AlertFilter;
  startsOpen: boolean;
}) {
  const { rules, columns } = useCollection();
  const [isOpen, setOpen] = useState(startsOpen);
  const rule = rules.find(({ id }) => id === group.ruleId);
  if (!rule) return null;
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <strong>{describeTrigger(rule.trigger, formatMoney, followedIn(columns)?.name)}</strong>{' '}
        <span className="muted">
          · <Watched {...rule} isPlain /> · {countOf(group.count, 'alert')}
        </span>{' '}
        {group.unread > 0 && <b className="badge unread">{formatNumber(group.unread)} unread</b>}
      </summary>
      {isOpen && <AlertTable group={group} filter={filter} />}
    </details>
  );
}

function NoAlerts({ search, onlyUnread }: AlertFilter) {
  if (search)
    return (
      <Empty title={onlyUnread ? 'No unread alerts match' : 'No alerts match'}>
        <p>The search looks at each alert’s item, shop, rule and details.</p>
      </Empty>
    );
  return (
    <Empty title={onlyUnread ? 'No unread alerts' : 'No alerts yet'}>
      <p>When a new scrape meets one of the rules, it shows here. Old files that you add later raise none.</p>
    </Empty>
  );
}
