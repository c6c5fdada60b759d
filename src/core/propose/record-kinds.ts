import { isMissing } from '../clean/text.ts';
import { readText } from '../recipe/field-reader.ts';
import { otherKindTest } from '../recipe/other-kind.ts';
import { getterFor, variantsOf } from '../recipe/paths.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
import type { RawRecord } from '../values.ts';
import { interpret } from './interpret.ts';
import { says } from './labels.ts';
import type { Place } from './places.ts';
import { either, recordsOf } from './profile.ts';
import { shareOf } from './stats.ts';

type RecordTest = (record: RawRecord) => boolean;

const ITEMS_TO_SHOW_A_SECTION = 5;
const KIND = /^((record|item|entity|row|data|page)_)?(type|kind|typename|entity)$/;

/**
 * Interprets the samples' items alone, where records of other kinds, such as reviews or sellers, are mixed in.
 * A field that every item has then rejects those.
 */
export function interpretItems(all: readonly Sample[], variants: string | undefined) {
  const whole = { ...interpret(all, variants), samples: all };
  const found = otherKindsIn(whole.places, all, variants);
  if (!found) return whole;
  const { mark, unless, price } = found;
  const isOther = otherKindTest(unless, price);
  const samples = filtered(all, variants, (record) => !isOther(record));
  const items = interpret(samples, variants);
  // In a table, the other records' columns are there but empty.
  const isOfOthers = ({ path, values }: Place) =>
    values.length === 0 && whole.places.some((place) => place.path === path && place.values.length > 0);
  const places = items.places
    .filter((place) => !isOfOthers(place))
    .map((place) =>
      place.path === mark.path ? { ...place, field: { ...place.field, required: true, unless } } : place,
    );
  return { ...items, places, samples };
}

/** The samples less the records that the recipe takes for another kind. */
export function itemsIn({ fields, variants }: Recipe, samples: readonly Sample[]): readonly Sample[] {
  const signs = Object.values(fields).flatMap(({ required, unless }) => (required && unless) || []);
  if (signs.length === 0) return samples;
  const isOther = otherKindTest(signs, fields.price);
  return filtered(samples, variants, (record) => !isOther(record));
}

/** Records of another kind have no price, and fields that no priced record has. So may a sold-out item. */
function otherKindsIn(places: readonly Place[], samples: readonly Sample[], variants: string | undefined) {
  const price = places.find(({ meaning }) => meaning === 'price')?.field;
  if (!price) return undefined;
  const records = recordsOf(samples, variants);
  const hasPrice = fills(price);
  const unpriced = records.filter((record) => !hasPrice(record));
  if (unpriced.length === 0 || unpriced.length === records.length) return undefined;
  const priced = records.filter(hasPrice);
  const foreign = places
    // A record with a stock status, or a price in another form, is an item.
    .filter(({ label }) => !says(label, 'stock', 'soldOut', 'price'))
    .filter((place) => !priced.some(fills(place)) && unpriced.some(fills(place)));
  if (foreign.length === 0) return undefined;

  const own = interpret(filtered(samples, variants, hasPrice), variants).places;
  const marks = ['name', 'sku', 'url', 'gtin']
    .flatMap((name) => own.filter(({ meaning }) => meaning === name))
    .filter((place) => priced.every(fills(place)));
  const [mark] = marks;
  if (!mark) return undefined;
  const hasMark = fills(mark);
  const kind = own.find(({ label }) => KIND.test(label));
  const hasItemsKind = kind ? agreesWith(priced, kind) : () => true;
  const namesAnItem = marks.map((place) => agreesWith(priced, place));
  const isElsewhere = inOtherSection(
    priced,
    marks.find(({ meaning }) => meaning === 'url'),
  );
  const ofReviews = foreign.filter(({ label }) => says(label, 'review'));
  const signs = foreign.filter((place) => {
    const isReview = (record: RawRecord) =>
      ofReviews.includes(place) &&
      (foreign.filter((one) => fills(one)(record)).length > 1 || namesAnItem.some((test) => test(record)));
    const isOther = (record: RawRecord) =>
      !hasMark(record) || !hasItemsKind(record) || isElsewhere(record) || isReview(record);
    return shareOf(unpriced.filter(fills(place)), isOther) > 0.5;
  });
  return signs.length > 0 ? { mark, unless: either(...signs.map(({ from }) => from)), price } : undefined;
}

/** Whether a record's address is in another part of the site than that of every item, as `/seller/1` is beside `/p/1`. */
function inOtherSection(items: readonly RawRecord[], url: Place | undefined): RecordTest {
  if (!url) return () => false;
  const get = getterFor(url.from);
  const sectionOf = (record: RawRecord) =>
    /^(?:https?:\/\/[^/]+)?\/([^/?#]+)\/./.exec(String(get(record)))?.[1];
  const [section, another] = new Set(items.map(sectionOf));
  const isTelling = section !== undefined && another === undefined && items.length >= ITEMS_TO_SHOW_A_SECTION;
  return (record) => isTelling && sectionOf(record) !== section;
}

/** Whether a record has a value in this place that one of the items has. */
function agreesWith(items: readonly RawRecord[], { from }: Place): RecordTest {
  const get = getterFor(from);
  const values = new Set(items.map((record) => readText(get(record))));
  return (record) => values.has(readText(get(record)));
}

function filtered(samples: readonly Sample[], variants: string | undefined, test: RecordTest): Sample[] {
  const expand = variants === undefined ? undefined : variantsOf(variants);
  const passes = expand ? (record: RawRecord) => expand(record).some(test) : test;
  return samples.map((sample) => ({ ...sample, records: sample.records.filter(passes) }));
}

function fills({ from }: Pick<Field, 'from'>): RecordTest {
  const get = getterFor(from);
  return (record) => !isMissing(get(record));
}
