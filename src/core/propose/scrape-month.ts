import { dateOfParts, firstOfMonth } from '../clean/month.ts';
import { readText } from '../recipe/field-reader.ts';
import { getterFor } from '../recipe/paths.ts';
import type { Sample } from '../recipe/proposal.ts';
import type { RawRecord } from '../values.ts';
import { type Concept, says, wordsBeyond } from './labels.ts';
import { identifierOf, isNoise, type Place } from './places.ts';
import { shareOf } from './stats.ts';

const NEARLY_ALL = 0.95;
/** Fewer records than this may share a month by chance. */
const ENOUGH_RECORDS = 3;

/** `time` is a month such as `2023-08`, or else the year that goes with `month` and `day`. */
export interface MonthPlaces {
  time?: Place;
  month?: Place;
  day?: Place;
}

/** The places that give the month of the scrape, as opposed to a car's registration or a wine's vintage. */
export function chooseMonth(places: readonly Place[], samples: readonly Sample[]): MonthPlaces {
  const find = (concepts: Concept[], reads: (text: string) => unknown) =>
    places.find(
      ({ label, filled, texts, meaning }) =>
        !meaning &&
        filled >= NEARLY_ALL &&
        says(label, ...concepts) &&
        wordsBeyond(label, ...concepts, 'scraped', 'time', 'period').length === 0 &&
        shareOf(texts, reads) >= NEARLY_ALL,
    );
  const year = find(['year'], (text) => dateOfParts(text, '1'));
  const month = find(['month'], (text) => dateOfParts('2000', text));
  const found: MonthPlaces =
    year && month
      ? { time: year, month, day: find(['day'], (text) => dateOfParts('2000', '1', text)) }
      : { time: find(['month', 'year', 'period', 'time', 'scraped'], firstOfMonth) };
  const parts = Object.values(found).filter((part) => part !== undefined);
  if (parts.length === 0) return {};
  const isNamed = parts.some(({ label }) => says(label, 'scraped'));
  return isNamed || behavesLikeScrapes(parts, places, samples) ? found : {};
}

function behavesLikeScrapes(parts: Place[], places: readonly Place[], samples: readonly Sample[]): boolean {
  const monthOf = joined(parts);
  const isOfOneMonth = ({ records }: Sample) => new Set(records.map(monthOf)).size <= 1;
  const identifier = identifierOf(places);
  const descriptions = places.filter(
    (place) => place.field.type === 'text' && !parts.includes(place) && !isNoise(place),
  );
  const itemOf = joined(identifier ? [identifier] : descriptions);
  const rows = samples.flatMap(({ records }) => records.map((record) => [itemOf(record), monthOf(record)]));
  const count = (values: unknown[]) => new Set(values).size;
  const [items, months] = [count(rows.map(([item]) => item)), count(rows.map(([, month]) => month))];
  const sightings = count(rows.map(String));

  if (samples.every(isOfOneMonth) && (sightings > items || rows.length >= ENOUGH_RECORDS * samples.length))
    return true;
  if (identifier) return sightings - items >= 0.1 * sightings;
  // Cars of one model also share a name, but each month does not list most of the models once.
  const isTable = sightings >= NEARLY_ALL * rows.length && sightings > 0.6 * items * months;
  return isTable && months > 1 && (items === 1 || sightings >= 2 * months);
}

function joined(places: readonly Place[]): (record: RawRecord) => string {
  const getters = places.map(({ from }) => getterFor(from));
  return (record) => getters.map((get) => readText(get(record))).join('\n');
}
