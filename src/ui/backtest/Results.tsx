import '../overview/panels.css';
import { useMemo } from 'react';
import { countOf, formatNumber, formatShare } from '../../display/format.ts';
import { Chart } from '../charts/Chart.tsx';
import { Card } from '../overview/Card.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { caveatsOf } from './caveats.ts';
import { formatFreshness, freshnessPlot, POLICIES } from './freshness-plot.ts';
import type { Trial } from './trials.ts';

const amounts = new Intl.NumberFormat(undefined, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

const fetchesSaved = ({ everything, planner }: Trial) => everything.fetches - planner.fetches;

export function Results({ trials }: { trials: Trial[] }) {
  const [{ price = '' }, update] = useUrlState<'price'>();
  const plot = useMemo(() => freshnessPlot(trials), [trials]);
  const [first] = trials;
  if (!first) return null;
  const costOf = (fetches: number) =>
    Number(price) > 0 ? amounts.format((fetches * Number(price)) / 1000) : '';
  const fullCost = costOf(first.everything.fetches);
  const priceInput = (
    <label className="row muted">
      Price per 1,000 pages
      <input
        type="number"
        min="0"
        step="any"
        style={{ width: 90 }}
        defaultValue={price}
        onChange={({ target }) => update({ price: target.value })}
      />
    </label>
  );
  return (
    <>
      {caveatsOf(first).map((caveat) => (
        <p key={caveat} className="notice">
          {caveat}
        </p>
      ))}
      <div className="panels">
        <Card layout="wide" title="Budget against freshness">
          <Chart label="Budget against freshness" options={plot} legend={[...POLICIES]} />
        </Card>
        <Card layout="wide" title="Savings" controls={priceInput}>
          <p className="muted">
            Fetching everything on each of the {countOf(first.days.scored, 'day')} tested takes{' '}
            {countOf(first.everything.fetches, 'fetch', 'fetches')}
            {fullCost ? `, which cost ${fullCost}.` : '. Type your provider’s price to see the money saved.'}
          </p>
          <DataTable
            label="Savings by budget"
            columns={columnsWith(costOf)}
            fitRows={trials.length}
            {...allRows(trials)}
          />
        </Card>
      </div>
    </>
  );
}

function columnsWith(costOf: (fetches: number) => string): TableColumn<Trial>[] {
  const column = (header: string, cell: (trial: Trial) => string) => ({
    id: header,
    header,
    numeric: true,
    cell,
  });
  return [
    { id: 'budget', header: 'Budget', isName: true, cell: ({ budget }) => formatShare(budget) },
    column('Fresh, planner', ({ planner }) => formatFreshness(planner.stale)),
    column('Fresh, round robin', ({ roundRobin }) => formatFreshness(roundRobin.stale)),
    column('Planner’s fetches', ({ planner }) => formatNumber(planner.fetches)),
    column('Fetches saved', (trial) => formatNumber(fetchesSaved(trial))),
    column('Money saved', (trial) => costOf(fetchesSaved(trial)) || '–'),
  ];
}
