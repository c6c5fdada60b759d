/**
 * A scraper's whole folder is often imported again for one new file. The unchanged files need not be inspected again.
 */
import { contextOf, type IncomingFile } from '../../core/intake.ts';
import type { Import } from '../../core/journal/entries.ts';
import { provisionalDateOf } from '../../core/judge/dates.ts';
import type { RawLog } from '../log/raw-log.ts';
import type { Databases } from '../platform/databases.ts';
import type { Opened } from './open-file.ts';
import { dropped, headOf } from './samples.ts';

interface Deps {
  databases: Databases;
  rawLog: RawLog;
}

const RECORDS_IF_SAVED_AGAIN = 20;

/** Opens a file as it was opened before, if one of these imports has its name and its bytes. */
export function unchangedOpener(deps: Deps, imports: readonly Import[]) {
  const keyOf = ({ name, size }: Import | File) => `${size} ${name}`;
  const byName = new Map<string, Import | null>();
  for (const one of imports) byName.set(keyOf(one), byName.has(keyOf(one)) ? null : one);

  return async (file: File, folder: string | undefined): Promise<Opened | undefined> => {
    const earlier = byName.get(keyOf(file));
    // A file with several tables may be meant for another table, and a date from a title cannot be reused: titles are
    // not stored.
    if (!earlier?.format || earlier.table !== undefined || earlier.date?.from === 'title') return undefined;
    const isUntouched = file.lastModified === earlier.modified && folder === earlier.folder;
    if (earlier.format.kind === 'html' && !isUntouched) return undefined;
    if ((await deps.rawLog.digest(file)) !== earlier.sha256) return undefined;
    const { format, choices, shape, paths, fallbackSource } = earlier;
    const incoming: IncomingFile = {
      ...{ file, format, choices, shape, paths, fallbackSource },
      settings: { date: provisionalDateOf({ name: file.name, title: '' }, Date.now()) },
      ...{ sample: [], title: '', tables: [], recordsPaths: [], isRoutine: false },
    };
    const head = isUntouched
      ? { file: contextOf(incoming), records: [] }
      : await headOf(dropped(deps, incoming), RECORDS_IF_SAVED_AGAIN);
    return { incoming, head, plainRecords: head.records, earlier };
  };
}
