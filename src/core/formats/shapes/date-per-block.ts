/** A date that is written once for a block of rows, as when a sheet with merged cells is saved as CSV. */
import { isMissing } from '../../clean/text.ts';
import type { RawRecord } from '../../values.ts';
import { holdsDates, keyIsOnly } from './columns.ts';
import { keysIn } from './paths.ts';
import type { ShapeOf } from './shape.ts';

type DatePerBlock = ShapeOf<'date-per-block'>;

export function guessDatePerBlock(records: readonly RawRecord[]): DatePerBlock | undefined {
  const [time, another] = keysIn(records.slice(0, 1)).filter(
    (key) => keyIsOnly(key, 'time', 'scraped') && holdsDates(records, key),
  );
  if (time === undefined || another !== undefined) return undefined;
  const dates = records.map((record) => record[time]).filter((date) => !isMissing(date));
  const startsBlocks = dates[0] === records[0]?.[time] && new Set(dates).size === dates.length;
  return startsBlocks && dates.length <= records.length / 2 ? { kind: 'date-per-block', time } : undefined;
}

/** Takes a file's records in their order. */
export function datePerBlockReader({ time }: DatePerBlock): (record: RawRecord) => RawRecord[] {
  let date: unknown;
  return (record) => {
    if (!isMissing(record[time])) date = record[time];
    return [{ ...record, [time]: date }];
  };
}
