import './fetch.css';
import { Boxes, CloudDownload, Plus } from 'lucide-react';
import { Link, useNavigate } from 'react-router';
import { fetching } from '../../client/fetching.ts';
import { SiteRules } from '../correct/SiteRules.tsx';
import { DemoLink } from '../home/DemoLink.tsx';
import { ask } from '../shared/ask.tsx';
import { useCollection, useLive } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { ApifyDialog } from './ApifyDialog.tsx';
import { Attempts } from './Attempts.tsx';
import { FetcherCard } from './FetcherCard.tsx';
import { useFetchers } from './use-fetchers.ts';

export function FetchScreen() {
  const { id, hasFetched, items } = useCollection();
  const navigate = useNavigate();
  const fetchers = useFetchers();
  const { data: rules, error } = useLive(`site rules ${id}`, () => fetching.listSiteRules(id));
  if (error) throw error;
  if (!fetchers || !rules) return null;
  const actions = (
    <div className="row">
      <Link className="button primary" to="new">
        <Plus /> New fetcher
      </Link>
      <button
        type="button"
        className="button"
        onClick={() =>
          ask((close) => <ApifyDialog collectionId={id} navigate={navigate} close={() => close()} />)
        }
      >
        <CloudDownload /> Pull from Apify
      </button>
      <Link className="button" to="/crawlee">
        <Boxes /> Crawlee
      </Link>
      {items > 0 && (
        <Link className="button" to="../backtest">
          What would the planner save?
        </Link>
      )}
    </div>
  );
  return (
    <div className="screen">
      {fetchers.length > 0 || hasFetched || rules.length > 0 ? (
        actions
      ) : (
        <Empty title="Let Larder fetch the pages">
          <p>
            A fetcher gets pages directly or through an extraction API, and pays only for those that are worth
            it. To see a run with no key: <DemoLink />.
          </p>
          <p>
            For a few products, it is quicker to <Link to="../watching">paste their links</Link>.
          </p>
          {actions}
        </Empty>
      )}
      {fetchers.map((view) => (
        <FetcherCard key={view.id} view={view} />
      ))}
      <SiteRules rules={rules} />
      {hasFetched && <Attempts />}
    </div>
  );
}
