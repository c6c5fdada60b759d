import { Link } from 'react-router';
import { describeRuleFailure, type FetcherView } from '../../core/fetching/views.ts';
import { PickPriceButton } from '../correct/PickPriceButton.tsx';
import { useCollection } from '../shared/data.ts';
import { extractAgain } from './extract-again.tsx';
import { useFetchers } from './use-fetchers.ts';

export function RuleNotices({ view: { id, fetcher, ruleFailures } }: { view: FetcherView }) {
  const { id: collectionId } = useCollection();
  return ruleFailures.map((failure) => (
    <div key={failure.source} className="notice error row" role="status">
      <span>{describeRuleFailure(failure)} The items keep their last values meanwhile.</span>
      <span className="row push">
        {fetcher.rules.fields.length === 0 ? (
          <PickPriceButton look="button" fetcherId={id} url={failure.url} />
        ) : (
          <>
            <Link to={`/c/${collectionId}/fetch/${id}`}>Mend the rules</Link>
            <button type="button" className="button" onClick={() => extractAgain(collectionId, id)}>
              Extract again…
            </button>
          </>
        )}
      </span>
    </div>
  ));
}

export function AllRuleNotices() {
  return useFetchers()?.map((view) => <RuleNotices key={view.id} view={view} />);
}
