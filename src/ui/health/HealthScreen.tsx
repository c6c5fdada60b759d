import '../overview/panels.css';
import { useMemo } from 'react';
import { Link } from 'react-router';
import { DAY, isoDay } from '../../core/days.ts';
import { describeFault } from '../../core/health/faults.ts';
import type { SourceDay } from '../../core/health/judge.ts';
import { date, text } from '../../core/overview/queries.ts';
import type { SourceHealth } from '../../core/views.ts';
import { legendOf, stateOf } from '../../display/cards/health.ts';
import { countOf, formatDay, formatNumber } from '../../display/format.ts';
import { Chart } from '../charts/Chart.tsx';
import { NoItems } from '../items/NoItems.tsx';
import { Card } from '../overview/Card.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { dayIn } from '../shared/DayInput.tsx';
import { useCollection } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { sqlLink } from '../sql/sql-link.ts';
import { AcceptButton, HealthNotices, RetireButton } from './HealthNotices.tsx';
import { countPlot, coveragePlot } from './health-plots.ts';
import { useHealth } from './use-health.ts';

export function HealthScreen() {
  const health = useHealth();
  const { isWatchList } = useCollection();
  const [url, update] = useUrlState<'source' | 'day'>();
  if (!health) return null;
  const shown =
    health.find(({ source }) => source === url.source) ??
    health.find(({ days }) => days.at(-1)?.healthy === false) ??
    health[0];
  if (!shown) return <NoItems />;
  const unhealthy = shown.days.filter(({ healthy }) => !healthy).length;
  return (
    <div className="screen">
      <div className="row">
        {health.length > 1 && (
          <Select
            bare
            label="Source"
            value={shown.source}
            options={health.map(({ source }) => source)}
            onChange={(source) => update({ source, day: '' })}
          />
        )}
        <span className="muted" role="status">
          {formatNumber(unhealthy)} of {countOf(shown.days.length, 'day')} unhealthy
          {shown.state === 'retired' && ', and retired'}
        </span>
        <RetireButton {...shown} />
      </div>
      {isWatchList && (
        <p className="muted">
          Only <Link to="../watching">the watched links</Link> are fetched, and not the whole shop, so every
          day is partial. That is no fault.
        </p>
      )}
      <HealthNotices health={[shown]} />
      <Source
        {...shown}
        chosen={dayIn(url.day)}
        onPick={({ day }) => update({ source: shown.source, day: isoDay(day) })}
      />
    </div>
  );
}

function Source({
  source,
  days,
  chosen,
  onPick,
}: SourceHealth & { chosen?: number; onPick(mark: { day: number }): void }) {
  const { id } = useCollection();
  const [counts, coverage] = useMemo(() => [countPlot(days), coveragePlot(days)], [days]);
  const ofSource = `WHERE source = ${text(source)}`;
  // The day that was clicked comes first, then the unhealthy ones.
  const rank = ({ day, faults }: SourceDay) => 2 * Number(day === chosen) + Number(faults.length > 0);
  const listed = days.toSorted((a, b) => rank(b) - rank(a) || b.day - a.day);
  const columns: TableColumn<SourceDay>[] = [
    { id: 'day', header: 'Day (UTC)', card: 'bare', cell: ({ day }) => formatDay(day * DAY) },
    {
      id: 'items',
      header: 'Items',
      numeric: true,
      cell: ({ day, items }) => (
        <Link {...sqlLink(id, `SELECT * FROM daily ${ofSource} AND day = ${date(day)}`)}>
          {formatNumber(items)}
        </Link>
      ),
    },
    {
      id: 'rejected',
      header: 'Rejected',
      numeric: true,
      cell: ({ rejected }) => rejected > 0 && <Link to={`/c/${id}/problems`}>{formatNumber(rejected)}</Link>,
    },
    {
      id: 'health',
      header: 'Health',
      card: 'bare',
      cell: (day) => <span className={day.healthy ? 'stock' : 'stock out'}>{stateOf(day)}</span>,
    },
    {
      id: 'why',
      header: 'Why',
      isName: true,
      cell: ({ faults }) => faults.map(describeFault).join('; '),
    },
    {
      id: 'accept',
      header: 'Level',
      card: 'bare',
      cell: (day) =>
        (day.accepted || !day.healthy) && <AcceptButton source={source} day={day} className="link" />,
    },
  ];
  return (
    <div className="panels">
      <Card layout="wide" title="Items per day" sql={`SELECT * FROM days ${ofSource} ORDER BY day DESC`}>
        <Chart
          label={`Items per day of ${source}`}
          options={counts}
          legend={legendOf(days)}
          onPick={onPick}
          pickLabel="See this day"
        />
      </Card>
      <Card
        layout="wide"
        title="Field coverage"
        sql={`SELECT * FROM coverage ${ofSource} ORDER BY day DESC, field`}
      >
        <Chart
          label={`Field coverage of ${source}`}
          options={coverage}
          seriesField="row"
          onPick={onPick}
          pickLabel="See this day"
        />
      </Card>
      <Card layout="wide" title="Days">
        <DataTable
          label="Days"
          columns={columns}
          fitRows={10}
          order={`${source} ${chosen}`}
          isSelected={({ day }) => day === chosen}
          {...allRows(listed)}
        />
      </Card>
    </div>
  );
}
