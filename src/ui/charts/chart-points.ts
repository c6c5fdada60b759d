/** The points of a drawn chart, in pixels, and how a pointer or a key finds one. */

export interface ChartPoint<Datum = unknown> {
  datum: Datum;
  text: string;
  series: unknown;
  /** The middle of its mark. */
  x: number;
  y: number;
  /** Zero but for a bar. */
  width: number;
  height: number;
}

/** Within this many pixels a mark is pointed at. Further off, the place along the axis counts most. */
const REACH = 24;
const WEIGHT_ACROSS = 0.01;

/** Whether the points follow each other down the chart, as bars that lie on their side do. */
function runDown(points: readonly ChartPoint[]): boolean {
  const areAlike = (key: 'x' | 'width' | 'height') =>
    points.every((point) => Math.abs(point[key] - (points[0]?.[key] ?? 0)) < 0.01);
  return Boolean(points[0]?.height) && areAlike('height') && (!areAlike('width') || areAlike('x'));
}

function least<Item>(items: readonly Item[], measure: (item: Item) => number): Item | undefined {
  let [found, lowest]: [Item | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const value = measure(item);
    if (value < lowest) [found, lowest] = [item, value];
  }
  return found;
}

export function pointNear<Point extends ChartPoint>(points: readonly Point[], x: number, y: number) {
  const distance = (point: Point, xWeight = 1, yWeight = 1) =>
    Math.hypot(
      xWeight * Math.max(0, Math.abs(x - point.x) - point.width / 2),
      yWeight * Math.max(0, Math.abs(y - point.y) - point.height / 2),
    );
  const nearest = least(points, distance);
  if (!nearest || distance(nearest) <= REACH) return nearest;
  const weights = runDown(points) ? [WEIGHT_ACROSS, 1] : [1, WEIGHT_ACROSS];
  return least(points, (point) => distance(point, ...weights));
}

const ARROWS: Record<string, ['x' | 'y', number]> = {
  ArrowLeft: ['x', -1],
  ArrowRight: ['x', 1],
  ArrowUp: ['y', -1],
  ArrowDown: ['y', 1],
};
const PAGES: Record<string, number> = { Home: -Infinity, End: Infinity, PageUp: -10, PageDown: 10 };

/**
 * Where a key leads, or undefined if it is no key for moving. Arrows along the axis stay in a series, and those across
 * it change series. Series keep one order, so that each can be reached however their lines cross.
 */
export function pointAfterKey<Point extends ChartPoint>(
  points: readonly Point[],
  from: Point | undefined,
  key: string,
): Point | undefined {
  const [along, across] = runDown(points) ? (['y', 'x'] as const) : (['x', 'y'] as const);
  const [axis, step] = ARROWS[key] ?? [along, PAGES[key]];
  if (step === undefined) return undefined;
  // Where no series has a second point, there is only one way to go.
  const areApart = new Set(points.map(({ series }) => series)).size === points.length;
  const seriesOf = ({ series }: Point) => (areApart ? null : series);
  const bySeries = new Map<unknown, Point[]>();
  for (const point of points.toSorted((a, b) => a[along] - b[along] || a[across] - b[across]))
    if (!bySeries.get(seriesOf(point))?.push(point)) bySeries.set(seriesOf(point), [point]);
  const middleOf = (series: Point[]) => series.reduce((sum, point) => sum + point[across], 0) / series.length;
  const all = [...bySeries.values()].sort((a, b) => middleOf(a) - middleOf(b));
  const own = from && bySeries.get(seriesOf(from));
  if (!from || !own) return all[0]?.at(key === 'End' || key === 'ArrowLeft' ? -1 : 0);

  const moved = <Item>(items: Item[], item: Item) =>
    items[Math.max(0, Math.min(items.length - 1, items.indexOf(item) + step))];
  if (axis === along || all.length === 1) return moved(own, from);
  const other = moved(all, own) ?? own;
  return other === own ? from : least(other, (point) => Math.abs(point[along] - from[along]));
}
