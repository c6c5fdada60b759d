/** What changed in the overview's range. Its figures, its chart and its workbook all come from these queries. */
import { dayOf } from '../days.ts';
import {
  andUnit,
  date,
  during,
  has,
  perScrape,
  priceIn,
  stockTurns,
  titleIn,
  where,
  within,
} from './queries.ts';
import type { Slice } from './slice.ts';

/** The labels for items that appear and disappear, and the events of `turnover` that each stands for. */
const EVENTS = {
  New: `= 'added'`,
  Returned: `IN ('returned', 'back in view')`,
  Delisted: `= 'delisted'`,
  'Out of view': `= 'out of view'`,
};

export type TurnLabel = keyof typeof EVENTS;
export const TURNS = Object.keys(EVENTS) as TurnLabel[];

function detailsIn(slice: Slice): string {
  const price = priceIn(slice);
  const amount = price ? `, items.${price.amount} AS price, items.${price.currency} AS currency` : '';
  return `${amount}${andUnit(slice)}${urlIn(slice)}`;
}

const urlIn = (slice: Slice) => (has(slice, 'url') ? ', items.url' : '');

/** `turnover` has only days, but a new item also has its time. A source's first day adds everything, and is left out. */
function turnedIn(slice: Slice, turn: TurnLabel): (string | false)[] {
  if (!slice.scrapes)
    return [
      within('day', slice),
      turn === 'New' &&
        '(items.source, day) NOT IN (SELECT (source, min(day)) FROM turnover GROUP BY source)',
    ];
  if (turn === 'New') return [during('first_seen', slice)];
  return [
    perScrape(
      slice.scrapes,
      'items.source',
      ({ since, day }) => `day BETWEEN ${date(dayOf(since))} AND ${date(day)}`,
    ),
  ];
}

export const turns = (slice: Slice, turn: TurnLabel) =>
  `SELECT item_id, ${titleIn(slice)} AS item, items.source, day${detailsIn(slice)}
FROM turnover JOIN items USING (item_id)${where(
    slice,
    `turnover.event ${EVENTS[turn]}`,
    ...turnedIn(slice, turn),
  )}
ORDER BY day DESC, item, item_id`;

export const turnsPerDay = (slice: Slice) =>
  TURNS.map(
    (turn) =>
      `SELECT day, '${turn}' AS turn, count(*) AS items FROM (\n${turns(slice, turn)}\n) GROUP BY day`,
  ).join('\nUNION ALL\n');

const COMPARISONS = { drops: '<', rises: '>', both: '<>' };

/** The items whose moves in the range left them cheaper, or dearer, than they were before it. */
export const netMoves = (
  slice: Slice,
  direction: keyof typeof COMPARISONS,
  withSales: boolean,
) => `WITH ranged AS (
  -- After another currency, or another product under the same key, a move does not go on from the one before.
  SELECT *, (old_price, currency) IS DISTINCT FROM lag((price, currency)) OVER (PARTITION BY item_id ORDER BY observed_at) AS starts
  FROM moves WHERE ${during('observed_at', slice, 'source')}${withSales ? '' : ` AND kind = 'price change'`}
), net AS (
  SELECT item_id, arg_max_null(currency, observed_at) AS currency,
    arg_max(old_price, observed_at) FILTER (starts) AS old_price, arg_max(price, observed_at) AS price
  FROM ranged GROUP BY item_id
)
SELECT item_id, ${titleIn(slice)} AS item, items.source, net.old_price, net.price, net.currency,
  percent_change(net.old_price, net.price) AS change_pct${andUnit(slice)}${urlIn(slice)}
FROM net JOIN items USING (item_id)${where(slice, `net.price ${COMPARISONS[direction]} net.old_price`)}
ORDER BY 7${direction === 'drops' ? '' : ' DESC'}, 2, 1`;

/** A query for each kind of change that the collection can have, under the name of its figure and its sheet. */
export const changeQueries = (slice: Slice, withSales: boolean): Record<string, string> => ({
  ...(priceIn(slice) && {
    Drops: netMoves(slice, 'drops', withSales),
    Rises: netMoves(slice, 'rises', withSales),
  }),
  ...Object.fromEntries(TURNS.map((turn) => [turn, turns(slice, turn)])),
  ...(has(slice, 'in_stock') && {
    'Back in stock': stockTurns(slice, true),
    'Sold out': stockTurns(slice, false),
  }),
});
