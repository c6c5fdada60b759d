/** The planner sees no more of a page than this, so its work does not grow with the history. */
export const OBSERVATIONS_KEPT = 60;

/** One look at a page, by a fetch or an imported scrape. */
export interface Observation {
  time: number;
  /** From the look before. False at a page's first. */
  changed: boolean;
  isFirst: boolean;
}

/** A page that has been seen, and may be fetched. */
export interface PageFacts {
  source: string;
  /** The latest, in order. There is at least one. */
  observations: Observation[];
  /** How much a wrong price matters here. Usually 1. */
  weight: number;
  /** False while it is fresh, or rests after a failure. What was seen of it still tells about the others. */
  isAvailable: boolean;
}

export interface Budget {
  now: number;
  /** When the budget began. Nothing is saved up from before. */
  since: number;
  pagesPerDay: number;
  /** What each UTC day brought, where that was not always `pagesPerDay`. */
  pagesOn?: (day: number) => number;
  longestWaitDays: number;
  /** The times of paid attempts that gave no observation. */
  failures: number[];
}

export interface Plan {
  /** Indexes into the pages, the most urgent first. `reason` is a few words for the user. */
  due: { page: number; reason: string }[];
  /** The fetches that are in hand before these. */
  credit: number;
}
