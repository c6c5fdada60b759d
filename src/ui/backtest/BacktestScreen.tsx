import { followedIn, wordsFor } from '../../core/recipe/followed.ts';
import { NoItems } from '../items/NoItems.tsx';
import { useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { Results } from './Results.tsx';
import { useTrials } from './trials.ts';

const WARMUPS = ['3', '7', '14', '30', '60'].map((days) => [days, `${days} days of warm-up`] as const);

export function BacktestScreen() {
  const { id, sources, columns } = useCollection();
  const [{ warmup = '14' }, update] = useUrlState<'warmup'>();
  const { data: trials, error, isFetching, refetch } = useTrials(id, Number(warmup));
  if (sources.length === 0) return <NoItems />;
  const followed = followedIn(columns);
  const watched = followed?.tracked ? wordsFor(followed) : 'tracked fields';
  return (
    <div className="screen">
      <div className="row">
        <h2>Backtest of the planner</h2>
        <Select
          bare
          label="Warm-up"
          value={warmup}
          options={WARMUPS}
          onChange={(days) => update({ warmup: days })}
        />
        <button type="button" className="button primary" onClick={() => refetch({ cancelRefetch: false })}>
          Run the test
        </button>
        <span className="muted" role="status">
          {isFetching && 'Replaying the history…'}
        </span>
      </div>
      {error && (
        <p className="notice error" role="alert">
          {error.message}
        </p>
      )}
      {trials ? (
        <Results trials={trials} />
      ) : (
        <Empty title="How little could you have fetched?">
          <p>
            The test replays this collection’s history on four budgets, and fetches nothing. After the
            warm-up, the planner sees only the pages that it picks. It is compared with round robin, which
            picks those that have waited longest. An item is fresh on a day that ends with the right {watched}
            .
          </p>
        </Empty>
      )}
    </div>
  );
}
