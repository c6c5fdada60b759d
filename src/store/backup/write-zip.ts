import { type ZipInput, zipOf } from '../../core/formats/zip-writer.ts';
import { spellEntries } from '../../core/journal/format.ts';
import { keptBy, neededBy } from '../../core/journal/needed-files.ts';
import type { Journal } from '../log/journal.ts';
import { journalPath, MANIFEST, manifestOf } from '../log/larder-folder.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { Job } from '../platform/jobs.ts';
import type { Settings } from '../platform/settings.ts';
import type { LazyStorages } from '../storages/lazy-storages.ts';
import { noteBackup } from './last-backup.ts';
import { storageCopies } from './storage-copies.ts';

interface Deps {
  settings: Settings;
  journal: Journal;
  rawLog: RawLog;
  storages: LazyStorages;
  announceChange(): void;
}

/**
 * Zips everything that cannot be derived. A damaged raw file is listed as missing, so that the rest can be restored.
 */
export async function writeBackup(deps: Deps, job: Job): Promise<Blob> {
  const { journal, rawLog, settings, announceChange } = deps;
  const storagesAsOf = await deps.storages.changedAt();
  const { entries, state, device } = journal;
  const [needed, kept] = [neededBy(state), [...keptBy(state)]];
  const lacking: string[] = [];
  async function* contents(): AsyncGenerator<ZipInput> {
    yield { path: journalPath(device), content: new Blob([spellEntries(entries)]) };
    for (const [index, sha256] of kept.entries()) {
      job.progress('Checking and packing the raw files', index, kept.length);
      const file = await rawLog.findSound(sha256);
      if (file) yield { ...file, stored: true };
      else if (needed.has(sha256)) lacking.push(sha256);
    }
    let storages = 0;
    for await (const copy of storageCopies(deps)) {
      storages++;
      yield copy;
    }
    yield { path: MANIFEST, content: manifestOf({ entries: entries.length, storages, lacking }) };
  }
  const zip = await zipOf(contents());
  // A full disk is a good reason to make a backup, so it must not prevent one.
  await noteBackup(settings, 'zip', { entries: entries.length, lacking: lacking.length, storagesAsOf }).catch(
    console.warn,
  );
  announceChange();
  return zip;
}
