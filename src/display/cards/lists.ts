/** The cards that list items, and their columns. */
import { priceIn } from '../../core/overview/queries.ts';
import { withUnit } from '../../core/recipe/followed.ts';
import type { Cell, Row } from '../../core/sql/results.ts';
import { shortened } from '../../core/wording.ts';
import { directionOf, formatDay, formatPercent, labelOf } from '../format.ts';
import { amountFormatOf } from '../rounded.ts';
import { type Ask, rowsOf } from '../rows.ts';
import type { Span } from '../text.ts';
import { type Card, type CardContext, empty, type List, type ListColumn } from './card.ts';

export const LONGEST_TEXT = 300;

export const amountTextOf =
  ({ collection, slice }: CardContext, field = priceIn(slice)?.field) =>
  (amount: Cell | undefined, currency: Cell | undefined, unit: Cell | undefined) =>
    withUnit(
      amountFormatOf(field?.name, collection.recipes)(amount, currency),
      typeof unit === 'string' ? unit : null,
    );

export type AmountText = ReturnType<typeof amountTextOf>;

export const itemLink = ({ item, item_id }: Row): Span => ({
  text: shortened(String(item), LONGEST_TEXT),
  to: { path: `items/${item_id}` },
});

export const moveOf = (percent: number): Span => ({
  text: formatPercent(percent),
  style: directionOf(percent),
});

const ITEM: ListColumn = {
  id: 'item',
  header: 'Item',
  kind: 'name',
  cell: (row) => [
    ...(String(row.kind).startsWith('sale')
      ? [{ text: String(row.kind), style: 'badge' } as const, ' ']
      : []),
    itemLink(row),
  ],
};

const SOURCE: ListColumn = {
  id: 'source',
  header: 'Source',
  kind: 'source',
  cell: ({ source }) => [String(source)],
};

export const itemColumns = ({ collection, slice }: CardContext) =>
  collection.sources.length > 1 && slice.source === undefined ? [ITEM, SOURCE] : [ITEM];

export const dayColumn = (id: string, header = 'When'): ListColumn => ({
  id,
  header,
  kind: 'day',
  cell: (row) => [formatDay(Date.parse(String(row[id])))],
});

const amountColumn = (id: string, header: string, amountText: AmountText): ListColumn => ({
  id,
  header,
  kind: 'number',
  cell: (row) => [amountText(row[id], row.currency, row.unit)],
});

const MOVE: ListColumn = {
  id: 'change_pct',
  header: 'Move',
  kind: 'number',
  cell: ({ change_pct }) => (change_pct === null ? [] : [moveOf(Number(change_pct))]),
};

/** The first rows of a query, in those of the columns that it has. */
export async function listOf(
  ask: Ask,
  label: string,
  sql: string,
  columns: ListColumn[],
  most: number,
): Promise<List> {
  const result = await ask(`${sql}\nLIMIT ${most + 1}`);
  return {
    kind: 'list',
    label,
    sql,
    columns: columns.filter(({ id }) => result.columns.some(({ name }) => name === id)),
    rows: rowsOf(result).slice(0, most),
    hasMore: result.rows.length > most,
  };
}

/** The query has the columns of `moves`, or some of them. */
export function itemsCard(context: CardContext, id: string, title: string, sql: string, none: string): Card {
  const price = priceIn(context.slice);
  const columns = [
    ...itemColumns(context),
    ...(price
      ? [
          amountColumn('old_price', 'Was', amountTextOf(context)),
          amountColumn('price', labelOf(price.field.name), amountTextOf(context)),
        ]
      : []),
    MOVE,
    dayColumn('observed_at'),
    dayColumn('day'),
  ];
  return {
    id,
    title,
    async load(ask) {
      const list = await listOf(ask, title, sql, columns, context.listRows);
      return { sql, blocks: [list.rows.length > 0 ? list : empty(none)], sheets: [[title, sql]] };
    },
  };
}
