import type { Field } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { isGtin, isImage, isRecordId, isRowNumber, typeOf } from './kinds.ts';
import { type Concept, labelOf, says, wordsBeyond } from './labels.ts';
import type { Wish } from './names.ts';
import type { Profile } from './profile.ts';
import { bestOf, medianOf, shareOf } from './stats.ts';

/** A place in the records on its way to becoming a field. */
export interface Place extends Profile {
  field: Field;
  /** It lies inside the recipe's list of variants. */
  ofVariant: boolean;
  /** It numbers the records, and not the things that they describe. */
  isSerial: boolean;
  /** The name that the app gives meaning to, once it has earned one. */
  meaning?: string;
}

export const MEANINGS = ['name', 'url', 'sku', 'gtin', 'price', 'regular_price', 'in_stock', 'category'];

export function placeOf(profile: Profile, records: readonly RawRecord[], variants?: string): Place {
  const type = typeOf(profile);
  const isSerial = isRecordId(profile) || (type !== 'money' && isRowNumber(profile, records));
  const ofVariant = variants !== undefined && profile.path.startsWith(`${variants}.`);
  const invert = type === 'stock' && says(profile.label, 'soldOut') && !profile.texts.some(isWorded);
  return { ...profile, ofVariant, isSerial, field: { from: profile.from, type, ...(invert && { invert }) } };
}

/** Gives out the meaningful names, other than the prices'. */
export function chooseMeanings(places: readonly Place[]): void {
  const give = (meaning: string, concept: Concept, test: (place: Place) => boolean) => {
    const free = places.filter((place) => !place.meaning && place.values.length > 0 && test(place));
    const chosen = bestOf(free, (place) => aptness(place, concept));
    if (chosen) chosen.meaning = meaning;
    if (chosen && chosen.field.type === 'number') chosen.field.type = 'text';
    return chosen;
  };
  give(
    'url',
    'url',
    (place) => place.field.type === 'url' && isOwn(place) && !isImage(place) && !isConstant(place),
  );
  give('gtin', 'gtin', (place) => isText(place) && !says(place.label, 'sku') && isGtin(place));
  give('sku', 'sku', (place) => isText(place) && isOwn(place) && says(place.label, 'sku'));
  give('in_stock', 'stock', ({ field }) => field.type === 'stock');
  give(
    'category',
    'category',
    (place) => isText(place) && says(place.label, 'category') && !says(place.label, 'id'),
  );
  give('name', 'name', (place) => isText(place) && isOwn(place) && says(place.label, 'name')) ??
    give('name', 'product', (place) => isText(place) && couldBeTheName(place));
}

/** Values that differ from one scrape to the next while the thing itself does not. */
function isNoise(place: Place): boolean {
  const { label, field } = place;
  if (field.type === 'money') return false;
  if (field.type === 'time' || says(label, 'time'))
    return !says(label, 'otherTime') || says(label, 'scraped', 'noise');
  return isImage(place) || says(label, 'noise') || place.isSerial;
}

/** The meaningful fields first, in their usual order, and then the rest in the file's. */
export function wishesOf(places: readonly Place[]): Wish[] {
  const meaningful = MEANINGS.flatMap((name) =>
    places.filter(({ meaning }) => meaning === name).map(({ field }) => ({ name, field })),
  );
  const others = places
    .filter(({ meaning }) => !meaning)
    .map((place) => {
      const label = place.field.scale ? wordsBeyond(place.label, 'cents', 'micros').join('_') : place.label;
      const name = MEANINGS.includes(label) ? `other_${label}` : label;
      return { name, field: isNoise(place) ? { ...place.field, track: false } : place.field };
    });
  return [...meaningful, ...others];
}

function isText({ field }: Place): boolean {
  return field.type === 'text' || field.type === 'number';
}

/** False for the seller's name, the brand's URL and the like. */
function isOwn({ label, path }: Place): boolean {
  const last = labelOf(path.slice(path.lastIndexOf('.') + 1));
  return (
    !says(label, 'otherThing', 'image') &&
    (!says(label, 'noise') || says(last, 'product') || /^(page|scraped)_(url|title)$/.test(label))
  );
}

/** One address for many different records is the page that listed them. */
function isConstant({ texts, distinct, label }: Place): boolean {
  return distinct === 1 && texts.length > 1 && wordsBeyond(label, 'url', 'product').length > 0;
}

function isWorded(text: string): boolean {
  return /\p{L}/u.test(text) && text.length > 5;
}

function couldBeTheName(place: Place): boolean {
  const { label, texts } = place;
  const length = medianOf(texts.map((text) => text.length)) ?? 0;
  const worded = shareOf(
    texts,
    (text) => (/\p{L}{2}/u.test(text) && !/^\S*\d\S*$/.test(text)) || /\P{ASCII}{2}/u.test(text),
  );
  return (
    length <= 200 && worded >= 0.6 && place.filled >= 0.5 && !isNoise(place) && !says(label, 'id', 'sku')
  );
}

/** Prefers what is well filled and varied, and then the label that says least besides the concept. */
function aptness(place: Place, concept: Concept): number {
  const { label, filled, distinct, texts, ofVariant } = place;
  const isName = concept === 'name' || concept === 'product';
  const variety = concept === 'stock' || concept === 'category' ? 0 : distinct / Math.max(texts.length, 1);
  const extras = wordsBeyond(label, concept, 'product', 'description').length;
  const labelled = says(label, concept) ? 1 + (label === concept ? 0.5 : 0) - 0.5 * Math.min(extras, 4) : -1;
  return 3 * filled + (ofVariant ? (isName ? -8 : 8) : 0) + 3 * variety + labelled;
}
