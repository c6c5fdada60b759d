import { isMissing } from '../clean/text.ts';
import { dateAlone, readTime } from '../clean/time.ts';
import { DAY } from '../days.ts';
import { getterFor } from '../recipe/paths.ts';
import type { Sample } from '../recipe/proposal.ts';
import { says, wordsBeyond } from './labels.ts';
import { identifierOf, type Place } from './places.ts';
import { valuesAt } from './profile.ts';
import { bestOf, shareOf, spreadOf } from './stats.ts';

/** The places that say when a record was scraped, as opposed to posted, released or last edited. */
export function chooseTime(
  places: readonly Place[],
  samples: readonly Sample[],
): { time?: Place; clock?: Place } {
  const times = places.filter(
    // Of reshaped records, only past prices have this time, and they may be few.
    ({ field, filled, label }) =>
      field.type === 'time' && (filled >= 0.5 || label === 'observed_at') && !says(label, 'elsewhere'),
  );
  const named = times.filter(({ label }) => says(label, 'scraped') && !/first|post|publi/.test(label));
  // Of a date and a full timestamp, the longer tells two scrapes of one day apart.
  const precision = ({ texts, filled }: Place) => 100 * filled + (texts[0]?.length ?? 0);
  const behaving = () =>
    times.filter(
      (time) =>
        !says(time.label, 'otherTime', 'booking', 'scraped') && behavesLikeScrapeTime(time, places, samples),
    );
  const time = bestOf(named, precision) ?? bestOf(behaving(), precision);
  return { time, clock: time && clockBeside(time, places) };
}

/** The place that holds a date's time of day, as `Time` does for `Date`, and `opening_time` does not. */
function clockBeside(date: Place, places: readonly Place[]): Place | undefined {
  if (!date.texts.every(dateAlone)) return undefined;
  const isAkin = (word: string) => date.label.split('_').includes(word) || /^(of|\d+)$/.test(word);
  const isClock = (text: string) =>
    /\d:\d\d/.test(text) && typeof readTime(`2000-01-01 ${text}`) === 'number';
  return places.find(
    ({ label, texts, filled }) =>
      filled >= 0.5 && wordsBeyond(label, 'time', 'scraped').every(isAkin) && texts.every(isClock),
  );
}

/** The dates that lie ahead of the scrape. They are those of what is sold, such as a night in a hotel. */
export function datesAhead(time: Place, places: readonly Place[]): Place[] {
  const instantOf = (cell: unknown) => readTime(cell, { order: 'dmy' }) ?? readTime(cell, { order: 'mdy' });
  const isAhead = ({ cells }: Place) =>
    shareOf(
      [...cells.keys()],
      (row) => Number(instantOf(cells[row])) - Number(instantOf(time.cells[row])) >= DAY,
    ) >= 0.5;
  return places.filter(
    (place) => place.field.type === 'time' && wordsBeyond(place.label, 'time').length === 0 && isAhead(place),
  );
}

function behavesLikeScrapeTime(time: Place, places: readonly Place[], samples: readonly Sample[]): boolean {
  const identity = identifierOf(places) ?? places.find(({ meaning }) => meaning === 'name');
  if (!identity) return !says(time.label, 'written');
  const { sightings, returns, moved } = returnsOf(identity, [time, clockBeside(time, places)], samples);
  const manyReturn = returns >= Math.max(1, 0.1 * sightings);
  if (manyReturn && moved >= 0.8 * returns) return true;
  if (manyReturn && samples.length > 1 && time.distinct > 1 && moved < returns / 2) return false;
  return samples.every((sample) => fitsOneCrawl(time, sample));
}

/** How often an item comes back, and how often with another time. A posting date stays with its item. */
function returnsOf(identity: Place, time: (Place | undefined)[], samples: readonly Sample[]) {
  const identityOf = getterFor(identity.from);
  const parts = time.flatMap((part) => (part ? [getterFor(part.from)] : []));
  const last = new Map<unknown, unknown>();
  const counts = { sightings: 0, returns: 0, moved: 0 };
  for (const { records } of samples) {
    // One scrape may list an item for several shops, which does not count as the item coming back.
    const inFile = new Set<string>();
    for (const record of records) {
      const [item, now] = [identityOf(record), parts.map((get) => get(record)).join()];
      if (isMissing(item) || inFile.has(`${now} ${item}`)) continue;
      inFile.add(`${now} ${item}`);
      counts.sightings++;
      if (last.has(item)) counts.returns++;
      if (last.has(item) && last.get(item) !== now) counts.moved++;
      last.set(item, now);
    }
  }
  return counts;
}

/** A crawl takes less than a day, or else logs its records in order, to the second. */
function fitsOneCrawl({ from, label, texts }: Place, { records, file }: Sample): boolean {
  const raws = valuesAt(from, spreadOf(records, 200));
  const hasClock = texts.some((text) => /:(?!00:00)\d\d:\d\d|^\d{10}/.test(text));
  return (['dmy', 'mdy'] as const).some((order) => {
    const times = raws.map((raw) => readTime(raw, { order })).filter((time) => typeof time === 'number');
    const span = (list: number[]) => Math.max(...list) - Math.min(...list);
    // A catalogue is often created in one go too, so such a time must also be about when the file was saved.
    if (says(label, 'written')) return span([...times, file.modified]) <= DAY;
    return span(times) <= DAY || (hasClock && times.every((time, row) => time >= (times[row - 1] ?? time)));
  });
}
