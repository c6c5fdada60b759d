import { sliceOf } from '../../core/formats/bytes.ts';
import { contentOf } from '../../core/formats/content.ts';
import { encodingSampleOf, isPlainAscii } from '../../core/formats/encoding.ts';
import { contextOf, type IncomingFile } from '../../core/intake.ts';
import type { Import } from '../../core/journal/entries.ts';
import { partsOf, sizeOf } from '../../core/journal/parts.ts';
import { recordReader } from '../../core/recipe/reader.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { Databases } from '../platform/databases.ts';
import type { FileReading } from '../tables/files.ts';
import { dropped, untilDamaged } from './samples.ts';

interface Deps {
  databases: Databases;
}

/** A scraper that is still at work adds to its file more often than this. */
const LONGEST_PAUSE_MS = 15 * 60_000;
const REPEATS_IN_A_LOG = 0.25;

/**
 * Whether a file with no times that has gained lines is a log, rather than a snapshot rewritten with more items. It is
 * a log if it is being written now, was treated as one before, or lists the same items again.
 */
export async function isLog(
  deps: Deps,
  recipe: Recipe,
  incoming: IncomingFile,
  log: Import,
  { lastWholeLine, isCutOff }: FileReading,
): Promise<boolean> {
  const saved = [...partsOf(log).map(({ modified }) => modified), incoming.file.lastModified];
  const afterPause = saved.slice(1).map((time, at) => Math.abs(time - (saved[at] ?? 0)) >= LONGEST_PAUSE_MS);
  const isBeingWritten = isCutOff || !afterPause.pop();
  if (isBeingWritten || afterPause.includes(true) || recipe.partial) return true;
  const read = recordReader(recipe)(contextOf(incoming));
  const items = new Set<string>();
  const [old, added] = [
    { rows: 0, repeats: 0 },
    { rows: 0, repeats: 0 },
  ];
  for await (const entries of untilDamaged(dropped(deps, incoming)).entries()) {
    for (const entry of entries) {
      const counts = entry.line > lastWholeLine ? added : old;
      for (const result of 'record' in entry ? read(entry.record) : []) {
        if (!('key' in result)) continue;
        const known = items.size;
        counts.rows++;
        if (items.add(`${result.source}\n${result.key}`).size === known) counts.repeats++;
      }
    }
  }
  return old.repeats > REPEATS_IN_A_LOG * old.rows || added.repeats > added.rows / 2;
}

/** A log keeps its format, unless its new lines bring its first non-ASCII text or show that short rows are usual. */
export async function formatAfterGrowth(
  log: Import,
  { file, format: guessed }: IncomingFile,
): Promise<Import['format']> {
  let { format } = log;
  if (format?.kind === 'csv' && guessed?.kind === 'csv' && guessed.isRagged && !format.isRagged)
    format = { ...format, isRagged: true };
  const encoding = guessed?.encoding;
  if (!format?.encoding || !encoding || encoding === format.encoding) return format;
  const wasAscii = isPlainAscii(await encodingSampleOf(contentOf(sliceOf(file, 0, sizeOf(log)))));
  return wasAscii ? { ...format, encoding } : format;
}
