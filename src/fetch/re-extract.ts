import { TRIAL } from '../core/fetching/attempt.ts';
import { type Logged, spellLogged } from '../core/fetching/log-lines.ts';
import type { Change } from '../core/journal/entries.ts';
import { loggedIn, storeLog } from '../store/fetches/fetch-log.ts';
import { Replies } from '../store/fetches/replies.ts';
import type { Job } from '../store/jobs.ts';
import type { Keeper } from '../store/keeper.ts';
import { storedFetcher } from './context.ts';
import type { Content } from './providers/provider.ts';
import { readReply } from './read-reply.ts';
import { Site } from './site.ts';

export interface ReExtraction {
  /** The attempts whose pages were still stored, and those of them that now read otherwise. */
  read: number;
  changed: number;
}

/**
 * Applies a fetcher's present rules to its stored pages. Each log that this alters is replaced, since a second record
 * of the same page and time would be a conflict. Records are never given up for nothing.
 */
export async function reExtract(
  keeper: Keeper,
  collectionId: string,
  fetcherId: string,
  job: Job,
): Promise<ReExtraction> {
  const stored = storedFetcher(keeper, collectionId, fetcherId);
  const site = await Site.open(keeper, collectionId, stored);
  const replies = new Replies<Content>(await keeper.storages.open());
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

  const logs = [...keeper.journal.collection(collectionId).imports.values()].filter(
    (one) => one.fetcherId === fetcherId,
  );
  const changes: Change[] = [];
  try {
    for (const [index, log] of logs.entries()) {
      const [lines, changedBefore] = [[] as string[], outcome.changed];
      for await (const logged of loggedIn(await keeper.rawLog.open(log))) {
        job.progress('Reading the stored pages', index, logs.length);
        lines.push(spellLogged((await readAgain(logged)) ?? logged));
        await job.breathe();
      }
      if (outcome.changed > changedBefore)
        changes.push(await storeLog(keeper, { collectionId, fetcherId }, lines.join(''), job, log));
    }
    await keeper.change(collectionId, changes, job);
  } finally {
    const made = changes.flatMap((change) => (change.type === 'add-import' ? [change.import] : []));
    await keeper.release([...logs, ...made].map(({ sha256 }) => sha256));
  }
  return outcome;
}
