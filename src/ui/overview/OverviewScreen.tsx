import './panels.css';
import { useMemo } from 'react';
import { Link } from 'react-router';
import { isoDay } from '../../core/days.ts';
import { describeFilter } from '../../core/items/filter-sql.ts';
import { turns } from '../../core/overview/change-queries.ts';
import {
  allTimeLows,
  biggestMoves,
  has,
  healthOf,
  priceIn,
  stockTurns,
} from '../../core/overview/queries.ts';
import { chooseSlice, type Slice } from '../../core/overview/slice.ts';
import { canBeOnSale, SHELF_PRICE, wordsFor } from '../../core/recipe/followed.ts';
import { AllRuleNotices } from '../fetching/RuleNotices.tsx';
import { HealthNotices } from '../health/HealthNotices.tsx';
import { HealthStrip } from '../health/HealthStrip.tsx';
import { useHealth } from '../health/use-health.ts';
import { NoItems } from '../items/NoItems.tsx';
import { CurrencyPicker } from '../rates/CurrencyPicker.tsx';
import { DayInput, dayIn } from '../shared/DayInput.tsx';
import { useCollection } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { useUrlState } from '../shared/url-state.ts';
import { useCategories } from '../shared/use-categories.ts';
import { Card } from './Card.tsx';
import { ChangesCard } from './ChangesCard.tsx';
import { FetchCards } from './FetchCards.tsx';
import { FieldChangesCard } from './FieldChangesCard.tsx';
import { Figures } from './Figures.tsx';
import { ItemsCard } from './ItemsCard.tsx';
import { LifetimeCard } from './LifetimeCard.tsx';
import { PinnedCard } from './PinnedCard.tsx';
import { TrendCard } from './TrendCard.tsx';
import { TurnoverCard } from './TurnoverCard.tsx';
import { MissingView, useChosenView, ViewSelect } from './ViewSelect.tsx';
import { WhenInView } from './WhenInView.tsx';

export function OverviewScreen() {
  const collection = useCollection();
  const [url] = useUrlState<'from' | 'to' | 'source' | 'category' | 'sales'>();
  const { view, isMissing } = useChosenView();
  const chosenSource = url.source ?? view?.filter.source;
  const everySource = useHealth();
  const health = useMemo(
    () => everySource?.filter(({ source }) => source === (chosenSource ?? source)),
    [everySource, chosenSource],
  );
  if (collection.items === 0) return <NoItems />;
  if (isMissing) return <MissingView />;
  if (!health) return null;

  const slice = chooseSlice(collection, health, {
    ...url,
    view: view?.filter,
    from: dayIn(url.from),
    to: dayIn(url.to),
  });
  const price = priceIn(slice);
  const withSales = url.sales !== 'no';
  const hasHistory = everySource?.some(({ days }) => days.length > 1);
  return (
    <div className="screen">
      <Filters slice={slice} lastDay={chooseSlice(collection, health, {}).to} withSales={withSales} />
      {view && (
        <p className="muted">
          {view.name}: {describeFilter(view.filter, collection)}. Items are picked by their latest values.
        </p>
      )}
      <HealthNotices health={health} />
      {collection.hasFetched && <AllRuleNotices />}
      <div className="panels">
        <Figures slice={slice} />
        {hasHistory && <ChangesCard slice={slice} withSales={withSales} />}
        <Card title="Scrape health" sql={healthOf(slice)} controls={<Link to="../health">Details</Link>}>
          {health.some(({ days }) => days.some(({ day }) => day >= slice.from && day <= slice.to)) ? (
            <HealthStrip health={health} from={slice.from} to={slice.to} />
          ) : (
            <p className="muted">Nothing was scraped in these days.</p>
          )}
        </Card>
        {hasHistory ? (
          <TurnoverCard slice={slice} />
        ) : (
          <Card title="Nothing to compare yet">
            <p className="muted panel-note">
              Import or fetch another day's scrape, and what moved shows here.
            </p>
          </Card>
        )}
        {collection.hasFetched && <FetchCards slice={slice} />}
        {hasHistory && price?.field.tracked && (
          <>
            <TrendCard slice={slice} price={price} health={health} />
            <ItemsCard
              title="Biggest drops"
              sql={biggestMoves(slice, 'drops', withSales)}
              none={`No ${wordsFor(price.field)} dropped in these days.`}
            />
            <ItemsCard
              title="Biggest rises"
              sql={biggestMoves(slice, 'rises', withSales)}
              none={`No ${wordsFor(price.field)} rose in these days.`}
            />
            <ItemsCard
              title="All-time lows"
              sql={allTimeLows(slice)}
              none={`No ${wordsFor(price.field)} reached a new low in these days.`}
            />
          </>
        )}
        {hasHistory && !price?.field.tracked && (
          <>
            <ItemsCard title="New" sql={turns(slice, 'New')} none="No item is new in these days." />
            <ItemsCard
              title="Delisted"
              sql={turns(slice, 'Delisted')}
              none="No item was delisted in these days."
            />
          </>
        )}
        {hasHistory && has(slice, 'in_stock') && (
          <ItemsCard
            title="Back in stock"
            sql={stockTurns(slice, true)}
            none="Nothing came back in stock in these days."
          />
        )}
        {hasHistory && (
          <WhenInView title="How long listings last" layout="wide">
            <LifetimeCard slice={slice} />
          </WhenInView>
        )}
        {hasHistory && slice.columns.some(({ tracked }) => tracked) && (
          <WhenInView title="Fields that changed" layout="wide">
            <FieldChangesCard slice={slice} />
          </WhenInView>
        )}
        {collection.queries.map(
          (query) => query.chart && <PinnedCard key={query.id} query={query} chart={query.chart} />,
        )}
      </div>
    </div>
  );
}

function Filters({ slice, lastDay, withSales }: { slice: Slice; lastDay: number; withSales: boolean }) {
  const { sources } = useCollection();
  const categories = useCategories();
  const price = priceIn(slice);
  const hasSales =
    canBeOnSale(slice.columns) &&
    ['regular_price', SHELF_PRICE].some((usual) => usual !== price?.field.name && has(slice, usual));
  const [, update] = useUrlState<'from' | 'to' | 'source' | 'category' | 'sales'>();
  return (
    <search className="row">
      <DayInput label="From" day={slice.from} onChange={(from) => update({ from })} />
      <span className="muted">to</span>
      <DayInput label="To" day={slice.to} onChange={(to) => update({ to })} />
      <button
        type="button"
        className="button quiet"
        onClick={() => update({ from: slice.from === lastDay ? '' : isoDay(lastDay), to: '' })}
      >
        {slice.from === lastDay ? 'Last 90 days' : 'Last scrape'}
      </button>
      {(sources.length > 1 || slice.source) && (
        <Select
          bare
          label="Source"
          none="All sources"
          value={slice.source}
          options={sources.map(({ name }) => name)}
          onChange={(source) => update({ source })}
        />
      )}
      {has(slice, 'category') && (
        <Select
          bare
          label="Category"
          none="All categories"
          value={slice.category}
          options={categories}
          onChange={(category) => update({ category })}
        />
      )}
      <ViewSelect bare />
      {hasSales && (
        <label>
          <input
            type="checkbox"
            checked={!withSales}
            onChange={() => update({ sales: withSales ? 'no' : '' })}
          />{' '}
          Leave sales out of drops and rises
        </label>
      )}
      <span className="push">{price && <CurrencyPicker />}</span>
    </search>
  );
}
