import type { Sample } from '../recipe/proposal.ts';
import { assembleAmounts, findUnnamedAmounts } from './amounts.ts';
import { survey } from './layout.ts';
import { chooseMeanings } from './meanings.ts';
import { type Place, placeOf } from './places.ts';
import { choosePrices } from './prices.ts';
import { recordsOf } from './profile.ts';
import { chooseTime } from './scrape-time.ts';
import { chooseSource } from './source.ts';

interface Interpretation {
  /** The places that become fields. */
  places: Place[];
  time?: Place;
  source?: Place;
}

/** What each place in the records is, going by its label and its values. */
export function interpret(samples: readonly Sample[], variants: string | undefined): Interpretation {
  const records = recordsOf(samples, variants);
  const all = survey(records)
    .filter(({ label, values }) => values.length > 0 || !/^(column_\d+)?$/.test(label))
    .map((profile) => placeOf(profile, records, variants));
  findUnnamedAmounts(all);
  const parts = assembleAmounts(all);
  const places = all.filter((place) => !parts.has(place));
  choosePrices(places);
  chooseMeanings(places);
  const [time, source] = [chooseTime(places, samples), chooseSource(places)];
  return { places: places.filter((place) => place !== time && place !== source), time, source };
}
