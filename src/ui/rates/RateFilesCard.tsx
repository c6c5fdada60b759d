import { useMutation } from '@tanstack/react-query';
import { RefreshCw, Trash2, Upload } from 'lucide-react';
import { store } from '../../client/store.ts';
import { RATES_SERVICE } from '../../core/content-security-policy.ts';
import type { AddedRates, RatesView } from '../../core/rates/views.ts';
import { Picker } from '../import/PickFiles.tsx';
import { attempt, confirmLoss } from '../shared/ask.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { formatSpan } from './format.ts';
import { importRates } from './import-rates.tsx';

type StoredFile = RatesView['files'][number];

const remove = ({ name, sha256 }: StoredFile) =>
  attempt('The file was not removed', async () => {
    const consequence = 'Amounts will convert at the rates that remain, and not at all where none does.';
    if (await confirmLoss(`Remove ${name}?`, consequence, 'Remove')) await store.removeRates(sha256);
  });

const COLUMNS: TableColumn<StoredFile>[] = [
  { id: 'name', header: 'File', isName: true, cell: ({ name }) => name },
  {
    id: 'days',
    header: 'Days',
    card: 'bare',
    cell: ({ span }) => (span ? formatSpan(span) : <span className="badge">Damaged</span>),
  },
  {
    id: 'remove',
    header: 'Remove',
    card: 'bare',
    cell: (file) => (
      <button
        type="button"
        className="button quiet"
        aria-label={`Remove ${file.name}`}
        onClick={() => remove(file)}
      >
        <Trash2 />
      </button>
    ),
  },
];

export function RateFilesCard({ files }: Pick<RatesView, 'files'>) {
  const update = useMutation({ mutationFn: () => store.updateRates() });
  return (
    <section className="card stack" aria-label="Published rates">
      <div className="row">
        <h2>Published rates</h2>
        <Picker className="button push" input={{ multiple: true }} onPick={importRates}>
          <Upload /> Choose files
        </Picker>
        <button
          type="button"
          className="button primary"
          disabled={update.isPending}
          onClick={() => update.mutate()}
        >
          <RefreshCw className={update.isPending ? 'spin' : undefined} /> Update rates
        </button>
      </div>
      <p className="muted">
        Update rates asks {new URL(RATES_SERVICE).host} for the European Central Bank’s rates, and sends it
        only dates. Or drop the bank’s <code>eurofxref-hist.zip</code> anywhere in Larder.
      </p>
      {update.error && (
        <p className="notice error" role="alert">
          {update.error.message}
        </p>
      )}
      {update.data && (
        <p className="notice good" role="status">
          {outcomeOf(update.data)}
        </p>
      )}
      {files.some(({ span }) => !span) && (
        <p className="notice">A damaged file is left out. Import its original again, or restore a backup.</p>
      )}
      {files.length > 0 && (
        <DataTable label="Rates files" columns={COLUMNS} {...allRows(files)} fitRows={6} />
      )}
    </section>
  );
}

function outcomeOf(added: AddedRates[]): string {
  const [first, last] = [added[0], added.at(-1)];
  if (!first || !last) return 'The rates are up to date.';
  return `Fetched rates for ${formatSpan({ firstDay: first.firstDay, lastDay: last.lastDay })}.`;
}
