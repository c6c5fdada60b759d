import { isPageKey } from '../../core/formats/html/record-keys.ts';
import './ItemScreen.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChartLine } from 'lucide-react';
import { useMemo } from 'react';
import { Link, useParams } from 'react-router';
import { store } from '../../client/store.ts';
import type { Column } from '../../core/recipe/columns.ts';
import { followedIn, followedIndex, SHELF_PRICE } from '../../core/recipe/followed.ts';
import { DEFAULT_SOURCE } from '../../core/recipe/reading.ts';
import type { ItemDetail } from '../../core/views.ts';
import { countOf, formatDay, formatTimeListed, labelOf } from '../../display/format.ts';
import { AddAlertButton } from '../alerts/AddAlertButton.tsx';
import { Chart } from '../charts/Chart.tsx';
import { compareLink } from '../compare/compare-link.ts';
import { correctItemPrice } from '../correct/correct-price.tsx';
import { DealTerms } from '../deals/DealTerms.tsx';
import { tablesKey, useCollection } from '../shared/data.ts';
import { Empty } from '../shared/Empty.tsx';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { titleOf, valueNamed } from '../shared/values.tsx';
import { WatchedNote } from '../watch/WatchedNote.tsx';
import { FieldValue } from './FieldValue.tsx';
import { historyPlot } from './history-plot.ts';
import { Offers } from './Offers.tsx';
import { PriceSummary } from './PriceSummary.tsx';
import { StatusBadge } from './StatusBadge.tsx';
import { Timeline } from './Timeline.tsx';
import { useAmounts } from './use-amounts.ts';

export function ItemScreen() {
  const collection = useCollection();
  const { itemId = '' } = useParams();
  const { data } = useQuery({
    queryKey: [...tablesKey(collection), collection.cacheKey, 'item', itemId],
    queryFn: async () => ({
      detail: await store.detailItem(collection.id, itemId),
      columns: collection.columns,
    }),
    placeholderData: keepPreviousData,
    throwOnError: true,
  });
  if (!data || JSON.stringify(data.columns) !== JSON.stringify(collection.columns)) return null;
  const { detail, columns } = data;
  if (!detail) {
    return (
      <Empty title="This item is not in the collection">
        <p>Its file was removed, or its recipe now has another key or source.</p>
        <Link to="../items">See the items</Link>
      </Empty>
    );
  }
  const { item, sightings, readFrom } = detail;
  const url = valueNamed('url', item.values, columns)?.toString();
  const price = item.values[followedIndex(columns)];
  const hasPrice = followedIndex(columns) !== -1;
  return (
    <div className="screen item-screen">
      <header className="row">
        <div>
          <h2>{titleOf(item, columns)}</h2>
          <p className="muted">
            <StatusBadge status={item.status} /> {item.source !== DEFAULT_SOURCE && `${item.source} · `}
            {countOf(sightings, 'sighting')} from {formatDay(item.firstSeen)} to {formatDay(item.lastSeen)} ·{' '}
            listed for {formatTimeListed(item)}
          </p>
          {collection.watchedLinks > 0 && <WatchedNote itemId={item.id} />}
          <DealTerms columns={columns} values={item.values} />
        </div>
        <div className="row push">
          {readFrom && (
            <button
              type="button"
              className="button"
              onClick={() => correctItemPrice(collection.id, readFrom, url)}
            >
              {valueNamed(SHELF_PRICE, item.values, columns) === null ? 'Pick the price' : 'Wrong price?'}
            </button>
          )}
          {hasPrice && (
            <Link className="button" to={compareLink(collection.id, [item.id])}>
              <ChartLine /> Compare
            </Link>
          )}
          <AddAlertButton scope={{ itemId }} price={typeof price === 'string' ? price : null} />
        </div>
      </header>
      <History detail={detail} />
      <dl className="card item-fields" tabIndex={0}>
        {columns.map(
          ({ name }, column) =>
            !isPageKey(name, collection.recipes) && (
              <div key={name}>
                <dt>{labelOf(name)}</dt>
                <dd>
                  <FieldValue values={item.values} column={column} />
                </dd>
              </div>
            ),
        )}
      </dl>
      {hasPrice && <Offers key={item.id} itemId={item.id} />}
      <Timeline detail={detail} />
    </div>
  );
}

function History({ detail }: { detail: ItemDetail }) {
  const { columns } = useCollection();
  const [{ chart }, update] = useUrlState<'chart'>();
  const { format } = useAmounts();
  const isFilled = ({ name }: Column) =>
    detail.history.some(({ values }) => valueNamed(name, values, columns) !== null);
  const drawable = columns.filter(
    (column) =>
      column.tracked && ['money', 'number'].includes(column.type) && (column.followed || isFilled(column)),
  );
  const named = (wanted?: string) => drawable.find(({ name }) => name === wanted);
  const followed = followedIn(drawable);
  // An item that states no size has no unit price, but still has a shelf price to show.
  const usual = followed && isFilled(followed) ? followed : (named(SHELF_PRICE) ?? followed);
  const shown = named(chart) ?? usual ?? drawable[0];
  const options = useMemo(
    () => shown && historyPlot(detail, shown, columns, format),
    [detail, shown, columns, format],
  );
  if (!shown) return null;
  const wasSoldOut = detail.history.some(({ values }) => valueNamed('in_stock', values, columns) === false);
  return (
    <section className="card item-history">
      <div className="row">
        {shown.followed && options && <PriceSummary detail={detail} />}
        {drawable.length > 1 && (
          <div className="push">
            <Select
              bare
              label="Field to chart"
              value={shown.name}
              options={drawable.map(({ name }) => [name, labelOf(name)] as const)}
              onChange={(name) => update({ chart: name })}
            />
          </div>
        )}
      </div>
      {options ? (
        <Chart label={`${labelOf(shown.name)} over time`} options={options} />
      ) : (
        <p className="muted">No {labelOf(shown.name).toLowerCase()} has been read for this item.</p>
      )}
      {options && wasSoldOut && <p className="muted sold-out-key">Out of stock</p>}
    </section>
  );
}
