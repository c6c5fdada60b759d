import './charts.css';
import { type PlotOptions, plot } from '@observablehq/plot';
import { useEffect, useRef } from 'react';

/** Draws an Observable Plot at the width that it is given. */
export function Chart({ label, options }: { label: string; options: PlotOptions }) {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = holder.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      if (element.clientWidth === 0) return;
      const chart = plot({ ...options, width: element.clientWidth });
      // The Content-Security-Policy forbids Plot's inline styles, so charts.css has ours.
      chart.querySelector('style')?.remove();
      element.replaceChildren(chart);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [options]);
  return (
    <div ref={holder} className="chart" role="img" aria-label={label} style={{ height: options.height }} />
  );
}
