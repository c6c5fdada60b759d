import './RatesScreen.css';
import { store } from '../../client/store.ts';
import { DAY } from '../../core/days.ts';
import type { RatesView } from '../../core/rates/views.ts';
import { formatDay } from '../../display/format.ts';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useLive } from '../shared/data.ts';
import { formatEquation } from './format.ts';
import { RateFilesCard } from './RateFilesCard.tsx';
import { TypedRatesCard } from './TypedRatesCard.tsx';

const COLUMNS: TableColumn<RatesView['coverage'][number]>[] = [
  { id: 'currency', header: 'Currency', isName: true, cell: ({ currency }) => currency },
  { id: 'first', header: 'First day', cell: ({ firstDay }) => formatDay(firstDay * DAY) },
  { id: 'last', header: 'Last day', cell: ({ lastDay }) => formatDay(lastDay * DAY) },
  {
    id: 'latest',
    header: 'Latest rate',
    card: 'bare',
    cell: ({ currency, latest }) => formatEquation('EUR', latest, currency),
  },
];

export function RatesScreen() {
  const { data, error } = useLive('rates', () => store.viewRates());
  if (error) throw error;
  return (
    <div className="screen">
      <title>Rates · Larder</title>
      <div className="rates stack">
        <h1>Rates</h1>
        <p className="muted">
          Exchange rates serve every collection. An amount converts at its day’s rate, or the last one before
          it.
        </p>
        {data && <RateFilesCard files={data.files} />}
        {data && <TypedRatesCard {...data} />}
        {data && data.coverage.length > 0 && (
          <section className="card stack" aria-label="Coverage">
            <h2>Coverage</h2>
            <DataTable label="Rates by currency" columns={COLUMNS} {...allRows(data.coverage)} fitRows={60} />
          </section>
        )}
      </div>
    </div>
  );
}
