import { isGtin, isImage } from './kinds.ts';
import { type Concept, says, wordsBeyond } from './labels.ts';
import { identifierOf, isNoise, type Place } from './places.ts';
import { holdsPromotions, isPromotionText } from './price-marks.ts';
import { namesBrand, namesMpn } from './product-labels.ts';
import { bestOf, medianOf, shareOf } from './stats.ts';

const LONGEST_NAME = 200;
const LONGEST_MEASURE = 15;
const QUANTITY = /^\d[\d.,\s]{0,15}\S{1,6}$/;
/** What crawlers call the page that a record came from, which is often the product's own. */
const CRAWLED_PAGE = /^(page|source|scraped|loaded|request)_(url|title)$/;

/** Gives out the meaningful names, other than the prices'. */
export function chooseMeanings(places: readonly Place[]): void {
  const give = (meaning: string, concept: Concept, test: (place: Place) => boolean) => {
    const free = places.filter((place) => !place.meaning && !says(place.label, 'elsewhere') && test(place));
    const chosen = bestOf(free, (place) => aptness(place, concept));
    if (!chosen) return false;
    chosen.meaning = meaning;
    if (meaning === 'url') chosen.field.canonical = true;
    if (chosen.field.type === 'number') chosen.field.type = 'text';
    return true;
  };
  const isCalled = (concept: Concept) => (place: Place) =>
    isText(place) && isOwn(place) && says(place.label, concept);

  give('url', 'url', (place) => isOwnPage(place, places));
  give('gtin', 'gtin', (place) => isText(place) && !says(place.label, 'sku') && isGtin(place));
  give('sku', 'sku', isCalled('sku'));
  give('in_stock', 'stock', ({ field }) => field.type === 'stock');
  give(
    'category',
    'category',
    (place) => isText(place) && says(place.label, 'category') && !says(place.label, 'id', 'url', 'noise'),
  );
  if (!give('name', 'name', (place) => isCalled('name')(place) && place.filled >= 0.5))
    give('name', 'product', (place) => couldBeTheName(place) && !isSharedByMany(place, places));
  if (places.some(({ meaning }) => meaning === 'price')) give('promotion', 'promotion', isPromotionText);
  // A column that has the very name keeps it.
  const giveByLabel = (name: 'brand' | 'mpn', test: (place: Place) => boolean) =>
    places.some(({ label }) => label === name) || give(name, name, (place) => isText(place) && test(place));
  giveByLabel('brand', ({ label }) => namesBrand(label));
  giveByLabel('mpn', (place) => namesMpn(place.label) || holdsModelCodes(place));
}

/** A "model" may also be a word, such as a car's. */
function holdsModelCodes({ label, texts }: Place): boolean {
  const isCode = (text: string) => text.length >= 4 && /^[!-~]+$/.test(text) && /\d/.test(text);
  return /^model[lo]?$/.test(label) && shareOf(texts, isCode) >= 0.7;
}

function isText({ field }: Place): boolean {
  return field.type === 'text' || field.type === 'number';
}

/** False for the seller's name, the brand's URL and the like. */
function isOwn({ label }: Place): boolean {
  return CRAWLED_PAGE.test(label) || !says(label, 'otherThing', 'image', 'noise');
}

function isOwnPage(place: Place, places: readonly Place[]): boolean {
  if (place.field.type !== 'url' || !isOwn(place) || isImage(place)) return false;
  // An address that many different things share is the page that listed them.
  const things = Math.max(
    ...places.filter(({ field }) => field.type === 'text').map(({ distinct }) => distinct),
  );
  const isPlain = wordsBeyond(place.label, 'url', 'product').length === 0;
  return isPlain || place.distinct >= things / 3;
}

function couldBeTheName(place: Place): boolean {
  const { label, texts, filled, field } = place;
  if (
    field.type !== 'text' ||
    filled < 0.5 ||
    isNoise(place) ||
    says(label, 'id', 'sku', 'source', 'location')
  )
    return false;
  if (holdsPromotions(place)) return false;
  const length = medianOf(texts.map((text) => text.length)) ?? 0;
  // In a CSS class, "size" is the size of the type.
  if (length > LONGEST_NAME || (says(label, 'measure') && length <= LONGEST_MEASURE)) return false;
  const isCode = (text: string) => /^[!-~]+$/.test(text) && /\d/.test(text);
  const worded = shareOf(texts, (text) => /\p{L}{2}/u.test(text) && !isCode(text) && !QUANTITY.test(text));
  return worded >= 0.6;
}

/** A word that many different things have, such as a flat's building type, classifies them and names none. */
function isSharedByMany({ label, texts, distinct }: Place, places: readonly Place[]): boolean {
  const isBrief = texts.every((text) => text.split(' ').length <= 2);
  return isBrief && !says(label, 'product') && distinct <= (identifierOf(places)?.distinct ?? 0) / 4;
}

/** Prefers what is well filled and varied, and then the label that says least besides the concept. */
function aptness({ label, filled, distinct, texts, ofVariant }: Place, concept: Concept): number {
  const variety = concept === 'stock' || concept === 'category' ? 0 : distinct / Math.max(texts.length, 1);
  const extras = Math.min(wordsBeyond(label, concept, 'product', 'description').length, 3);
  const labelled = says(label, concept)
    ? 2 + Number(label === concept) / 2 - extras / 2
    : Number(says(label, 'description')) / 4;
  // A variant has its own codes and stock, but its name is only "XL".
  const level = concept === 'name' || concept === 'product' ? -8 : 8;
  return (ofVariant && filled > 0 ? level : 0) + 3 * filled + 3 * variety + labelled;
}
