import type { Basket } from '../../core/comparison/basket.ts';
import {
  BasketError,
  type Contents,
  chosenContents,
  readWeights,
} from '../../core/comparison/basket-lines.ts';
import { basketCells, basketCosts } from '../../core/comparison/basket-queries.ts';
import { type Comparison, comparisonOf } from '../../core/comparison/comparison.ts';
import type { Row } from '../../core/sql/results.ts';
import type { SourceHealth } from '../../core/views.ts';
import { countOf } from '../format.ts';
import { type Ask, allRowsOf, rowsOf } from '../rows.ts';
import { basketVerdict, costOf, coverageOf, NO_COSTS } from '../verdicts.ts';
import {
  type Card,
  type CardContext,
  type Content,
  empty,
  type ListColumn,
  note,
  notice,
  sentence,
} from './card.ts';
import { isNarrowed, offersDay } from './comparison.ts';

export function basketCards(context: CardContext, everySource: SourceHealth[]): Card[] {
  const { collection, slice, readLookup } = context;
  const { asOf, caption } = offersDay(context, everySource);
  const comparison = comparisonOf(collection, { asOf });
  if (!comparison) return [];
  return collection.baskets.map((basket) => ({
    id: `basket ${basket.id}`,
    title: `Basket: ${basket.name}`,
    caption: isNarrowed(slice) ? `${caption}, whatever the other filters` : caption,
    more: { text: 'Lines and index', to: { path: `shops/baskets/${encodeURIComponent(basket.id)}` } },
    isWide: true,
    inputs: [basket, collection.lookups, collection.ownSource, asOf],
    async load(ask) {
      try {
        const contents = basket.weights
          ? await readWeights(collection, basket.weights, readLookup, (sql) => allRowsOf(ask, sql))
          : chosenContents(basket);
        return await costsOf(basket, contents, comparison, ask);
      } catch (error) {
        if (error instanceof BasketError) return { blocks: [notice(error.message)] };
        throw error;
      }
    },
  }));
}

async function costsOf(
  { name }: Basket,
  contents: Contents,
  comparison: Comparison,
  ask: Ask,
): Promise<Content> {
  const [all, skipped] = [contents.lines.length, contents.skipped.length];
  if (all === 0) return { blocks: [empty('It has no lines yet.')] };
  const sql = basketCosts(comparison, contents);
  const rows = rowsOf(await ask(sql));
  if (rows.length === 0) return { sql, blocks: [empty(NO_COSTS)] };
  const verdict = basketVerdict(rows, all, comparison.currency) ?? ['No line is on sale at all these shops.'];
  return {
    sql,
    blocks: [
      sentence(...verdict),
      {
        kind: 'list',
        label: `Cost of ${name}`,
        columns: [shopColumn(comparison), ...costColumns(rows, all, comparison)],
        rows,
        sql,
        hasMore: false,
      },
      note(
        'Like for like counts only the lines that all these shops have.',
        skipped > 0 ? ` Left out, for want of a weight: ${countOf(skipped, 'row')} of its table.` : '',
      ),
    ],
    sheets: [
      [`Basket - ${name}`, sql],
      [`Lines - ${name}`, basketCells(comparison, contents)],
    ],
  };
}

const shopColumn = ({ ownSource }: Comparison): ListColumn => ({
  id: 'source',
  header: 'Shop',
  kind: 'name',
  cell: ({ source }) => [`${source}${source === ownSource ? ' (mine)' : ''}`],
});

/** `all` is the number of the basket's lines. */
export function costColumns(rows: Row[], all: number, { currency }: Comparison): ListColumn[] {
  const cost = (id: 'cost' | 'common_cost', header: string): ListColumn => ({
    id,
    header,
    kind: 'number',
    cell: (row) => [costOf(row, id, rows, currency) || '–'],
  });
  return [
    cost('common_cost', 'Like for like'),
    cost('cost', 'All that it has'),
    {
      id: 'lines',
      header: 'Which covers',
      kind: 'number',
      cell: (row) => [coverageOf(row.lines, row.weight_share, all)],
    },
  ];
}
