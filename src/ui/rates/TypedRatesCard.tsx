import { Trash2 } from 'lucide-react';
import { store } from '../../client/store.ts';
import { DAY } from '../../core/days.ts';
import type { TypedRate } from '../../core/journal/entries.ts';
import type { RatesView } from '../../core/rates/views.ts';
import { formatDay } from '../../display/format.ts';
import { attempt } from '../shared/ask.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { offerUndo } from '../shared/undo.tsx';
import { formatEquation, formatTypedRate } from './format.ts';
import { RateForm } from './RateForm.tsx';

const remove = (rate: TypedRate) =>
  attempt('The rate was not removed', async () => {
    await store.unsetRate(rate.currency, rate.day);
    offerUndo(`Removed ${formatTypedRate(rate)}.`, () => store.setRate(rate));
  });

const COLUMNS: TableColumn<TypedRate>[] = [
  { id: 'day', header: 'From', cell: ({ day }) => formatDay(day * DAY) },
  {
    id: 'rate',
    header: 'Rate',
    isName: true,
    cell: ({ currency, perEuro }) => formatEquation('EUR', perEuro, currency),
  },
  {
    id: 'inverse',
    header: 'Which is',
    cell: ({ currency, perEuro }) => formatEquation(currency, 1 / perEuro, 'EUR'),
  },
  {
    id: 'remove',
    header: 'Remove',
    card: 'bare',
    cell: (rate) => (
      <button
        type="button"
        className="button quiet"
        aria-label={`Remove the ${rate.currency} rate of ${formatDay(rate.day * DAY)}`}
        onClick={() => remove(rate)}
      >
        <Trash2 />
      </button>
    ),
  },
];

export function TypedRatesCard({ typed, coverage }: RatesView) {
  return (
    <section className="card stack" aria-label="Your own rates">
      <h2>Your own rates</h2>
      <p className="muted">
        A typed rate holds from its day until the currency’s next rate, and wins over a file on the same day.
      </p>
      <RateForm coverage={coverage} typed={typed} />
      {typed.length > 0 && (
        <DataTable label="Typed rates" columns={COLUMNS} {...allRows(typed)} fitRows={8} />
      )}
    </section>
  );
}
