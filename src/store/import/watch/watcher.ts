import { LarderError, messageOf } from '../../../core/errors.ts';
import type { Collection } from '../../../core/journal/collection.ts';
import type { JournalEntry } from '../../../core/journal/entries.ts';
import type { Refusal } from '../../../core/judge/question.ts';
import type { WatchStatus } from '../../../core/views.ts';
import type { Deriver } from '../../derive/deriver.ts';
import type { CurrentRates } from '../../log/current-rates.ts';
import type { Journal } from '../../log/journal.ts';
import type { RawLog } from '../../log/raw-log.ts';
import type { StoredFiles } from '../../log/stored-files.ts';
import type { Databases } from '../../platform/databases.ts';
import { filesUnder } from '../../platform/directory.ts';
import { CancelledError } from '../../platform/errors.ts';
import type { Jobs } from '../../platform/jobs.ts';
import type { Settings } from '../../platform/settings.ts';
import type { CollectionDatabases } from '../../tables/collection-databases.ts';

interface Deps {
  settings: Settings;
  databases: Databases;
  jobs: Jobs;
  journal: Journal;
  rawLog: RawLog;
  storedFiles: StoredFiles;
  rates: CurrentRates;
  collectionDatabases: CollectionDatabases;
  deriver: Deriver;
  announceChange(): void;
}

const BEING_WRITTEN = /\.(tmp|part|partial|crdownload|crswap|lock)$|-(wal|shm|journal)$|(^|\/)~\$/i;
/** A SQLite database that is in use has its newest rows in this file, so the two are taken together. */
const WAL = /-wal$/;
const LONGEST_PAUSE_MS = 15 * 60_000;

interface Findings {
  /** The new files and the journal at the last poll. While both stay the same, there is nothing to do. */
  signature: string;
  waiting: File[];
  refused: Refusal[];
  failure: string | null;
}

const stampOf = ({ size, lastModified }: File) => `${size} ${lastModified}`;

/** Imports what appears in the folders that collections watch. Files that need a preview wait for the user. */
export class Watcher {
  readonly #findings = new Map<string, Findings>();

  constructor(private readonly deps: Deps) {}

