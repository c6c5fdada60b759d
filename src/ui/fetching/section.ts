import type { Fetcher } from '../../core/fetching/fetcher.ts';

/** What each part of the fetcher's form is given. */
export interface SectionProps {
  fetcher: Fetcher;
  change(changes: Partial<Fetcher>): void;
}
