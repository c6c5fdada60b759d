import { isMissing } from '../clean/text.ts';
import type { RawRecord } from '../values.ts';
import { getterFor } from './paths.ts';
import type { Field } from './schema.ts';

/**
 * Tells the records that are no items, such as reviews, by the paths that only they fill.
 * A record with a price is always an item, since the scraper may one day give its items those paths too.
 */
export function otherKindTest(
  unless: Field['from'],
  price: Field | undefined,
): (record: RawRecord) => boolean {
  const [getSign, getPrice] = [getterFor(unless), price && getterFor(price.from)];
  return (record) => isMissing(getPrice?.(record)) && !isMissing(getSign(record));
}
