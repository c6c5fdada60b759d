import './HomeScreen.css';
import { Plus } from 'lucide-react';
import { Link, useNavigate } from 'react-router';
import type { CollectionSummary } from '../../core/views.ts';
import { countOf, formatDay } from '../../display/format.ts';
import { UnreadBadge } from '../alerts/UnreadBadge.tsx';
import { createCollection } from '../collection/actions.ts';
import { PickFiles, PickFolder } from '../import/PickFiles.tsx';
import { useCollections } from '../shared/data.ts';
import { DemoLink } from './DemoLink.tsx';
import { SampleButton } from './SampleButton.tsx';

const PROMISES = [
  ['Clean items', 'Prices, stock and dates are read from whatever your scraper wrote. Repeats are merged.'],
  ['Their whole history', 'Every change is kept and charted, and leads back to the line that it came from.'],
  ['SQL and Parquet', 'Query with DuckDB, even offline. Export Parquet, CSV, Excel or JSONL.'],
];

export function HomeScreen() {
  const { data: collections } = useCollections();
  if (!collections) return null;
  const isFirstVisit = collections.length === 0;
  return (
    <div className="screen">
      <div className="home">
        {isFirstVisit ? (
          <header>
            <h1>Keep what you scrape</h1>
            <p>
              Larder turns a folder of scraper dumps into items with a history. It runs in this browser, and
              your data goes nowhere else.
            </p>
          </header>
        ) : (
          <Collections collections={collections} />
        )}
        <section className="drop-hint">
          <h2>Drop files or a folder anywhere on this page</h2>
          <p className="muted">JSONL, JSON, CSV, Excel, Parquet or SQLite; plain, gzipped or zipped</p>
          <div className="row">
            <PickFiles label="Choose files" />
            <PickFolder />
            <SampleButton collections={collections} />
          </div>
          <p className="muted">
            No scraper? <DemoLink />
          </p>
          <p className="muted">
            Use Crawlee? Drop its storage folder, or see its <Link to="/crawlee">datasets and queues</Link>.
          </p>
        </section>
        {isFirstVisit && (
          <p className="muted">
            Used Larder before? <Link to="/storage">Restore a backup</Link>.
          </p>
        )}
        {isFirstVisit && (
          <ul className="tiles">
            {PROMISES.map(([title, text]) => (
              <li key={title}>
                <h2>{title}</h2>
                <p className="muted">{text}</p>
              </li>
            ))}
          </ul>
        )}
      </div>
    </div>
  );
}

function Collections({ collections }: { collections: CollectionSummary[] }) {
  const navigate = useNavigate();
  return (
    <section>
      <div className="row">
        <h1>Collections</h1>
        <button type="button" className="button push" onClick={() => createCollection(navigate)}>
          <Plus /> New collection
        </button>
      </div>
      <div className="tiles">
        {collections.map(({ id, name, items, files, lastSeen }) => (
          <Link key={id} to={`/c/${id}`} className="card">
            <h2>
              {name} <UnreadBadge collectionId={id} />
            </h2>
            <p className="muted">
              {countOf(items, 'item')} from {countOf(files, 'file')}
            </p>
            <p className="muted">
              {lastSeen === null ? 'No data yet' : `Last scraped ${formatDay(lastSeen)}`}
            </p>
          </Link>
        ))}
      </div>
    </section>
  );
}
