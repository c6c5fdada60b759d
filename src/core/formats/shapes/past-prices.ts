import { isCurrency } from '../../clean/currency.ts';
import { isMissing } from '../../clean/text.ts';
import type { RawRecord } from '../../values.ts';
import { valueAt, without, withValue } from './paths.ts';
import type { Parent } from './shape.ts';

/** What a record says of one date. */
export interface DatedPrice {
  time: unknown;
  price: unknown;
  others: RawRecord;
}

/**
 * A record for each past price, and then one for the present. That one has the record's own time, or else
 * the file's, so a current price that equals the newest listed one only confirms it.
 */
export function withPastPrices(record: RawRecord, past: readonly DatedPrice[], parent: Parent): RawRecord[] {
  const sign =
    parent.price && past.some(({ price }) => isBare(price))
      ? currencySignOf(valueAt(record, parent.price))
      : undefined;
  const named = {
    ...(parent.name !== undefined && { name: parent.name }),
    ...(sign && { currency: sign }),
    ...record,
  };
  const untimed = parent.time === undefined ? named : without(named, [parent.time]);
  const lasting = parent.present.reduce(without, untimed);
  const records = past.map(({ time, price, others }) => ({
    ...withValue({ ...lasting, ...others }, parent.price ?? ['price'], price),
    observed_at: time,
  }));
  if (!parent.price) return records;

  const time = parent.time === undefined ? undefined : record[parent.time];
  if (isMissing(time)) return [...records, untimed];
  const price = String(valueAt(record, parent.price));
  const same = past.findIndex((dated) => dated.time === time && String(dated.price) === price);
  const present = { ...past[same]?.others, ...untimed, observed_at: time };
  return [...records.filter((_, index) => index !== same), present];
}

const isBare = (price: unknown) => /^[\d.,]+$/.test(String(price));

/** Listed prices are often bare numbers, in the currency that the current price shows. */
function currencySignOf(price: unknown): string | undefined {
  const sign = typeof price === 'string' ? price.replace(/\d[\d.,'\s-]*/, '').trim() : '';
  return sign !== '' && isCurrency(sign) ? sign : undefined;
}
