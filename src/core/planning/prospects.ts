import { dayOf } from '../days.ts';
import { groupedBy } from '../grouped-by.ts';
import { fit, trailOf } from './change-model.ts';
import type { PageFacts } from './facts.ts';

/** Smaller sources tell too little about their days, so they are taken together. */
const LEAST_PAGES_OF_A_SHOP = 10;

/** The model's estimate for a page today. */
export interface Prospect {
  page: number;
  weight: number;
  lastSeen: number;
  /** In UTC days. */
  age: number;
  /** No page is due twice in a UTC day. */
  canBeDue: boolean;
  /** Its changes on an average day. */
  rate: number;
  /** The changes to expect since it was last seen, given how its source behaved on those days. */
  missed: number;
}

export interface Shop {
  /** Without the pages that are gone or waiting after a failure, which only served as evidence. */
  prospects: Prospect[];
  burstiness: number;
}

export function shopsOf(pages: readonly PageFacts[], now: number): Shop[] {
  const today = dayOf(now);
  const trails = pages.map((facts, page) => ({ page, facts, trail: trailOf(facts.observations, today) }));
  const sources = [...groupedBy(trails, ({ facts }) => facts.source).values()];
  const small = sources.filter(({ length }) => length < LEAST_PAGES_OF_A_SHOP).flat();
  return [...sources.filter(({ length }) => length >= LEAST_PAGES_OF_A_SHOP), small].map((members) => {
    const { rates, burstiness } = fit(members.map(({ trail }) => trail));
    const prospects = members
      .filter(({ facts, trail }) => facts.isAvailable || trail.watched.upTo === 0)
      .map(({ page, facts, trail: { watched, volatility } }) => ({
        page,
        weight: facts.weight,
        lastSeen: facts.observations.at(-1)?.time ?? now,
        age: Math.abs(watched.upTo),
        canBeDue: watched.upTo < 0,
        rate: volatility * rates.mean,
        missed: volatility * rates.over({ after: watched.upTo, upTo: 0 }),
      }));
    return { prospects, burstiness };
  });
}
