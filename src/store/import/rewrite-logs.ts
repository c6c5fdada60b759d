/** Replaces a fetcher's logs with ones in which some attempts have other records, in a way that can be undone. */
import { LarderError } from '../../core/errors.ts';
import { type LogEntry, type Logged, spellEntry } from '../../core/fetching/log-lines.ts';
import type { Collection, StoredFetcher } from '../../core/journal/collection.ts';
import type { Change, EntryId, JournalEntry, Mark } from '../../core/journal/entries.ts';
import { neededBy, rawFilesOf } from '../../core/journal/needed-files.ts';
import { batchOf } from '../../core/journal/parts.ts';
import { entriesInForce, stateOf } from '../../core/journal/state.ts';
import type { Deriver } from '../derive/deriver.ts';
import { logEntriesIn } from '../log/fetch-logs.ts';
import type { Journal } from '../log/journal.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { Job } from '../platform/jobs.ts';
import { importOfLog, newLogOf } from './fetch-log.ts';

interface Deps {
  journal: Journal;
  rawLog: RawLog;
  deriver: Deriver;
}

/** An attempt of a log of that recipe as it should be, and the recipe that reads it. Undefined to leave it alone. */
export type Rewriter = (
  logged: Logged,
  recipeId: string,
) => Promise<(Logged & { recipeId: string }) | undefined>;

/** The journal's changes, and the new raw files by SHA-256. Nothing is stored yet. */
export interface Rewrite {
  changes: Change[];
  files: Map<string, Blob>;
  /** The number of prices that it newly marks as suspect. */
  doubted?: number;
}

export async function planRewrite(
  { rawLog }: Deps,
  collection: Collection,
  fetcherId: string,
  rewriter: Rewriter,
  job: Job,
  /** Is asked once every attempt has been read. Its marks point at the logs as they were. */
  furtherMarks: () => Mark[] = () => [],
): Promise<Rewrite> {
  const logs = [...collection.imports.values()].filter((one) => one.fetcherId === fetcherId);
  const rewrite: Rewrite = { changes: [], files: new Map() };
  const moves: Move[] = [];
  for (const [index, log] of logs.entries()) {
    const drafts = new Map<string, LogDraft>();
    let [line, isChanged] = [1, false];
    for await (const entry of logEntriesIn(await rawLog.open(log))) {
      job.progress('Reading the stored pages', index, logs.length);
      const rewritten = 'attempt' in entry ? await rewriter(entry, log.recipeId) : undefined;
      const { recipeId } = rewritten ?? log;
      const draft = drafts.get(recipeId) ?? new LogDraft();
      drafts.set(recipeId, draft.add(rewritten ?? entry, line, linesOf(entry)));
      line += linesOf(entry);
      isChanged ||= rewritten !== undefined;
      await job.yieldToEventLoop();
    }
    for (const [recipeId, draft] of isChanged ? drafts : []) {
      const file = new Blob(draft.texts);
      const made = await importOfLog(rawLog, file, {
        name: log.name,
        modified: Date.now(),
        fetcherId,
        recipeId,
      });
      // The same bytes may come again, with another recipe or after further extractions.
      const origin = {
        id: crypto.randomUUID(),
        replaces: log.id,
        batch: batchOf(log),
        originals: rawFilesOf(log),
      };
      rewrite.files.set(made.sha256, file);
      rewrite.changes.push({
        type: 'add-import',
        collectionId: collection.id,
        import: { ...made, ...origin },
      });
      moves.push({ from: log.id, to: origin.id, lines: draft.lines });
    }
  }
  const further = furtherMarks();
  const known = [...collection.marks.values()].map(({ keyedBy: _, ...mark }) => mark);
  const unmoved = further.filter(({ importId }) => !moves.some(({ from }) => from === importId));
  for (const mark of [...moves.flatMap((move) => marksMoved([...known, ...further], move)), ...unmoved])
    rewrite.changes.push({ type: 'set-mark', collectionId: collection.id, mark });
  return { ...rewrite, doubted: further.length };
}

/** A new log of one attempt, to be committed with a rewrite. */
export async function planLog(
  { rawLog }: Deps,
  collection: Collection,
  { id, recipeId }: StoredFetcher,
  logged: Logged,
): Promise<Rewrite> {
  const file = new Blob([spellEntry(logged)]);
  const log = await importOfLog(rawLog, file, { ...newLogOf(collection, id), recipeId });
  return {
    changes: [{ type: 'add-import', collectionId: collection.id, import: log }],
    files: new Map([[log.sha256, file]]),
  };
}

