import { ShieldCheck } from 'lucide-react';
import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import type { StorageUse } from '../../core/views.ts';
import { formatSize } from '../../display/format.ts';
import { attempt, tell } from '../shared/ask.tsx';
import { allRows, DataTable, type TableColumn } from '../shared/DataTable.tsx';
import { useLive } from '../shared/data.ts';

const COLUMNS: TableColumn<StorageUse['collections'][number]>[] = [
  {
    id: 'name',
    header: 'Collection',
    isName: true,
    cell: ({ id, name }) => <Link to={`/c/${id}/files`}>{name}</Link>,
  },
  { id: 'raw', header: 'Raw files', numeric: true, cell: ({ raw }) => formatSize(raw) },
  { id: 'tables', header: 'Tables', numeric: true, cell: ({ tables }) => formatSize(tables) },
];

const check = () =>
  attempt('The check did not finish', async () => {
    const { databases, damagedFiles } = await store.check();
    const findings = [
      ...databases
        .filter(({ result }) => result !== 'ok')
        .map(({ collection }) => `The tables of ${collection} were damaged, and have been rebuilt.`),
      ...damagedFiles.map(
        ({ collection, name }) =>
          `The stored copy of ${name} in ${collection} is damaged. Import the original again, or restore a backup.`,
      ),
    ];
    if (findings.length === 0)
      return tell('All is well', 'Every raw file has its original bytes, and every database is sound.');
    return tell(
      'Damage was found',
      [...new Set(findings)].map((finding) => <p key={finding}>{finding}</p>),
    );
  });

export function SpaceCard() {
  const { data } = useLive('space', async () => ({
    ...(await store.storageUse()),
    estimate: await navigator.storage?.estimate?.().catch(() => undefined),
  }));
  if (!data) return null;
  const { collections, rates, storages, journal, estimate: { usage, quota, usageDetails } = {} } = data;
  const layers: [string, number | undefined][] = [
    ['Raw files', collections.reduce((sum, { raw }) => sum + raw, 0)],
    ['Tables', collections.reduce((sum, { tables }) => sum + tables, 0)],
    ['Exchange rates', rates || undefined],
    ['Datasets, stores and queues', storages || undefined],
    ['Journal', journal],
    ['Offline copy of the app', usageDetails?.caches],
  ];
  return (
    <section className="card stack" aria-label="Space">
      <div className="row">
        <h2>Space</h2>
        <button type="button" className="button push" onClick={check}>
          <ShieldCheck /> Check for damage
        </button>
      </div>
      {usage !== undefined && quota !== undefined && (
        <label>
          {formatSize(usage)} used of the {formatSize(quota)} that the browser allows
          <meter value={usage} max={quota} high={quota * 0.8} optimum={0} />
        </label>
      )}
      <dl className="figures">
        {layers.map(
          ([layer, size]) =>
            size !== undefined && (
              <div key={layer}>
                <dt>{layer}</dt>
                <dd>{formatSize(size)}</dd>
              </div>
            ),
        )}
      </dl>
      {collections.length > 0 && (
        <DataTable label="Space by collection" columns={COLUMNS} {...allRows(collections)} fitRows={10} />
      )}
    </section>
  );
}
