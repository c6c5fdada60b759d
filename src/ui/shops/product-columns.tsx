import type { Comparison } from '../../core/comparison/comparison.ts';
import { spellSaving } from '../../core/comparison/wording.ts';
import type { StoredRecipe } from '../../core/journal/collection.ts';
import { has } from '../../core/overview/queries.ts';
import type { Row } from '../../core/sql/results.ts';
import { formatAmount } from '../../display/format.ts';
import { formatAmong, isComputed } from '../../display/rounded.ts';
import type { TableColumn } from '../shared/DataTable.tsx';
import { PercentChange } from '../shared/values.tsx';
import { withUnitOf } from './amounts.ts';
import { NO_OFFER, OfferCell } from './OfferCell.tsx';

/** A product's rows of `productCells`. */
export type ProductRow = Row[];

/** Starts the id of a shop's column. */
export const SHOP_COLUMN = 'at:';

export function productColumns(
  comparison: Comparison,
  shops: readonly string[],
  recipes: readonly StoredRecipe[],
): TableColumn<ProductRow>[] {
  const { currency, ownSource, price } = comparison;
  const isWorkedOut = isComputed(price.field.name, recipes);

  /** In the reporting currency where there is a rate. Only a scraped amount keeps every decimal. */
  function amountOf(offer: Row, offers: ProductRow): string {
    const all = offers.map(({ converted, price }) => converted ?? price);
    if (offer.converted !== null && offer.price_currency !== currency)
      return withUnitOf(offer, formatAmong(offer.converted, all, currency));
    const amount = isWorkedOut
      ? formatAmong(offer.price, all, offer.price_currency)
      : formatAmount(offer.price, offer.price_currency);
    return withUnitOf(offer, amount);
  }

  const columns: (TableColumn<ProductRow> | false)[] = [
    {
      id: 'product',
      header: 'Product',
      isName: true,
      sortable: true,
      cell: ([first]) => String(first?.product ?? ''),
    },
    shops[0] === ownSource && {
      id: 'own',
      header: 'Me vs best rival',
      numeric: true,
      card: 'line',
      sortable: true,
      cell: ([first]) => <Gap percent={first?.own_gap_pct} />,
    },
    ...shops.map(
      (shop): TableColumn<ProductRow> => ({
        id: SHOP_COLUMN + shop,
        header: shop === ownSource ? `${shop} (mine)` : shop,
        numeric: true,
        card: 'line',
        sortable: true,
        cell(offers) {
          const offer = offers.find(({ source }) => source === shop);
          return offer ? <OfferCell offer={offer} amount={amountOf(offer, offers)} /> : null;
        },
      }),
    ),
    shops[0] !== ownSource && {
      id: 'spread',
      header: 'Saving',
      numeric: true,
      card: 'line',
      sortable: true,
      cell: ([first]) => (typeof first?.spread_pct === 'number' ? spellSaving(first.spread_pct) : NO_OFFER),
    },
    has(comparison, 'category') && {
      id: 'category',
      header: 'Category',
      wraps: true,
      card: 'hidden',
      sortable: true,
      cell: ([first]) => <span className="muted">{String(first?.category ?? '')}</span>,
    },
  ];
  return columns.filter((column) => column !== false);
}

function Gap({ percent }: { percent: unknown }) {
  return typeof percent === 'number' ? <PercentChange percent={percent} /> : NO_OFFER;
}
