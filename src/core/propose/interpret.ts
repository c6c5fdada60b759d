import type { Sample } from '../recipe/proposal.ts';
import { PUSHED_AT } from '../storages/storage.ts';
import { assembleAmounts, findUnnamedAmounts } from './amounts.ts';
import { chooseMeanings } from './meanings.ts';
import { type Place, placesIn, readsAlike } from './places.ts';
import { choosePrices } from './prices.ts';
import { either, recordsOf } from './profile.ts';
import { chooseMonth, type MonthPlaces } from './scrape-month.ts';
import { chooseTime, datesAhead } from './scrape-time.ts';
import { chooseSource } from './source.ts';

interface Interpretation extends MonthPlaces {
  /** The places that become fields. */
  places: Place[];
  /** The time of day, where `time` is only a date. */
  clock?: Place;
  source?: Place;
}

/** What each place in the records is, going by its label and its values. */
export function interpret(samples: readonly Sample[], variants: string | undefined): Interpretation {
  const records = recordsOf(samples, variants);
  const all = placesIn(records, variants);
  findUnnamedAmounts(all);
  const parts = assembleAmounts(all);
  const pushed = all.find(({ path }) => path === PUSHED_AT);
  const places = all.filter((place) => !parts.has(place) && place !== pushed);
  choosePrices(places);
  chooseMeanings(places);
  fallBackOnProducts(places, variants);
  const expanded = samples.map((sample) => ({ ...sample, records: recordsOf([sample], variants) }));
  const exact = chooseTime(places, expanded);
  const { time = pushed, ...timeParts } = exact.time ? exact : chooseMonth(places, expanded);
  for (const date of exact.time ? datesAhead(exact.time, places) : []) date.isAhead = true;
  const source = chooseSource(places);
  const used = [time, source, ...Object.values(timeParts)];
  return { places: places.filter((place) => !used.includes(place)), time, source, ...timeParts };
}

/** A product with no variants states its price and stock itself. */
function fallBackOnProducts(places: readonly Place[], variants: string | undefined): void {
  for (const { path, field } of places.filter(({ meaning, ofVariant }) => meaning && ofVariant)) {
    const own = places.find(
      (place) => `${variants}.${place.path}` === path && readsAlike(field, place.field),
    );
    if (own) field.from = either(field.from, own.from);
  }
}
