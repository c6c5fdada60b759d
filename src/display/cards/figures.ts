/** The cards of plain figures. */
import { changeQueries } from '../../core/overview/change-queries.ts';
import {
  countsOf,
  has,
  liveItems,
  medianPrices,
  missingOnce,
  type Price,
  priceIn,
  pricesIn,
  text,
} from '../../core/overview/queries.ts';
import type { Slice } from '../../core/overview/slice.ts';
import { wordsFor } from '../../core/recipe/followed.ts';
import type { Row } from '../../core/sql/results.ts';
import { countOf, formatNumber } from '../format.ts';
import { type Ask, rowsOf, sumOf } from '../rows.ts';
import { type Card, type CardContext, type Figure, type Notice, note, notice } from './card.ts';
import { amountTextOf } from './lists.ts';

async function countsFor(ask: Ask, queries: Record<string, string>): Promise<Figure[]> {
  const [counts] = rowsOf(await ask(countsOf(queries)));
  return Object.entries(queries).map(([label, sql]) => {
    const count = Number(counts?.[label]);
    return { label, sql, count, text: formatNumber(count) };
  });
}

export const totalsCard = ({ slice, withSales }: CardContext): Card => ({
  id: 'totals',
  title: 'Over these dates',
  isWide: true,
  async load(ask) {
    const queries = changeQueries(slice, withSales);
    // Most scrapers never have any that are out of view.
    const figures = (await countsFor(ask, queries)).filter(
      ({ label, count }) => label !== 'Out of view' || count,
    );
    const net = note(
      'Drops and rises are the items that ended lower or higher than they began, so a sale that is over is neither.',
    );
    return {
      blocks: [{ kind: 'figures', figures }, ...(priceIn(slice) ? [net] : [])],
      sheets: Object.entries(queries),
    };
  },
});

export const nowCard = (context: CardContext): Card => ({
  id: 'now',
  title: 'Now',
  caption: "At each source's last scrape",
  isWide: true,
  async load(ask) {
    const { slice } = context;
    const price = priceIn(slice);
    const lists = {
      'Missing once': missingOnce(slice),
      ...(has(slice, 'in_stock') && { 'Out of stock': liveItems(slice, 'NOT in_stock') }),
    };
    const [counts, medians] = await Promise.all([
      countsFor(ask, { 'Live items': liveItems(slice), ...lists }),
      price ? ask(medianPrices(slice, price)).then(rowsOf) : [],
    ]);
    return {
      blocks: [
        { kind: 'figures', figures: [...counts, ...(price ? mediansOf(context, price, medians) : [])] },
        ...(price ? unconverted(slice, price, sumOf(medians, 'unconverted')) : []),
      ],
      sheets: Object.entries(lists).map(([name, sql]) => [name, `${sql}\nORDER BY source, key`]),
    };
  },
});

/** One for each unit, since a price per litre and a price per piece have no common median. */
function mediansOf(context: CardContext, price: Price, rows: Row[]): Figure[] {
  const { slice } = context;
  const [label, sql] = [`Median ${wordsFor(price.field)}`, pricesIn(slice, price)];
  if (rows.length === 0) return [{ label, sql, text: '–' }];
  return rows.map(({ unit: cell, median }) => {
    const unit = typeof cell === 'string' ? cell : null;
    const ofUnit = price.unit ? `\n  AND items.unit ${unit === null ? 'IS NULL' : `= ${text(unit)}`}` : '';
    return {
      label,
      sql: `${sql}${ofUnit}\nORDER BY converted`,
      text: amountTextOf(context)(median, slice.currency, unit) || '–',
    };
  });
}

function unconverted(slice: Slice, price: Price, count: number): Notice[] {
  if (count === 0) return [];
  return [
    notice(
      {
        text: countOf(count, 'price'),
        to: { sql: `SELECT * FROM (\n${pricesIn(slice, price)}\n) WHERE converted IS NULL` },
      },
      ` ${count === 1 ? 'has' : 'have'} no rate to ${slice.currency ?? 'a reporting currency'}, and cannot be compared with the others. `,
      { text: 'Add rates', to: { path: '/rates' }, isNavigation: true },
    ),
  ];
}
