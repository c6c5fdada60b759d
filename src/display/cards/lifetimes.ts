import { lineY, type PlotOptions, pointerX, ruleY, tip } from '@observablehq/plot';
import { lifetimes, survival } from '../../core/overview/lifetime-queries.ts';
import { seriesColor } from '../charts/palette.ts';
import { countOf, formatNumber, formatShare } from '../format.ts';
import { rowsOf, sumOf } from '../rows.ts';
import { type Card, type CardContext, empty, note, sentence } from './card.ts';

const TITLE = 'How long listings last';

interface Point {
  days: number;
  /** The share that is still listed after that many days. */
  share: number;
}

export const lifetimeCard = ({ slice }: CardContext): Card => ({
  id: 'lifetimes',
  title: TITLE,
  isWide: true,
  isLazy: true,
  async load(ask) {
    const sql = `${lifetimes(slice)}\nORDER BY days DESC, item, item_id`;
    const rows = rowsOf(await ask(survival(slice)));
    const timed = rows.filter(({ days }) => days !== null);
    const points = timed.map(
      (row): Point => ({ days: Number(row.days), share: Number(row.listed_pct) / 100 }),
    );
    const [items, gone, outOfView] = [
      sumOf(timed, 'items'),
      sumOf(timed, 'gone'),
      sumOf(timed, 'out_of_view'),
    ];
    const untimed = sumOf(rows, 'items') - items;
    const notes = [
      items > 0 &&
        `Of ${countOf(items, 'new listing')}, ${gone > 0 ? formatNumber(gone) : 'none'} went. Those still listed count for as long as they have been watched.`,
      outOfView > 0 &&
        `Of those that went, ${formatNumber(outOfView)} may only have dropped off the end of a scrape that stops at a fixed count.`,
      untimed > 0 &&
        `Left out: ${countOf(untimed, 'item')} from a source's first scrape, whose start is not known.`,
    ].filter(Boolean);
    const blocks = [
      items === 0 ? empty('No listing is known to have begun in these days.') : sentence(verdictOf(points)),
    ];
    if (gone > 0) blocks.push({ kind: 'chart', label: TITLE, options: plotOf(points), legend: [] });
    if (notes.length > 0) blocks.push(note(notes.join(' ')));
    return { sql, blocks, sheets: items > 0 ? [[TITLE, survival(slice)]] : [] };
  },
});

function verdictOf(points: Point[]): string {
  const half = points.find(({ share }) => share <= 0.5);
  if (half) return `Half of new listings are gone within ${countOf(half.days, 'day')}.`;
  const { days = 0, share = 1 } = points.at(-1) ?? {};
  if (days === 0) return 'It is too early to tell.';
  return `${formatShare(share)} of new listings are still there after ${countOf(days, 'day')}.`;
}

function plotOf(points: Point[]): PlotOptions {
  const place = { x: 'days', y: 'share' };
  const title = ({ days, share }: Point) =>
    `${formatShare(share)} still listed\nafter ${countOf(days, 'day')}`;
  return {
    height: 170,
    marginLeft: 52,
    marginBottom: 36,
    x: {
      label: 'Days since first seen',
      labelArrow: 'none',
      tickFormat: (days: number) => (Number.isInteger(days) ? formatNumber(days) : ''),
    },
    y: { domain: [0, 1], grid: true, ticks: 2, tickFormat: formatShare, label: null },
    marks: [
      ruleY([0], { strokeOpacity: 0.5 }),
      lineY([{ days: 0, share: 1 }, ...points], {
        ...place,
        curve: 'step-after',
        stroke: seriesColor(0),
        strokeWidth: 1.8,
      }),
      tip(points, pointerX({ ...place, title, lineHeight: 1.3 })),
    ],
  };
}
