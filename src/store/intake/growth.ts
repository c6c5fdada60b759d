import type { Arrival } from '../../core/intake.ts';
import type { Import } from '../../core/journal/entries.ts';
import { recordReader } from '../../core/recipe/reader.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { Keeper } from '../keeper.ts';
import type { FileReading } from '../tables/reports.ts';
import { contextOf, dropped, untilDamaged } from './samples.ts';

/** A scraper that is still at work adds to its file more often than this. */
const LONGEST_PAUSE_MS = 15 * 60_000;
const REPEATS_IN_A_LOG = 0.25;

/**
 * Whether a file with no times that has gained lines is a log, and not a snapshot that was written afresh with more
 * items. A log comes back to its items, or is being written now.
 */
export async function isLog(
  keeper: Keeper,
  recipe: Recipe,
  arrival: Arrival,
  log: Import,
  { lastWholeLine, isCutOff }: FileReading,
): Promise<boolean> {
  const { modified } = log.tails.at(-1) ?? log;
  if (isCutOff || Math.abs(arrival.file.lastModified - modified) < LONGEST_PAUSE_MS) return true;
  const read = recordReader(recipe)(contextOf(arrival));
  const items = new Set<string>();
  const [old, added] = [
    { rows: 0, repeats: 0 },
    { rows: 0, repeats: 0 },
  ];
  for await (const entries of untilDamaged(dropped(keeper, arrival)).entries()) {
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

/** A log keeps its format, unless its new lines have its first accent or show that short rows are usual. */
export function formatAfterGrowth(stored: Import['format'], guessed: Import['format']): Import['format'] {
  if (!stored || !('encoding' in stored) || stored.kind !== guessed?.kind) return stored;
  const encoding = stored.encoding === 'utf-8' ? guessed.encoding : stored.encoding;
  const becomesRagged = 'isRagged' in stored && !stored.isRagged && 'isRagged' in guessed && guessed.isRagged;
  return becomesRagged || encoding !== stored.encoding
    ? ({ ...stored, encoding, ...(becomesRagged && { isRagged: true }) } as Import['format'])
    : stored;
}
