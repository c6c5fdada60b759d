import { comparisonOf } from '../../core/comparison/comparison.ts';
import { productSheet } from '../../core/comparison/product-queries.ts';
import { pairVerdicts, setAside } from '../../core/comparison/queries.ts';
import {
  describeRest,
  describeSetAside,
  describeVerdict,
  MEDIAN_NOTE,
  verdictOf,
} from '../../core/comparison/wording.ts';
import { countOf } from '../format.ts';
import { rowsOf } from '../rows.ts';
import { type Card, type CardContext, empty, note, sentence } from './card.ts';

const MOST_PAIRS = 6;

export function comparisonCard({ collection, slice }: CardContext): Card | undefined {
  const comparison = comparisonOf(collection, { category: slice.category });
  if (!comparison || collection.sources.length < 2) return undefined;
  return {
    id: 'comparison',
    title: 'Who is cheaper',
    caption: "At each shop's last scrape",
    more: { text: 'Shops', to: { path: 'shops' } },
    isWide: true,
    inputs: collection.ownSource,
    async load(ask) {
      const sql = pairVerdicts(comparison);
      const verdicts = rowsOf(await ask(sql))
        .map(verdictOf)
        .filter(({ shop, rival }) => slice.source === undefined || [shop, rival].includes(slice.source));
      if (verdicts.length === 0) {
        const review = { text: 'Review suggested matches', to: { path: 'matches' }, isNavigation: true };
        return {
          sql,
          blocks: [empty('No product with prices to compare is linked between shops. ', review)],
        };
      }
      const notes = [
        verdicts.length > MOST_PAIRS &&
          `These are the first ${MOST_PAIRS} of ${countOf(verdicts.length, 'pair')} of shops.`,
        MEDIAN_NOTE,
        describeSetAside(rowsOf(await ask(setAside(comparison)))),
        slice.view && 'The view does not narrow this comparison.',
      ];
      return {
        sql,
        blocks: [
          ...verdicts
            .slice(0, MOST_PAIRS)
            .map((verdict) =>
              sentence(describeVerdict(verdict), ' ', { text: describeRest(verdict), style: 'muted' }),
            ),
          note(notes.filter(Boolean).join(' ')),
        ],
        sheets: [
          ['Who is cheaper', sql],
          [
            'Products by shop',
            productSheet(
              comparison,
              collection.sources.map(({ name }) => name),
            ),
          ],
        ],
      };
    },
  };
}
