import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { fetching } from '../../client/fetching.ts';
import { type Attempt, type Outcome, STORED, TRIAL } from '../../core/fetching/attempt.ts';
import { formatNumber, formatTime } from '../../display/format.ts';
import { PickPriceButton } from '../correct/PickPriceButton.tsx';
import { attempt, confirmLoss } from '../shared/ask.tsx';
import { DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { tablesKey, useCollection, usePagedRows } from '../shared/data.ts';
import { ValueText } from '../shared/values.tsx';
import { sqlLink } from '../sql/sql-link.ts';
import { useFetchers } from './use-fetchers.ts';

type Row = Attempt & { fetcherId: string };

const COLUMNS: TableColumn<Row>[] = [
  {
    id: 'url',
    header: 'URL',
    isName: true,
    cell: ({ url }) => <ValueText value={url} type="url" />,
  },
  {
    id: 'outcome',
    header: 'Outcome',
    card: 'bare',
    cell: ({ outcome }) => <span className={outcome === 'ok' ? 'stock' : 'stock out'}>{outcome}</span>,
  },
  { id: 'status', header: 'Status', numeric: true, cell: ({ status }) => status },
  {
    id: 'records',
    header: 'Records',
    numeric: true,
    cell: ({ records }) => formatNumber(records),
  },
  { id: 'cost', header: 'Credits', numeric: true, cell: ({ cost }) => formatNumber(cost) },
  { id: 'at', header: 'When (UTC)', card: 'bare', cell: ({ at }) => formatTime(at) },
  {
    id: 'note',
    header: 'Note',
    wraps: true,
    card: 'bare',
    cell: (row) => (
      <span className="uncut">
        {row.note ?? (row.provider === STORED ? 'From the stored page' : '')}{' '}
        <span className="attempt-actions">
          <PickPrice {...row} />
          <UseAnyway {...row} />
        </span>
      </span>
    ),
  },
];

function PickPrice({ fetcherId, url, outcome, subject, links }: Row) {
  const fetcher = useFetchers()?.find(({ id }) => id === fetcherId)?.fetcher;
  const foundNone = outcome === 'ok' ? subject?.priced === 0 : ['empty', 'rules failed'].includes(outcome);
  if (!foundNone || links || fetcher?.rules.fields.length !== 0) return null;
  return <PickPriceButton fetcherId={fetcherId} url={url} />;
}

const DOUBTED: Outcome[] = ['redirected', 'wrong page', 'rules failed', 'maintenance'];

function UseAnyway({ fetcherId, url, at, run, outcome, status, note }: Row) {
  const { id } = useCollection();
  const isSoftNotFound = outcome === 'not found' && status === 200;
  if (run === TRIAL || !(DOUBTED.includes(outcome) || isSoftNotFound)) return null;
  async function use() {
    const consequence = `${note} ${outcome === 'rules failed' ? 'What the rules did not find becomes blank, now and in later runs. If the page does show it, mend the rules instead.' : `Its records join the history of ${url}, and later pages like it are taken too.`} The fetcher's menu can undo that.`;
    if (await confirmLoss('Use this page anyway?', consequence, 'Use it'))
      await attempt('The page was not used', () => fetching.trustPage(id, fetcherId, { url, at }));
  }
  return (
    <button type="button" className="link" onClick={use}>
      Use anyway…
    </button>
  );
}

export function Attempts() {
  const collection = useCollection();
  const { id } = collection;
  const key = [...tablesKey(collection), 'attempts'];
  const { data } = useQuery({
    queryKey: key,
    queryFn: () => fetching.listAttempts(id, 0, 0),
    placeholderData: keepPreviousData,
  });
  const rows = usePagedRows(
    key,
    async (start, count) => (await fetching.listAttempts(id, start, count)).rows,
  );
  return (
    <section className="attempts">
      <div className="row">
        <h2>Attempts</h2>
        <Link className="push" {...sqlLink(id, 'SELECT * FROM fetches ORDER BY fetched_at DESC')}>
          Rows and SQL
        </Link>
      </div>
      <DataTable label="Attempts" columns={COLUMNS} rowCount={data?.total ?? 0} {...rows} />
    </section>
  );
}
