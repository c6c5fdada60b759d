import { formatNumber } from '../format.ts';

const CHARACTER_WIDTH = 7;
const TICK_ROOM = 16;

/** The left margin that an axis needs for these labels, or for ticks among these numbers. */
export function marginFor(values: readonly (number | string)[]): number {
  const labels = values.filter((value) => typeof value === 'string');
  const numbers = values.filter((value): value is number => Number.isFinite(value));
  const longest = [...labels, ...widestTicks(numbers)].reduce(
    (most, text) => Math.max(most, widthOf(text)),
    1,
  );
  return TICK_ROOM + CHARACTER_WIDTH * longest;
}

/** Ticks fall on round steps of about a tenth of the range, which sets how many decimals they have. */
function widestTicks(numbers: number[]): string[] {
  if (numbers.length === 0) return [];
  const low = numbers.reduce((a, b) => Math.min(a, b));
  const high = numbers.reduce((a, b) => Math.max(a, b));
  const step = (high - low || Math.abs(high) || 1) / 10;
  const decimals = Math.min(10, Math.max(0, -Math.floor(Math.log10(step))));
  const fraction = decimals > 0 ? `.${'0'.repeat(decimals)}` : '';
  return [low - step, high + step].map((end) => formatNumber(Math.trunc(end)) + fraction);
}

/** In narrow characters, of which an East Asian one takes two. */
export const widthOf = (text: string) => text.slice(0, 80).replace(/[\u1100-\uffdc]/g, 'xx').length;

/** Cut to a width in narrow characters. */
export function shortened(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const kept = [...text.slice(0, 2 * width)];
  while (widthOf(kept.join('')) >= width) kept.pop();
  return `${kept.join('')}…`;
}
