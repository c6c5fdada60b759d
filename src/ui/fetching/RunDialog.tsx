import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useState } from 'react';
import { fetching } from '../../client/fetching.ts';
import type { Verdict } from '../../core/fetching/due.ts';
import { PROVIDERS } from '../../core/fetching/providers.ts';
import type { FetcherView, Forecast } from '../../core/fetching/views.ts';
import { countOf, formatNumber } from '../../display/format.ts';
import { attempt } from '../shared/ask.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { useLive } from '../shared/data.ts';
import { Menu } from '../shared/Menu.tsx';
import { ValueText } from '../shared/values.tsx';
import { credits } from './describe.ts';
import { dueExports } from './export-due.ts';
import { Check } from './inputs.tsx';

type Row = Verdict & { action: string };

const COLUMNS: TableColumn<Row>[] = [
  {
    id: 'url',
    header: 'URL',
    isName: true,
    cell: ({ url }) => <ValueText value={url} type="url" />,
  },
  { id: 'action', header: 'Action', card: 'bare', cell: ({ action }) => action },
  { id: 'why', header: 'Why', wraps: true, card: 'bare', cell: ({ reason }) => reason },
];

export function RunDialog({
  collectionId,
  view,
  close,
}: {
  collectionId: string;
  view: FetcherView;
  close(): void;
}) {
  const { id, fetcher } = view;
  const [everything, setEverything] = useState(false);
  const {
    data: forecast,
    error,
    isFetching,
  } = useQuery({
    queryKey: ['forecast', id, everything],
    queryFn: () => fetching.forecast(collectionId, id, everything),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  function start() {
    close();
    attempt('The run did not start', () => fetching.start(collectionId, id, everything));
  }
  const due = forecast?.due ?? [];
  return (
    <Dialog
      title={`Run ${fetcher.name}`}
      size="medium"
      onCancel={close}
      onSubmit={start}
      actions={
        <>
          <CancelButton onClick={close} />
          <button type="submit" className="button primary" disabled={due.length === 0 || isFetching}>
            Fetch {countOf(due.length, 'page')}
          </button>
        </>
      }
    >
      {error && (
        <p className="notice error" role="alert">
          {error.message}
        </p>
      )}
      {!forecast && !error && <p className="muted">Working out what is due…</p>}
      {forecast && (
        <>
          <Summary forecast={forecast} view={view} />
          {forecast.cost > 0 && fetcher.provider !== 'direct' && <MissingKey provider={fetcher.provider} />}
          <div className="row">
            <Check value={everything} onChange={setEverything}>
              Fetch every page afresh, due or not
            </Check>
            {due.length > 0 && (
              <span className="push">
                <Menu
                  label={
                    <>
                      <Download /> Export due list
                    </>
                  }
                  actions={dueExports(collectionId, fetcher.name, due)}
                />
              </span>
            )}
          </div>
          <DataTable label="Pages" columns={COLUMNS} fitRows={8} {...allRows(rowsOf(forecast))} />
        </>
      )}
    </Dialog>
  );
}

function MissingKey({ provider }: { provider: Exclude<FetcherView['fetcher']['provider'], 'direct'> }) {
  const { data: account } = useLive(`account ${provider}`, () => fetching.viewAccount(provider));
  if (account?.hasKey !== false) return null;
  return (
    <p className="notice">
      This device has no key for {PROVIDERS[provider].name}. Edit the fetcher to add one.
    </p>
  );
}

const rowsOf = ({ due, skipped }: Forecast): Row[] => [
  ...due.map((page) => ({ ...page, action: page.isStored ? 'Use stored' : 'Fetch' })),
  ...skipped.map((page) => ({ ...page, action: 'Skip' })),
];

function Summary({ forecast, view: { fetcher } }: { forecast: Forecast; view: FetcherView }) {
  const { due, skipped, cost, credit, spentToday } = forecast;
  const reasons = new Map<string, number>();
  for (const { reason } of skipped) reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
  const figures = {
    Due: formatNumber(due.length),
    'Of those, stored and free': formatNumber(due.filter(({ isStored }) => isStored).length),
    Skipped: formatNumber(skipped.length),
    'Estimated cost': cost > 0 ? credits(cost) : 'Free',
    ...(credit !== undefined && { 'Budget in hand': countOf(Math.floor(credit), 'page') }),
  };
  const more = [
    fetcher.follow && `Links may add pages, up to ${formatNumber(fetcher.follow.maxPages)} in all.`,
    !fetcher.follow &&
      fetcher.nextPages &&
      `A listing may run to ${countOf(fetcher.nextPages.maxPages, 'page')}, of which only the first is counted here.`,
    fetcher.schedule.mode === 'planner' &&
      'If these show that many prices have changed, the planner spends more of its budget.',
    fetcher.escalate && 'A blocked page costs more when it is tried through a better proxy.',
  ];
  return (
    <>
      <dl className="figures">
        {Object.entries(figures).map(([label, text]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      {reasons.size > 0 && (
        <p>
          Skipped: {[...reasons].map(([reason, count]) => `${formatNumber(count)} ${reason}`).join('; ')}.
        </p>
      )}
      {more.some(Boolean) && <p className="muted">{more.filter(Boolean).join(' ')}</p>}
      {cost > 0 && spentToday + cost > fetcher.dailyCap && (
        <p className="notice">
          The run will stop at today's cap of {credits(fetcher.dailyCap)}, of which {formatNumber(spentToday)}{' '}
          are spent.
        </p>
      )}
    </>
  );
}
