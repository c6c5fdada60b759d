import { comparisonOf } from '../../core/comparison/comparison.ts';
import { productSheet } from '../../core/comparison/product-queries.ts';
import { pairVerdicts, setAside, sharedCategories } from '../../core/comparison/queries.ts';
import { describeSetAside, MEDIAN_NOTE, NO_VERDICT, verdictOf } from '../../core/comparison/wording.ts';
import { DAY } from '../../core/days.ts';
import { chooseSlice, type Slice } from '../../core/overview/slice.ts';
import type { Row } from '../../core/sql/results.ts';
import type { SourceHealth } from '../../core/views.ts';
import { countOf, formatDay } from '../format.ts';
import { rowsOf } from '../rows.ts';
import { verdictText } from '../verdicts.ts';
import { type Block, type Card, type CardContext, empty, note, sentence } from './card.ts';

const MOST_PAIRS = 6;

/** The day up to which offers are taken, unless it is the last, and a caption that says so. */
export function offersDay({ collection, settings, slice }: CardContext, everySource: SourceHealth[]) {
  const lastDay = chooseSlice(collection, everySource, {}).to;
  // The dates of one source end with its last scrape, but its rivals' later ones count unless the user has set an end.
  const asOf = settings.to !== undefined && slice.to < lastDay ? slice.to : undefined;
  return { asOf, caption: `At each shop's last scrape up to ${formatDay((asOf ?? lastDay) * DAY)}` };
}

export function comparisonCard(context: CardContext, everySource: SourceHealth[]): Card | undefined {
  const { collection, slice } = context;
  const { asOf, caption } = offersDay(context, everySource);
  const comparison = comparisonOf(collection, { scope: slice, asOf });
  if (!comparison || collection.sources.length < 2) return undefined;
  return {
    id: 'comparison',
    title: 'Who is cheaper',
    caption,
    more: { text: 'Shops', to: { path: 'shops' } },
    isWide: true,
    inputs: [collection.ownSource, asOf],
    async load(ask) {
      const sql = pairVerdicts(comparison);
      const verdicts = rowsOf(await ask(sql)).map(verdictOf);
      if (verdicts.length === 0 && (await ask(sharedCategories(comparison))).rows.length === 0)
        return { sql, blocks: [nothingLinked(slice)] };
      const offers = rowsOf(await ask(setAside(comparison)));
      const shops = collection.sources
        .map(({ name }) => name)
        .filter((name) => offers.some(({ source }) => source === name));
      const notes = [
        verdicts.length > MOST_PAIRS &&
          `These are the first ${MOST_PAIRS} of ${countOf(verdicts.length, 'pair')} of shops.`,
        verdicts.length > 0 && MEDIAN_NOTE,
        ...describeOffers(offers, slice.source),
      ].filter(Boolean);
      const addRates = offers.some(({ obstacle }) => obstacle === 'no rate')
        ? [{ text: ' Add rates', to: { path: '/rates' }, isNavigation: true }]
        : [];
      return {
        sql,
        blocks: [
          ...(verdicts.length === 0 ? [sentence(NO_VERDICT)] : []),
          ...verdicts.slice(0, MOST_PAIRS).map((verdict) => sentence(...verdictText(verdict))),
          ...(notes.length > 0 ? [note(notes.join(' '), ...addRates)] : []),
        ],
        sheets: [
          ['Who is cheaper', sql],
          ['Products by shop', productSheet(comparison, shops)],
        ],
      };
    },
  };
}

export const isNarrowed = ({ source, category, view }: Slice) =>
  [source, category, view].some((filter) => filter !== undefined);

function nothingLinked(slice: Slice): Block {
  return empty(`No product${isNarrowed(slice) ? ' that passes the filters' : ''} is linked between shops. `, {
    text: 'Review suggested matches',
    to: { path: 'matches' },
    isNavigation: true,
  });
}

/** A chosen source's offers are counted apart from its rivals' offers of the same products. */
function describeOffers(offers: readonly Row[], chosen: string | undefined): string[] {
  if (chosen === undefined) return [describeSetAside(offers)];
  return [
    describeSetAside(
      offers.filter(({ source }) => source === chosen),
      chosen,
    ),
    describeSetAside(
      offers.filter(({ source }) => source !== chosen),
      'its rivals',
    ),
  ];
}
