/** A date that is written once for a block of rows, as when a sheet with merged cells is saved as CSV. */
import { isMissing } from '../../clean/text.ts';
import type { RawRecord } from '../../values.ts';
import { holdsDates, keyIsOnly } from './columns.ts';
import { roughTime } from './dates.ts';
import { keysIn } from './paths.ts';
import { type Piece, Unusable } from './piece.ts';
import type { ShapeOf } from './shape.ts';

type DatePerBlock = ShapeOf<'date-per-block'>;

export function guessDatePerBlock(records: readonly RawRecord[]): DatePerBlock | undefined {
  const keys = keysIn(records.slice(0, 1));
  const [time, another] = keys.filter((key) => keyIsOnly(key, 'time', 'scraped') && holdsDates(records, key));
  if (time === undefined || another !== undefined) return undefined;
  const rowsWith = (key: string) => records.filter((record) => !isMissing(record[key]));
  const dated = rowsWith(time);
  const startsBlocks = (key: string) =>
    rowsWith(key).length <= records.length / 2 && dated.every((record) => !isMissing(record[key]));
  if (dated[0] !== records[0] || !startsBlocks(time)) return undefined;
  if (!areScrapeTimes(dated.map((record) => roughTime(record[time]) ?? 0))) return undefined;
  const merged = keys.filter((key) => keyIsOnly(key, 'source', 'category') && startsBlocks(key));
  return { kind: 'date-per-block', time, merged };
}

/** Scrapes are listed in order, once or for each shop. Dates that only some items happen to have are not. */
function areScrapeTimes(times: readonly number[]): boolean {
  const steps = times.slice(1).map((time, at) => Math.sign(time - (times[at] ?? time)));
  return !steps.includes(1) || !steps.includes(-1) || new Set(times).size < times.length;
}

/** Takes a file's records in their order, and undefined for a row that could not be read. */
export function datePerBlockReader({
  time,
  merged,
}: DatePerBlock): (record: RawRecord | undefined) => Piece[] {
  let above: RawRecord = {};
  return (record) => {
    if (!record) {
      // The unreadable row may have started the next block, so nothing is carried over.
      above = {};
      return [];
    }
    const filled = { ...record };
    for (const key of [time, ...merged]) if (isMissing(record[key])) filled[key] = above[key];
    above = filled;
    return [
      isMissing(filled[time])
        ? new Unusable('It has no date, and the row above it has none that can be read', record)
        : filled,
    ];
  };
}
