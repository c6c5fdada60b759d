/** Which cards a collection's overview has, and in which order. */
import type { ReadLookup } from '../../core/comparison/basket-lines.ts';
import { DAY } from '../../core/days.ts';
import { describeFilter } from '../../core/items/filter-sql.ts';
import { turns } from '../../core/overview/change-queries.ts';
import { allTimeLows, biggestMoves, has, priceIn, stockTurns } from '../../core/overview/queries.ts';
import { chooseSlice, daysWithItems } from '../../core/overview/slice.ts';
import { wordsFor } from '../../core/recipe/followed.ts';
import { arranged } from '../../core/report/arrangement.ts';
import type { CollectionView, SourceHealth } from '../../core/views.ts';
import { formatDay } from '../format.ts';
import { basketCards } from './baskets.ts';
import { type Card, type CardContext, type Notice, notice, type Settings } from './card.ts';
import { comparisonCard } from './comparison.ts';
import { fieldChangesCard } from './field-changes.ts';
import { nowCard, totalsCard } from './figures.ts';
import { healthCard } from './health.ts';
import { lifetimeCard } from './lifetimes.ts';
import { itemsCard } from './lists.ts';
import { fetchCards, pinnedCard } from './query-cards.ts';
import { summaryCard } from './summary.ts';
import { trendCard } from './trend.ts';
import { turnoverCard } from './turnover.ts';

export interface OverviewInput {
  collection: CollectionView;
  /** Of every source. */
  health: SourceHealth[];
  settings: Settings;
  today: number;
  readLookup: ReadLookup;
}

export interface Overview extends CardContext {
  /** The saved view in words, if one is chosen. */
  viewNote: string | undefined;
  /** What is wrong with the chosen dates. */
  dateFault: string | undefined;
  /** In the user's order, hidden ones too. */
  cards: Card[];
  usualOrder: string[];
  shown: Card[];
  /** The fault in the dates, and the notices of hidden cards: hiding a card must not hide that a scrape is broken. */
  notices: Notice[];
}

export function overviewOf(
  { collection, health: everySource, settings, today, readLookup }: OverviewInput,
  listRows: number,
): Overview {
  const view = collection.views.find(({ id }) => id === settings.view);
  const chosen = settings.source ?? view?.filter.source;
  const health = everySource.filter(({ source }) => source === (chosen ?? source));
  const slice = chooseSlice(collection, health, { ...settings, view: view?.filter });
  const context = {
    collection,
    health,
    settings,
    slice,
    withSales: settings.sales !== 'no',
    today,
    readLookup,
    listRows,
  };
  const usual = cardsOf(context, everySource);
  const cards = arranged(usual, collection.arrangement?.order);
  const isHidden = ({ id }: Card) => collection.arrangement?.hidden.includes(id);
  const dateFault = faultInDates(settings, health);
  return {
    ...context,
    dateFault,
    viewNote:
      view &&
      `${view.name}: ${describeFilter(view.filter, collection)}. Items are picked by their latest values.`,
    cards,
    usualOrder: usual.map(({ id }) => id),
    shown: filled(cards.filter((card) => !isHidden(card))),
    notices: [
      ...(dateFault ? [notice(dateFault)] : []),
      ...cards.filter(isHidden).flatMap(({ notices = [] }) => notices),
    ],
  };
}

function faultInDates({ from, to }: Settings, health: SourceHealth[]): string | undefined {
  const spell = (day: number) => formatDay(day * DAY);
  if (from !== undefined && to !== undefined && from > to)
    return `From is after To, so these are the days from ${spell(to)} to ${spell(from)}.`;
  const days = daysWithItems(health);
  const [first, last] = [days[0], days.at(-1)];
  if (from !== undefined && last !== undefined && from > last)
    return `The dates start on ${spell(from)}, after the last scrape, which was on ${spell(last)}.`;
  if (to !== undefined && first !== undefined && to < first)
    return `The dates end on ${spell(to)}, before the first scrape, which was on ${spell(first)}.`;
  return undefined;
}

export function datesOf({ slice }: CardContext): string {
  const [from, to] = [formatDay(slice.from * DAY), formatDay(slice.to * DAY)];
  return from === to ? `On ${to}` : `From ${from} to ${to}`;
}

function cardsOf(context: CardContext, everySource: SourceHealth[]): Card[] {
  const { collection, slice, withSales } = context;
  const { isWatchList } = collection;
  const hasDays = everySource.some(({ days }) => days.length > 1);
  // Links are checked several times a day.
  const hasHistory =
    hasDays || (isWatchList && everySource.some(({ days }) => days.some((day) => day.sightings > day.items)));
  const followed = priceIn(slice);
  const price = hasHistory && followed?.field.tracked ? followed : undefined;
  const words = price && wordsFor(price.field);
  const dated = (card: Card): Card => ({ ...card, caption: datesOf(context) });
  const list = (id: string, title: string, sql: string, none: string) =>
    dated(itemsCard(context, id, title, sql, `${none} in these days.`));
  return [
    summaryCard(context),
    price && [
      list('drops', 'Biggest drops', biggestMoves(slice, 'drops', withSales), `No ${words} dropped`),
      list('rises', 'Biggest rises', biggestMoves(slice, 'rises', withSales), `No ${words} rose`),
    ],
    hasHistory && !isWatchList && turnoverCard(context),
    hasHistory && [
      list('new', 'New', turns(slice, 'New'), 'No item is new'),
      list('delisted', 'Delisted', turns(slice, 'Delisted'), 'No item was delisted'),
    ],
    hasDays && price && trendCard(context, price),
    comparisonCard(context, everySource),
    basketCards(context, everySource),
    collection.queries.flatMap((query) => (query.chart ? pinnedCard(context, query, query.chart) : [])),
    nowCard(context),
    hasHistory && dated(totalsCard(context)),
    price && list('lows', 'All-time lows', allTimeLows(slice), `No ${words} reached a new low`),
    hasHistory &&
      has(slice, 'in_stock') &&
      list('restocked', 'Back in stock', stockTurns(slice, true), 'Nothing came back in stock'),
    !isWatchList && healthCard(context),
    collection.hasFetched &&
      fetchCards(context).filter(
        ({ id }) => !isWatchList || (id === 'spending' ? collection.hasProvider : hasDays),
      ),
    hasHistory && !isWatchList && lifetimeCard(context),
    hasHistory && slice.columns.some(({ tracked }) => tracked) && fieldChangesCard(context),
  ].flatMap((cards) => cards || []);
}

/** Narrow cards stand in pairs, and one with no neighbour takes the whole row. */
function filled(cards: Card[]): Card[] {
  let isSecond = false;
  return cards.map((card, index) => {
    const next = cards[index + 1];
    const isWide = !isSecond && Boolean(card.isWide || !next || next.isWide);
    isSecond = !isWide && !isSecond;
    return { ...card, isWide };
  });
}
