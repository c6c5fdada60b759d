/** The planner sees no more of a page than this, so its work does not grow with the history. */
export const OBSERVATIONS_KEPT = 60;

/** One observation of a page, by a fetch or an imported scrape. */
export interface Observation {
  time: number;
  /** Whether it differs from the observation before. False for a page's first. */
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
  /** False while the page is fresh, or waiting after a failure. Its observations still inform the model. */
  isAvailable: boolean;
}

export interface Budget {
  now: number;
  /** When the budget began. Nothing is saved up from before. */
  since: number;
  pagesPerDay: number;
  /** The budget of each UTC day, where that was not always `pagesPerDay`. */
  pagesOn?: (day: number) => number;
  longestWaitDays: number;
  /** The times of paid attempts that gave no observation. */
  failures: number[];
}

export interface Plan {
  /** Indexes into the pages, the most urgent first. `reason` is a few words for the user. */
  due: { page: number; reason: string }[];
  /** The number of fetches that the budget allows, before these are made. */
  credit: number;
}
