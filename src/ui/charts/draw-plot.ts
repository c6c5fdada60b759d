import { type Markish, type PlotOptions, plot, type RenderFunction, Tip } from '@observablehq/plot';
import type { ChartPoint } from './chart-points.ts';

type Render = Parameters<RenderFunction>;
interface Mark {
  tip?: unknown;
  render: RenderFunction;
}

/**
 * Draws a plot, and gives the points that its tips are for in place of those tips. Plot's own answer only to a pointer,
 * cut long names short and cannot hold a link.
 */
export function drawPlot<Datum>(options: PlotOptions, seriesOf: (datum: Datum) => unknown) {
  const points: ChartPoint<Datum>[] = [];

  function collect(data: Datum[], ...[indexes, scales, values]: Render) {
    function span(axis: 'x' | 'y', index: number) {
      const start = values[`${axis}1`]?.[index] ?? values[axis]?.[index];
      const band = (scales.scales[axis]?.bandwidth ?? 0) as number;
      const end = (values[`${axis}2`]?.[index] ?? start) + band;
      return [(start + end) / 2, Math.abs(end - start)] as const;
    }
    for (const index of indexes) {
      const [[x, width], [y, height]] = [span('x', index), span('y', index)];
      const [datum, text] = [data[index], values.title?.[index]];
      if (datum !== undefined && text && Number.isFinite(x + y))
        points.push({ datum, text, series: seriesOf(datum), x, y, width, height });
    }
  }

  function withoutTip(given: Markish): Markish {
    if (Array.isArray(given)) return given.map(withoutTip);
    const mark = given as Mark | null | undefined;
    if (!mark || !(mark instanceof Tip || mark.tip)) return given;
    // The options are drawn again at each new width, so their marks must stay as they are.
    const copy: Mark = Object.create(mark);
    copy.tip = null;
    copy.render = (...drawn) => {
      const context = drawn[4] as unknown as { getMarkState(mark: Mark): { data: Datum[] } };
      collect(context.getMarkState(copy).data, ...drawn);
      return given instanceof Tip ? null : mark.render(...drawn);
    };
    return copy as Markish;
  }

  const svg = plot({ ...options, marks: options.marks?.map(withoutTip) });
  // The Content-Security-Policy forbids Plot's inline styles, so charts.css has ours.
  svg.querySelector('style')?.remove();
  svg.ariaHidden = 'true';
  return { svg, points };
}
