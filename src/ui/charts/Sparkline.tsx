import './charts.css';
import type { ItemView } from '../../core/views.ts';

const WIDTH = 96;
const HEIGHT = 18;
const INSET = 2;

/** A bare path rather than a plot: a table draws dozens a frame, before the chart library has loaded. */
export function Sparkline({ item: { spark, firstSeen, lastSeen } }: { item: ItemView }) {
  const [first] = spark;
  if (!first || firstSeen === lastSeen) return null;
  const amounts = spark.map(({ amount }) => amount);
  const [low, high] = [Math.min(...amounts), Math.max(...amounts)];
  const x = (time: number) => ((time - first.time) / (lastSeen - first.time || 1)) * (WIDTH - INSET);
  const y = (amount: number) =>
    INSET + (high === low ? 0.5 : (high - amount) / (high - low)) * (HEIGHT - 2 * INSET);
  const steps = spark.map(({ time, amount }) => `H${x(time).toFixed(1)}V${y(amount).toFixed(1)}`);
  return (
    <svg
      className="sparkline"
      width={WIDTH}
      height={HEIGHT}
      role="img"
      aria-label={`Recent prices from ${low} to ${high}`}
    >
      <path d={`M0 ${y(first.amount)}${steps.join('')}H${WIDTH}`} />
    </svg>
  );
}