  async status(collectionId: string): Promise<WatchStatus | null> {
    const watch = (await this.#watched())[collectionId];
    if (!watch) return null;
    const { waiting, refused, failure } = this.#findingsOf(collectionId);
    const needsPermission = (await watch.handle.queryPermission({ mode: 'read' })) !== 'granted';
    return { handle: watch.handle, needsPermission, failure, refused, waiting };
  }

  async link(collectionId: string, handle: FileSystemDirectoryHandle | undefined): Promise<void> {
    this.#findings.delete(collectionId);
    await this.deps.settings.update('watched', (watched) => {
      const { [collectionId]: _, ...others } = watched ?? {};
      return handle
        ? { ...others, [collectionId]: { handle, seen: new Map(), revivals: this.#revivalsOf(collectionId) } }
        : others;
    });
    this.deps.announceChange();
  }

  /** Ignores waiting files until they change: the named ones, or else all. */
  async skipWaiting(collectionId: string, names?: string[]): Promise<void> {
    const findings = this.#findingsOf(collectionId);
    const skipped = findings.waiting.filter(({ name }) => names?.includes(name.replace(WAL, '')) ?? true);
    findings.waiting = findings.waiting.filter((file) => !skipped.includes(file));
    await this.#markSeen(collectionId, skipped);
    this.deps.announceChange();
  }

  async poll(): Promise<void> {
    for (const [id, { handle, seen }] of Object.entries(await this.#watched())) {
      const collection = this.deps.journal.find(id);
      if (!collection || (await handle.queryPermission({ mode: 'read' })) !== 'granted') continue;
      const findings = this.#findingsOf(id);
      const before = [findings.signature, findings.failure].join();
      try {
        const candidates = await candidatesIn(handle, seen, collection);
        const files = candidates.map((file) => [file.name, stampOf(file)]);
        const signatureNow = () => JSON.stringify([this.deps.journal.entries.length, files]);
        if (signatureNow() === findings.signature) continue;
        Object.assign(findings, { failure: null, waiting: [] });
        try {
          if (candidates.length > 0) await this.#take({ id, name: collection.name }, candidates, findings);
        } finally {
          // Taken afterwards: a failed import adds to the journal too, and must not trigger another attempt.
          findings.signature = signatureNow();
        }
      } catch (error) {
        findings.failure = messageOf(error);
      }
      if ([findings.signature, findings.failure].join() !== before) this.deps.announceChange();
    }
  }

  /** `id` is the watch's, which may be one that its collection had before a merge. */
  async #take(
    { id, name }: Pick<Collection, 'id' | 'name'>,
    candidates: File[],
    findings: Findings,
  ): Promise<void> {
    const { deps } = this;
    const about = { title: `Importing from the folder of ${name}`, cancellable: true, collection: name };
    try {
      await deps.jobs.run(about, async (job) => {
        const [{ planImport }, { commitImport }] = await Promise.all([
          import('../plan.ts'),
          import('../commit.ts'),
        ]);
        const { fileSets, rateFiles, lookupFiles, refused } = await planImport(
          deps,
          deps.journal.collection(id),
          { files: candidates },
          job,
        );
        const routine = fileSets.map((fileSet) => ({
          ...fileSet,
          incomingFiles: fileSet.incomingFiles.filter(({ isRoutine }) => isRoutine),
        }));
        const report = await commitImport(deps, { target: { id }, fileSets: routine, replies: {} }, job);
        const { addRates } = await import('../rates/add-rates.ts');
        refused.push(...(await addRates(deps, rateFiles, job)).refused);

        // No preview can help a file that cannot be read, so it does not wait for one.
        const unreadable = report.refused.filter(({ question }) => !question);
        refused.push(...unreadable);

        const taken = new Set([...report.files, ...unreadable].map((file) => file.name));
        const held = fileSets
          .flatMap(({ incomingFiles }) => incomingFiles.map(({ file }) => file.name))
          .concat(lookupFiles.flatMap(({ file, isSame }) => (isSame ? [] : file.name)))
          .filter((one) => !taken.has(one));
        // A waiting file from inside a zip cannot be traced to its zip, so every zip waits.
        const holdsUnpacked = held.some((one) => !candidates.some((file) => file.name === one));
        findings.waiting = candidates.filter(
          (file) => held.includes(file.name.replace(WAL, '')) || (holdsUnpacked && /\.zip$/i.test(file.name)),
        );
        findings.refused = [
          ...findings.refused.filter((old) => !candidates.some((file) => file.name === old.name)),
          ...refused,
        ];
        await this.#markSeen(
          id,
          candidates.filter((candidate) => !findings.waiting.includes(candidate)),
        );
      });
    } catch (error) {
      // One bad file must not hold up the others, and a cancelled import must not start again by itself.
      if (error instanceof CancelledError) await this.#markSeen(id, candidates);
      else if (
        !(error instanceof LarderError) ||
        candidates.filter(({ name }) => !WAL.test(name)).length === 1
      )
        throw error;
      else await this.#takeOneByOne(id, candidates, findings);
    }
  }

  async #takeOneByOne(id: string, candidates: File[], findings: Findings): Promise<void> {
    const waiting: File[] = [];
    for (const { name } of candidates.filter((file) => !WAL.test(file.name))) {
      const together = candidates.filter((file) => file.name.replace(WAL, '') === name);
      await this.#take({ ...this.deps.journal.collection(id), id }, together, findings).catch((error) => {
        findings.failure = messageOf(error);
      });
      waiting.push(...findings.waiting.splice(0));
    }
    findings.waiting = waiting;
  }

  /**
   * A watch follows its collection into a merge. One that was deleted and brought back lacks what came after its
   * backup, so all files are looked at again.
   */
  async #watched() {
    const { settings, journal } = this.deps;
    const watched = (await settings.get('watched')) ?? {};
    const current = Object.entries(watched).map(([oldId, watch]) => {
      const [id, revivals] = [journal.find(oldId)?.id ?? oldId, this.#revivalsOf(oldId)];
      const isRevived = revivals !== (watch.revivals ?? 0);
      return [watched[id] ? oldId : id, isRevived ? { ...watch, seen: new Map(), revivals } : watch] as const;
    });
    if (current.some(([id, watch]) => watched[id] !== watch))
      await settings.update('watched', () => Object.fromEntries(current));
    return Object.fromEntries(current);
  }

  #revivalsOf(collectionId: string): number {
    const { entries, state } = this.deps.journal;
    const members = state.groups.get(collectionId)?.members ?? [];
    const deletes = ({ changes }: JournalEntry) =>
      changes.some((change) => change.type === 'delete-collection' && members.includes(change.collectionId));
    return entries.filter(deletes).length;
  }

  #markSeen(collectionId: string, candidates: File[]): Promise<void> {
    return this.deps.settings.update('watched', (watched) => {
      for (const file of candidates) watched?.[collectionId]?.seen.set(file.name, stampOf(file));
      return watched;
    });
  }

  #findingsOf(collectionId: string): Findings {
    const findings = this.#findings.get(collectionId) ?? {
      signature: '',
      waiting: [],
      refused: [],
      failure: null,
    };
    this.#findings.set(collectionId, findings);
    return findings;
  }
}

async function candidatesIn(
  handle: FileSystemDirectoryHandle,
  seen: Map<string, string>,
  collection: Collection,
): Promise<File[]> {
  const now = Date.now();
  const logs = new Map([...collection.imports.values()].map((incoming) => [incoming.name, incoming]));
  const candidates: File[] = [];
  const files = new Map<string, File>();
  for await (const file of filesUnder(handle)) files.set(file.name, file);
  const isSeen = (file: File) => seen.get(file.name) === stampOf(file);
  for (const onDisk of files.values()) {
    const wal = files.get(`${onDisk.name}-wal`);
    if (BEING_WRITTEN.test(onDisk.name) || (isSeen(onDisk) && (!wal || isSeen(wal)))) continue;
    // Each tail of a log and each version of a database is stored as a raw file, so growing files are imported less
    // often.
    const log = logs.get(onDisk.name);
    const pause = wal ? LONGEST_PAUSE_MS : Math.min(LONGEST_PAUSE_MS, 100 * (log?.tails.length ?? 0) ** 2);
    if (log && now - log.importedAt < pause) continue;
    // A table is saved whole, and often with no line end after its last row.
    const isTable =
      collection.lookups.size > 0 &&
      (await import('../../../core/lookups/recognise.ts')).isNamedAsLookup(onDisk.name, collection);
    const file = isTable ? onDisk : await (await import('./whole-lines.ts')).wholeLinesOf(onDisk, now);
    if (wal) candidates.push(file, wal);
    else if (file.size > 0 && !isSeen(file)) candidates.push(file);
  }
  return candidates;
}
