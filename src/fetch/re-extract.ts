import { TRIAL } from '../core/fetching/attempt.ts';
import type { Logged } from '../core/fetching/log-lines.ts';
import type { FetchingStore, Job } from '../store/api/fetching.ts';
import type { Content } from './providers/provider.ts';
import { readReply } from './read-reply.ts';
import { Site } from './site.ts';

export interface ReExtraction {
  /** The number of attempts whose pages were still stored, and how many of them now give different records. */
  read: number;
  changed: number;
}

/**
 * Applies a fetcher's current rules to its stored pages. Each log that this alters is replaced, since a second record
 * of the same page and time would be a conflict. A page that now gives no records keeps its old ones.
 */
export async function reExtract(
  store: FetchingStore,
  collectionId: string,
  fetcherId: string,
  job: Job,
): Promise<ReExtraction> {
  const stored = store.fetcher(collectionId, fetcherId);
  const site = await Site.open(store, collectionId, stored);
  const replies = await store.replies<Content>();
  const outcome = { read: 0, changed: 0 };

  async function readAgain({ attempt }: Logged): Promise<Logged | undefined> {
    const reply = attempt.run !== TRIAL && replies.of(attempt.url).find(({ at }) => at === attempt.at);
    const content = reply && (await replies.read(reply));
    if (!content || !('html' in content)) return undefined;
    outcome.read++;
    const { note: _, digest, ...about } = attempt;
    const again = readReply(content, about, stored.fetcher, (url) => site.identify(url));
    if (again.records.length === 0 || again.attempt.digest === digest) return undefined;
    outcome.changed++;
    return again;
  }

  await store.rewriteLogs({ collectionId, fetcherId }, job, readAgain);
  return outcome;
}
