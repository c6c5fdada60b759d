import { readBoolean } from '../clean/boolean.ts';
import type { Field } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { isImage, isRecordId, isRowNumber, typeOf } from './kinds.ts';
import { says, wordsBeyond } from './labels.ts';
import { survey } from './layout.ts';
import type { NameRequest } from './names.ts';
import type { Profile } from './profile.ts';
import { shareOf } from './stats.ts';

/** The field names that the app gives meaning to. */
export const MEANINGS = ['name', 'url', 'sku', 'gtin', 'price', 'regular_price', 'in_stock', 'category'];

/** What the price depends on. Unlike the others, these names are free for any column that has them. */
const PRICE_TERMS = ['promotion'];

/** What matching uses. These names are free too, and their fields stay in the file's order. */
const MAKER_TERMS = ['brand', 'mpn'];

const TALLY =
  /^\([\d.,k+]+\)$|^(hace|há|vor|il y a) |( ago| temu| назад|前| 전| sold|vendidos|stars?|reviews?|ratings?|views| out of 5)\)?$/i;

/** A place in the records that may become a field. */
export interface Place extends Profile {
  field: Field;
  /** It lies inside the recipe's list of variants. */
  ofVariant: boolean;
  /** It numbers the records, and not the things that they describe. */
  isSerial: boolean;
  /** It is the date of what is sold, though its label does not say so. */
  isAhead?: boolean;
  /** One of {@link MEANINGS}, once it has been assigned. */
  meaning?: string;
}

/** Every place in the records, but for the blank columns that spreadsheets leave behind. */
export function placesIn(records: readonly RawRecord[], variants?: string): Place[] {
  return survey(records)
    .filter(({ label, values }) => values.length > 0 || !/^(column_\d+)?$/.test(label))
    .map((profile) => placeOf(profile, records, variants));
}

export function placeOf(
  profile: Profile,
  records: readonly RawRecord[],
  variants?: string,
  type = typeOf(profile),
): Place {
  const { from, path, label, texts } = profile;
  // A boolean under "sold out" is inverted, but the words "Sold out" are not.
  const invert =
    (type === 'stock' || (type === 'boolean' && typeOf(profile) === 'stock')) &&
    says(label, 'soldOut') &&
    texts.every((text) => readBoolean(text) !== undefined);
  return {
    ...profile,
    field: { from, type, ...(invert && { invert }) },
    ofVariant: variants !== undefined && path.startsWith(`${variants}.`),
    isSerial: isRecordId(profile) || (type !== 'money' && isRowNumber(profile, records)),
  };
}

/** Values that differ from one scrape to the next while the thing itself does not. */
export function isNoise(place: Place): boolean {
  const { label, field, isSerial } = place;
  if (says(label, 'elsewhere')) return true;
  if (field.type === 'money' || says(label, 'grade')) return false;
  if (isSerial || isImage(place) || says(label, 'noise') || holdsTallies(place)) return true;
  const isClock = field.type === 'time' || wordsBeyond(label, 'time', 'scraped').length === 0;
  return isClock && !place.isAhead && !says(label, 'otherTime', 'booking');
}

/** The place that names each thing by a code or an address. */
export function identifierOf(places: readonly Place[]): Place | undefined {
  const [known] = ['sku', 'url'].flatMap((name) => places.filter(({ meaning }) => meaning === name));
  const isOwnId = ({ label, isSerial, filled }: Place) =>
    says(label, 'id') && wordsBeyond(label, 'id', 'product').length === 0 && !isSerial && filled >= 0.5;
  return known ?? places.find(isOwnId);
}

/** Whether one field can read the other's values too. */
export function readsAlike(a: Field, b: Field): boolean {
  const sameType = a.type === b.type || (a.type === 'text' && b.type === 'number');
  return (
    sameType && (['scale', 'centsFrom', 'invert'] as const).every((name) => (a[name] || 0) === (b[name] || 0))
  );
}

/** The meaningful fields first, in their usual order, and then the rest in the file's. */
export function nameRequestsOf(places: readonly Place[]): NameRequest[] {
  const meaningful = [...MEANINGS, ...PRICE_TERMS].flatMap((name) =>
    places.filter(({ meaning }) => meaning === name).map(({ field }) => ({ name, field })),
  );
  const others = places
    .filter(({ meaning }) => !meaning || MAKER_TERMS.includes(meaning))
    .map((place) => plainNameRequestOf({ ...place, label: place.meaning ?? place.label }));
  return [...meaningful, ...others];
}

/** Values such as "(1,204)", "4.5 stars" or "3 days ago", whatever their column is called. */
export function holdsTallies({ texts }: Profile): boolean {
  const isTally = (text: string) => text.length <= 32 && /\d/.test(text) && TALLY.test(text);
  return shareOf(texts, isTally) >= 0.6;
}

function plainNameRequestOf(place: Place): NameRequest {
  const { field } = place;
  const label = field.scale ? wordsBeyond(place.label, 'cents', 'micros').join('_') : place.label;
  return {
    name: MEANINGS.includes(label) ? `other_${label}` : label,
    field: isNoise(place) ? { ...field, track: false } : field,
  };
}
