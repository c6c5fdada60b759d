import './charts.css';
import type { PlotOptions } from '@observablehq/plot';
import { ImageDown } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { attempt } from '../shared/ask.tsx';
import { download } from '../shared/download.ts';
import { Menu } from '../shared/Menu.tsx';
import { imageOf } from './chart-image.ts';
import type { ChartPoint } from './chart-points.ts';
import { drawPlot } from './draw-plot.ts';
import { PointPicker } from './PointPicker.tsx';

export interface LegendEntry {
  label: string;
  color: string;
}

interface Props<Datum> {
  label: string;
  /** The chart is drawn again whenever this is another object. The `title` of a tip is the value that a point shows. */
  options: PlotOptions;
  /** Further options, which depend on the width in pixels. */
  atWidth?: ((width: number) => PlotOptions) | undefined;
  legend?: LegendEntry[] | undefined;
  /** Follows the link under a chosen point's value. */
  onPick?: ((datum: Datum) => void) | undefined;
  /** The text of that link. */
  pickLabel?: string;
  /** The field of a datum that tells its series, which the arrow keys keep to. */
  seriesField?: string;
}

/** Draws an Observable Plot at the width that it is given. */
export function Chart<Datum>({
  label,
  options,
  atWidth,
  legend = [],
  onPick,
  pickLabel = 'See its rows',
  seriesField = 'series',
}: Props<Datum>) {
  const figure = useRef<HTMLDivElement>(null);
  const holder = useRef<HTMLDivElement>(null);
  const [points, setPoints] = useState<ChartPoint<Datum>[]>([]);

  useEffect(() => {
    const element = holder.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      if (element.clientWidth === 0) return;
      const drawn = drawPlot(
        { ...options, ...atWidth?.(element.clientWidth), width: element.clientWidth },
        (datum: Datum) => Object(datum)[seriesField],
      );
      element.replaceChildren(drawn.svg);
      setPoints(drawn.points);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [options, atWidth, seriesField]);

  const saveAs = (format: 'png' | 'svg') => ({
    label: `Save as ${format.toUpperCase()}`,
    run: () =>
      attempt('The chart was not saved', async () => {
        if (figure.current) download(await imageOf(figure.current, label, format), `${label}.${format}`);
      }),
  });

  return (
    <div ref={figure} className="chart-figure">
      <PointPicker label={label} points={points} onPick={onPick} pickLabel={pickLabel}>
        <div
          ref={holder}
          className="chart"
          role="img"
          aria-label={label}
          style={{ height: options.height }}
        />
      </PointPicker>
      {legend.length > 0 && (
        <ul className="chart-legend">
          {legend.map((entry) => (
            <li key={`${entry.label} ${entry.color}`}>
              <i style={{ background: entry.color }} />
              {entry.label}
            </li>
          ))}
        </ul>
      )}
      <Menu label={<ImageDown />} title={`Save image of ${label}`} actions={[saveAs('png'), saveAs('svg')]} />
    </div>
  );
}
