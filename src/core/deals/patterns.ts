import { cleanText } from '../clean/text.ts';
import type { Money } from '../values.ts';
import { type Outcome, outcomeOf } from './deal.ts';

/** The items that have one promotion text at one shelf price. */
export interface DealCount {
  text: string;
  price: Money;
  regular?: Money | null;
  items: number;
}

export type ReadCount = DealCount & { outcome: Outcome };

/** Texts that differ only in their numbers and letter case, and that were read in the same way. */
export interface DealPattern {
  id: string;
  pattern: string;
  items: number;
  /** The most common of `deals`. */
  example: ReadCount;
  deals: ReadCount[];
}

export const isUnread = ({ example }: DealPattern) => example.outcome.status === 'unread';

/** Unread patterns come first, and then the more common. */
export function patternsOf(counts: readonly DealCount[]): DealPattern[] {
  const patterns = new Map<string, DealPattern>();
  for (const count of counts.toSorted((a, b) => b.items - a.items)) {
    const outcome = outcomeOf(count.price, count.text, count.regular);
    if (!outcome) continue;
    const deal = { ...count, outcome };
    const pattern = cleanText(count.text).replace(/\d+(?:[.,]\d+)*/g, '#');
    const id = `${readingOf(outcome)}: ${pattern.toLowerCase()}`;
    const group = patterns.get(id) ?? { id, pattern, items: 0, example: deal, deals: [] };
    group.items += count.items;
    group.deals.push(deal);
    patterns.set(id, group);
  }
  return [...patterns.values()].sort(
    (a, b) => Number(isUnread(b)) - Number(isUnread(a)) || b.items - a.items,
  );
}

function readingOf(outcome: Outcome): string {
  if (outcome.status === 'unread') return outcome.reason;
  return outcome.status === 'lower' ? `${outcome.offer.kind} offer` : outcome.status;
}
