import { dayOf } from '../days.ts';
import { creditOf } from './credit.ts';
import type { Budget, PageFacts, Plan } from './facts.ts';

export function plan(pages: readonly PageFacts[], budget: Budget): Plan {
  const credit = creditOf(pages, budget);
  const due = pages
    .map(({ observations, isAvailable }, page) => ({
      page,
      isAvailable,
      seen: observations.at(-1)?.time ?? 0,
    }))
    .filter(({ isAvailable, seen }) => isAvailable && dayOf(seen) < dayOf(budget.now))
    .sort((a, b) => a.seen - b.seen)
    .slice(0, credit)
    .map(({ page }) => ({ page, reason: 'Waited longest' }));
  return { due, credit };
}
