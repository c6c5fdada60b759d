import './charts.css';
import { type PlotOptions, plot } from '@observablehq/plot';
import { ImageDown } from 'lucide-react';
import { useEffect, useEffectEvent, useRef } from 'react';
import { attempt } from '../shared/ask.tsx';
import { download } from '../shared/download.ts';
import { Menu } from '../shared/Menu.tsx';
import { imageOf } from './chart-image.ts';

export interface LegendEntry {
  label: string;
  color: string;
}

interface Props<Datum> {
  label: string;
  /** The chart is drawn again whenever this is another object. */
  options: PlotOptions;
  legend?: LegendEntry[] | undefined;
  /** Gets the datum that the plot's pointer or tip is on. */
  onPick?: ((datum: Datum) => void) | undefined;
}

/** Draws an Observable Plot at the width that it is given. */
export function Chart<Datum>({ label, options, legend = [], onPick }: Props<Datum>) {
  const figure = useRef<HTMLDivElement>(null);
  const holder = useRef<HTMLDivElement>(null);
  const pick = useEffectEvent((datum: Datum) => onPick?.(datum));
  const isPickable = onPick !== undefined;

  useEffect(() => {
    const element = holder.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      if (element.clientWidth === 0) return;
      const chart = plot({ ...options, width: element.clientWidth });
      // The Content-Security-Policy forbids Plot's inline styles, so charts.css has ours.
      chart.querySelector('style')?.remove();
      chart.ariaHidden = 'true';
      if (isPickable) listenForPicks(chart, pick);
      element.replaceChildren(chart);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [options, isPickable]);

  const saveAs = (format: 'png' | 'svg') => ({
    label: `Save as ${format.toUpperCase()}`,
    run: () =>
      attempt('The chart was not saved', async () => {
        if (figure.current) download(await imageOf(figure.current, label, format), `${label}.${format}`);
      }),
  });

  return (
    <div ref={figure} className="chart-figure">
      <div ref={holder} className="chart" role="img" aria-label={label} style={{ height: options.height }} />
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

function listenForPicks<Datum>(chart: ReturnType<typeof plot>, pick: (datum: Datum) => void): void {
  chart.addEventListener('input', () => chart.classList.toggle('pointing', chart.value !== null));
  // Plot would take the press to pin its tip, and then to drop its value.
  chart.addEventListener('pointerdown', (event) => event.stopImmediatePropagation(), { capture: true });
  // Plot finds the datum a frame after the pointer arrives, which a tap does not wait for.
  chart.addEventListener('click', () =>
    requestAnimationFrame(() => chart.value != null && pick(chart.value)),
  );
}
