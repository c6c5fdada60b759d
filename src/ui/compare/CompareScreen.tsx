import './compare.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { Link, useNavigate } from 'react-router';
import { store } from '../../client/store.ts';
import { unitIn } from '../../core/recipe/followed.ts';
import { shortened } from '../../display/charts/axes.ts';
import { SERIES_COLORS, seriesColor } from '../../display/charts/palette.ts';
import { countOf } from '../../display/format.ts';
import { Chart } from '../charts/Chart.tsx';
import { useAmounts } from '../item/use-amounts.ts';
import { tablesKey, useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { titleOf } from '../shared/values.tsx';
import { ComparedItems } from './ComparedItems.tsx';
import { comparePlot, type Measure, unitsOf } from './compare-plot.ts';
import { ItemSearch } from './ItemSearch.tsx';

export function CompareScreen() {
  const collection = useCollection();
  const { followed, label } = useAmounts();
  const [state, update] = useUrlState<'items' | 'show'>();
  const wanted = [...new Set(state.items?.split(',').filter(Boolean))];
  const ids = wanted.slice(0, SERIES_COLORS);
  const measure = state.show === 'percent' ? 'percent' : 'price';
  const { data } = useQuery({
    queryKey: [...tablesKey(collection), collection.cacheKey, 'compare', ids],
    queryFn: () => store.compareItems(collection.id, ids),
    placeholderData: keepPreviousData,
    throwOnError: true,
  });
  const choose = (itemIds: string[]) => update({ items: itemIds.join(',') });
  if (!data) return null;

  return (
    <div className="screen">
      <h2>Compare items</h2>
      <div className="row compare-controls">
        {wanted.length < SERIES_COLORS ? (
          <ItemSearch label="Add an item" taken={ids} onPick={(itemId) => choose([...ids, itemId])} />
        ) : (
          <p className="muted">
            A chart holds {SERIES_COLORS} items
            {wanted.length > ids.length && `, of the ${wanted.length} chosen`}. Remove one to see another.
          </p>
        )}
        {followed && (
          <div className="push">
            <Select
              bare
              label="Show"
              value={measure}
              options={[
                ['price', label],
                ['percent', 'Change in percent'],
              ]}
              onChange={(show) => update({ show })}
            />
          </div>
        )}
      </div>
      {data.missing > 0 && (
        <p className="notice">Left out: {countOf(data.missing, 'item')} no longer in the collection.</p>
      )}
      {data.lines.length === 0 ? (
        <Empty title={followed ? 'Put several items on one chart' : 'Put several items side by side'}>
          <p>
            Search for them above, or tick them among the <Link to={`/c/${collection.id}/items`}>items</Link>.
          </p>
        </Empty>
      ) : (
        <>
          {followed && <Prices comparison={data} measure={measure} />}
          <ComparedItems
            items={data.lines.map(({ item }) => item)}
            onRemove={(itemId) => choose(wanted.filter((id) => id !== itemId))}
          />
        </>
      )}
    </div>
  );
}

type Comparison = Awaited<ReturnType<typeof store.compareItems>>;

function Prices({ comparison, measure }: { comparison: Comparison; measure: Measure }) {
  const { id, columns, sources } = useCollection();
  const { words, label, format } = useAmounts();
  const navigate = useNavigate();
  const { currency } = comparison;
  const lines = useMemo(
    () =>
      comparison.lines.map(({ item, points }, index) => ({
        itemId: item.id,
        label: shortened(titleOf(item, columns), 40) + (sources.length > 1 ? ` · ${item.source}` : ''),
        color: seriesColor(index),
        unit: unitIn(item.values, columns),
        points,
      })),
    [comparison, columns, sources.length],
  );
  const options = useMemo(
    () => comparePlot(lines, measure, currency, format),
    [lines, measure, currency, format],
  );
  const foreign =
    measure === 'price'
      ? lines.flatMap(({ points }) => points).filter(({ price, converted }) => price !== converted)
      : [];
  const unrated = foreign.filter(({ converted }) => converted === null).length;
  return (
    <section className="card stack">
      {options ? (
        <Chart
          label={
            measure === 'price'
              ? `${label === 'Price' ? 'Prices' : label} over time`
              : `Change since the first ${words}`
          }
          options={options}
          legend={lines}
          seriesField="itemId"
          pickLabel="Open the item"
          onPick={({ itemId }: { itemId: string }) => navigate(`/c/${id}/items/${itemId}`)}
        />
      ) : (
        <p className="muted">These items have no {words} to draw.</p>
      )}
      {measure === 'price' && unitsOf(lines).length > 1 && (
        <p className="notice">
          These amounts are for different units ({unitsOf(lines).join(', ')}), so only their changes in
          percent compare.
        </p>
      )}
      {foreign.length > unrated && (
        <p className="muted">Other currencies are shown in {currency}, at each day's rate.</p>
      )}
      {unrated > 0 && (
        <p className="notice">
          Left out: {countOf(unrated, 'daily price')} with no rate to {currency}.{' '}
          <Link to="/rates">Add rates</Link>, or show the change in percent.
        </p>
      )}
    </section>
  );
}
