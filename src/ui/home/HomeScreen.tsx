import './HomeScreen.css';
import { Plus, Upload } from 'lucide-react';
import { Link, useNavigate } from 'react-router';
import type { CollectionSummary } from '../../core/views.ts';
import { countOf, formatDay } from '../../display/format.ts';
import { UnreadBadge } from '../alerts/UnreadBadge.tsx';
import { createCollection } from '../collection/actions.ts';
import { JoinNotice } from '../command/JoinNotice.tsx';
import { PickFiles, PickFolder } from '../import/PickFiles.tsx';
import { useCollections } from '../shared/data.ts';
import { LinkBox } from '../watch/LinkBox.tsx';
import { DemoLink } from './DemoLink.tsx';
import { SampleButton } from './SampleButton.tsx';

const PROMISES = [
  ['Clean items', 'Prices, stock and dates are read from a page, or from whatever your scraper wrote.'],
  ['Their whole history', 'Every change is kept and charted, and a drop in price raises an alert.'],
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
            <h1>Watch a price, or keep what you scrape</h1>
            <p>
              Larder turns links and scraper dumps into items with a history. It needs no account, and your
              data stays on this device.
            </p>
          </header>
        ) : (
          <Collections collections={collections} />
        )}
        {isFirstVisit && <JoinNotice />}
        <div className="ways-in">
          <LinkBox />
          <section className="drop-hint">
            <div>
              <h2>
                <Upload /> Drop files or a folder anywhere on this page
              </h2>
              <p className="muted">
                JSONL, JSON, CSV, Excel, Parquet, SQLite or saved web pages; plain, gzipped or zipped
              </p>
            </div>
            <div className="row">
              <PickFiles label="Choose files" />
              <PickFolder />
              <SampleButton collections={collections} />
            </div>
          </section>
          <ul className="other-ways muted">
            <li>
              No link at hand? <DemoLink />
            </li>
            <li>
              Use Crawlee? Drop its storage folder, or see its <Link to="/crawlee">datasets and queues</Link>.
            </li>
            {isFirstVisit && (
              <li>
                Used Larder before? <Link to="/storage">Restore a backup</Link>.
              </li>
            )}
          </ul>
        </div>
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
        {collections.map(({ id, name, items, files, lastSeen, watchedLinks, isWatchList }) => (
          <Link key={id} to={`/c/${id}`} className="card">
            <h2>
              {name} <UnreadBadge collectionId={id} />
            </h2>
            <p className="muted">
              {countOf(items, 'item')} from{' '}
              {isWatchList ? countOf(watchedLinks, 'watched link') : countOf(files, 'file')}
            </p>
            <p className="muted">
              {lastSeen === null
                ? 'No data yet'
                : `Last ${isWatchList ? 'checked' : 'scraped'} ${formatDay(lastSeen)}`}
            </p>
          </Link>
        ))}
      </div>
    </section>
  );
}
