import type { packSizeOf } from '../pack-size.ts';

export const sizeText = (size: ReturnType<typeof packSizeOf>) =>
  size ? `${size.amount} ${size.unit}` : 'none';

/** Reads lines such as `Milk 2L = 2 l`. */
export function casesIn(table: string): [string, string][] {
  return table
    .trim()
    .split(/\n\s*/)
    .map((line) => {
      const at = line.lastIndexOf(' = ');
      return [line.slice(0, at), line.slice(at + 3)];
    });
}