const linesOf = (entry: LogEntry) => 1 + ('records' in entry ? entry.records.length : 0);

class LogDraft {
  readonly texts: string[] = [];
  /** By a record's line in the old log, its line in this one. */
  readonly lines = new Map<number, number>();
  #line = 1;

  add(entry: LogEntry, oldLine: number, oldCount: number): this {
    for (let offset = 0; offset < oldCount; offset++) this.lines.set(oldLine + offset, this.#line + offset);
    this.texts.push(spellEntry(entry));
    this.#line += linesOf(entry);
    return this;
  }
}

/** Where the lines of one log are in a log that replaces it. */
interface Move {
  from: string;
  to: string;
  lines: ReadonlyMap<number, number>;
}

/** The user's verdicts on prices point at a log's lines. One whose amount has changed no longer applies. */
function marksMoved(marks: readonly Mark[], { from, to, lines }: Move): Mark[] {
  return marks.flatMap((mark) => {
    const line = mark.importId === from && lines.get(mark.line);
    return line ? { ...mark, importId: to, line } : [];
  });
}

/** Must be called within a job. */
export async function commitRewrite(
  { rawLog, deriver }: Deps,
  collectionId: string,
  { changes, files }: Rewrite,
  job: Job,
): Promise<void> {
  try {
    for (const [sha256, file] of files) await rawLog.store(file, [{ sha256, size: file.size }], () => {});
    await deriver.change(collectionId, changes, job);
  } finally {
    await rawLog.release(files.keys());
  }
}

/** The entry of a fetcher's latest rewrite, if all its logs are still there. */
export function lastRewrite(
  entries: readonly JournalEntry[],
  { imports }: Collection,
  fetcherId: string,
): EntryId | undefined {
  if (![...imports.values()].some((log) => log.originals && log.fetcherId === fetcherId)) return undefined;
  const logsOf = ({ changes }: JournalEntry) =>
    changes.flatMap((change) =>
      change.type === 'add-import' && change.import.originals && change.import.fetcherId === fetcherId
        ? change.import
        : [],
    );
  const entry = entriesInForce(entries).findLast((one) => logsOf(one).length > 0);
  return entry && logsOf(entry).every(({ id }) => imports.has(id))
    ? { clock: entry.clock, device: entry.device }
    : undefined;
}

/** Must be called within a job. */
export async function undoRewrite(
  deps: Deps,
  collectionId: string,
  fetcherId: string,
  job: Job,
): Promise<void> {
  const entry = lastRewrite(deps.journal.entries, deps.journal.collection(collectionId), fetcherId);
  if (entry) await withdrawRewrite(deps, collectionId, entry, job);
}

/** Takes back the latest change to a site's rule, with all that it did to the history. Must be called within a job. */
export async function undoSiteRule(deps: Deps, collectionId: string, site: string, job: Job): Promise<void> {
  const { members, imports } = deps.journal.collection(collectionId);
  const entry = entriesInForce(deps.journal.entries).findLast(({ changes }) =>
    changes.some(
      (one) => one.type === 'set-site-rule' && one.site === site && members.includes(one.collectionId),
    ),
  );
  if (!entry) return;
  if (entry.changes.some((change) => change.type === 'add-import' && !imports.has(change.import.id)))
    throw new LarderError('Its pages have been extracted again since. Remove the rule instead.');
  await withdrawRewrite(deps, collectionId, { clock: entry.clock, device: entry.device }, job);
}

async function withdrawRewrite(
  { journal, rawLog, deriver }: Deps,
  collectionId: string,
  entry: EntryId,
  job: Job,
): Promise<void> {
  const before = journal.collection(collectionId);
  const [present, needed] = [await rawLog.paths(), neededBy(journal.state)];
  if (
    [...neededBy(stateOf(journal.entries, [entry]))].some(
      (sha256) => !present.has(sha256) && !needed.has(sha256),
    )
  )
    throw new LarderError('The earlier records are not on this device. Restore a backup that has them.');
  await journal.record([], [entry]);
  await deriver.change(collectionId, [], job);
  await rawLog.release([...before.imports.values()].flatMap((log) => (log.fetcherId ? log.sha256 : [])));
}
