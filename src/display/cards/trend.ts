import { dayOf } from '../../core/days.ts';
import { type Grouping, has, movesOf, type Price } from '../../core/overview/queries.ts';
import { withAnyStatus } from '../../core/overview/slice.ts';
import {
  marketOf,
  marketTrend,
  mostComeAndGo,
  sameItemsTrend,
  TREND_SERIES,
} from '../../core/overview/trend-queries.ts';
import { wordsFor } from '../../core/recipe/followed.ts';
import type { QueryResult } from '../../core/sql/results.ts';
import { countOf, labelOf } from '../format.ts';
import { rowsOf } from '../rows.ts';
import type { Text } from '../text.ts';
import { type Card, type CardContext, type Choice, empty, note } from './card.ts';
import { amountTextOf } from './lists.ts';
import { marketNotes } from './market-notes.ts';
import { type TrendPoint, trendPlot } from './trend-plot.ts';

export const TREND_METHODS = [
  { value: 'same', label: 'Same items' },
  { value: 'market', label: 'The market' },
];

const GROUPINGS = [
  { value: 'category', label: 'By category' },
  { value: 'source', label: 'By source' },
];

export function trendCard(context: CardContext, price: Price): Card {
  const { slice, settings, health } = context;
  const [title, words] = [`${labelOf(price.field.name)} trend`, wordsFor(price.field)];
  return {
    id: 'trend',
    title,
    isWide: true,
    inputs: [settings.trend, settings.by],
    async load(ask) {
      const chosen = TREND_METHODS.find(({ value }) => value === settings.trend)?.value;
      const method = chosen ?? ((await ask(mostComeAndGo(slice))).rows[0]?.[0] ? 'market' : 'same');
      const isMarket = method === 'market';
      // A source that starts or stops would move a category's median, so the market starts by source.
      const isByCategory = settings.by ? settings.by === 'category' : !isMarket;
      const by: Grouping = has(slice, 'category') && isByCategory ? 'category' : 'source';
      const choices: Choice[] = [
        { setting: 'trend', label: 'Trend of', value: method, options: TREND_METHODS },
      ];
      if (has(slice, 'category'))
        choices.push({ setting: 'by', label: 'Trend by', value: by, options: GROUPINGS });

      const sql = (isMarket ? marketTrend : sameItemsTrend)(slice, price, by);
      const result = await ask(sql);
      if (result.rows.length === 0)
        return {
          sql,
          choices,
          blocks: [empty(`No ${words} was listed${isMarket ? ' in a healthy scrape' : ''} in these days.`)],
        };

      const { options, legend } = trendPlot(result, slice, amountTextOf(context));
      const targetOf = ({ time, series }: TrendPoint) => ({
        sql: isMarket
          ? marketOf(slice, price, by, series, dayOf(time))
          : movesOf({ ...withAnyStatus(slice), to: dayOf(time) }, by, series),
      });
      const notes: Text = isMarket
        ? [
            `The market is the median ${words} of all that is listed each day, so it also moves when items come and go.`,
            { text: ' Same items would compare each item only with itself.', isNavigation: true },
            slice.view ? " Here the view tests each day's values, and not the latest or the status." : '',
            ...marketNotes({ health, from: slice.from, to: slice.to, mixesSources: by !== 'source' }),
            ...noRate(result, slice.currency),
          ]
        : [
            'Same items compares each item only with itself, so one that comes or goes is no move.',
            {
              text: ` The market would show the median ${words} of all that is listed each day.`,
              isNavigation: true,
            },
            slice.view?.status ? " The view's test of status is left out here." : '',
          ];
      if (legend.length === TREND_SERIES)
        notes.push(` At most the ${TREND_SERIES} biggest groups are drawn.`);
      return {
        sql,
        choices,
        blocks: [
          { kind: 'chart', label: title, options, legend, targetOf, seriesField: 'line' },
          note(...notes),
        ],
        sheets: [[title, sql]],
      };
    },
  };
}

function noRate(result: QueryResult, currency: string | null): Text {
  const most = rowsOf(result).reduce((count, { no_rate }) => Math.max(count, Number(no_rate ?? 0)), 0);
  if (most === 0) return [];
  return [
    ` Left out of a day's median: up to ${countOf(most, 'price')} with `,
    { text: `no rate to ${currency ?? 'a reporting currency'}`, to: { path: '/rates' } },
    '.',
  ];
}
