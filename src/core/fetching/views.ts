/** What the screens and the command are told about fetching. */
import type { Preview } from '../intake.ts';
import type { RawRecord } from '../values.ts';
import { counted } from '../wording.ts';
import type { Attempt, Cause, Outcome } from './attempt.ts';
import type { Verdict } from './due.ts';
import type { Fetcher } from './fetcher.ts';

/** What a device remembers of a fetcher's latest run. */
export interface RunNote {
  collectionId: string;
  startedAt: number;
  endedAt?: number;
  /** When it was last started, resumed, paused or cancelled. */
  decidedAt?: number;
  /** A `capped` run goes on the next day, if it is on a schedule. A `stopped` one waits for the user. */
  state: 'running' | 'paused' | 'capped' | 'stopped' | 'cancelled' | 'finished';
  reason?: string;
  /** Of the failure that stopped it. */
  cause?: Cause;
  /** It was told to fetch even what is fresh. */
  everything: boolean;
  /** It left pages of a site that seemed to be down. */
  gaveUp?: boolean;
}

/** A schedule runs only from its first run on. This stands for that run where another way has done its work. */
export const finishedRun = (collectionId: string, startedAt: number): RunNote => ({
  collectionId,
  startedAt,
  endedAt: startedAt,
  everything: false,
  state: 'finished',
});

export interface RunView extends RunNote {
  pages: number;
  done: number;
  spent: number;
  /** The number of pages, by how their last attempt ended. */
  outcomes: Partial<Record<Outcome, number>>;
  /** Why one of its pages failed. */
  lastNote?: string;
}

export interface FetcherView {
  id: string;
  fetcher: Fetcher;
  recipeId: string;
  listed: number;
  run: RunView | null;
  /** Whether its schedule runs on this device. */
  isScheduled: boolean;
  ruleFailures: RuleFailure[];
  canUndoExtraction: boolean;
}

/** A source on which a fetcher's rules have stopped working. */
export interface RuleFailure {
  source: string;
  pages: number;
  failed: number;
  note: string;
  /** One of the pages that they failed on. */
  url: string;
}

export const describeRuleFailure = ({ source, pages, failed, note }: RuleFailure) =>
  `The rules have stopped working on ${source}, for ${failed} of ${counted(pages, 'page')}. ${note}`;

/** What extracting again would do, or has done. */
export interface Extraction {
  /** The attempts whose pages are still stored. */
  read: number;
  /** Of those, the ones that now give other records, and the ones that are left alone because they would lose a value. */
  changed: number;
  kept: number;
}

export interface Forecast {
  due: (Verdict & { isStored: boolean })[];
  skipped: Verdict[];
  credit?: number;
  /** In credits: the cost of the due pages, and of today's attempts so far. */
  cost: number;
  spentToday: number;
}

export interface Trial {
  attempt: Attempt;
  records: RawRecord[];
  preview: Preview | null;
  links: string[];
}

export interface Held {
  url: string;
  /** The collections that have an item at this URL. */
  items: { collection: string; lastSeen: number }[];
  /** When the newest stored reply was fetched. */
  storedAt: number | null;
}
