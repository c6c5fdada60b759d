import type { RawRecord } from '../../values.ts';
import { guessDateColumns } from './date-columns.ts';
import { guessDatePerBlock } from './date-per-block.ts';
import { guessOneItem } from './one-item.ts';
import { guessPriceList } from './price-list.ts';
import { guessPricePerName } from './price-per-name.ts';
import type { Shape } from './shape.ts';

const RECORDS_JUDGED = 50;

/**
 * The shape of a file's first records, or undefined if each is one item at one time, as is usual.
 * `stem` names the item of a file that names none itself.
 */
export function guessShape(records: readonly RawRecord[], stem: string): Shape | undefined {
  if (records.length === 0) return undefined;
  const first = records.slice(0, RECORDS_JUDGED);
  const name = stem || 'Item';
  return (
    guessDateColumns(first, name) ??
    guessOneItem(first, name) ??
    guessPricePerName(first) ??
    // Only a few records may have a list, so all are searched.
    guessPriceList(records, name) ??
    guessDatePerBlock(records)
  );
}
