import './matches.css';
import { analyse } from '../../client/analytics.ts';
import type { PairList } from '../../core/matching/review.ts';
import { formatNumber } from '../../display/format.ts';
import { useCollection } from '../shared/data.ts';
import { ExportMenu } from '../shared/ExportMenu.tsx';
import { Select } from '../shared/Select.tsx';
import { isSuggested, LISTS } from './lists.ts';
import { NoPairs } from './NoPairs.tsx';
import { Queue } from './Queue.tsx';
import { useKeys } from './use-keys.ts';
import { type Review, useReview } from './use-review.ts';

export function MatchesScreen() {
  const review = useReview();
  const { data, isReady, undo } = review;
  useKeys({ u: undo, 'mod+z': undo });
  return (
    <div className="screen matches">
      <Toolbar review={review} />
      {data &&
        (isReady && data.total > 0 ? <Queue review={review} shown={data} /> : <NoPairs review={review} />)}
      <p className="muted said" role="status">
        {review.said}
      </p>
    </div>
  );
}

function Toolbar({ review }: { review: Review }) {
  const { id, name, sources, columns } = useCollection();
  const { view, filter, search, data, show } = review;
  const counts: Partial<Record<PairList, number>> = (search.isSuccess && data?.counts) || {};
  const lists = (Object.keys(LISTS) as PairList[]).filter(
    (list) => list !== 'gtins' || list === filter.list || data?.counts.gtins,
  );
  const shops = sources.map((source) => source.name);
  const named = columns.some((column) => column.name === 'name') ? ', items.name' : '';
  const exported = `SELECT item_id, links.product_id, items.source, items.key${named}
    FROM larder.links JOIN items USING (item_id) ORDER BY 2, 3, 4`;
  return (
    <div className="row">
      <nav className="row lists" aria-label="Lists of pairs">
        {lists.map((list) => (
          <button
            key={list}
            type="button"
            className="button quiet"
            aria-pressed={list === filter.list}
            onClick={() => show({ list: list === 'recommended' ? undefined : list })}
          >
            {LISTS[list].label} {counts[list] !== undefined && <small>{formatNumber(counts[list])}</small>}
          </button>
        ))}
      </nav>
      <div className="row push">
        {(shops.length > 2 || view.shop) && (
          <Select
            label="Shop"
            bare
            none="All shops"
            value={view.shop}
            options={shops}
            onChange={(shop) =>
              show({ shop, against: shop && shop !== view.against ? view.against : undefined })
            }
          />
        )}
        {view.shop && (
          <Select
            label="Against"
            bare
            none="and any other"
            value={view.against}
            options={shops.filter((shop) => shop !== view.shop).map((shop) => [shop, `and ${shop}`] as const)}
            onChange={(against) => show({ against })}
          />
        )}
        {isSuggested(filter.list) ? (
          <button
            type="button"
            className="button"
            title="Compare every item again, at today's prices"
            disabled={search.isFetching}
            onClick={() => review.searchAgain(true)}
          >
            Search again
          </button>
        ) : (
          filter.list === 'linked' && (
            <ExportMenu
              name={`${name} links`}
              build={(format, signal) =>
                analyse((engine) => engine.exportQuery(id, exported, format), signal)
              }
            />
          )
        )}
      </div>
    </div>
  );
}
