/** A page that the user saves may show a member's price, or another option, than a fetcher or a scraper gets. */

/**
 * Compares saved sightings only with each other, and likewise the rest, so that the two raise nothing by taking turns.
 * What one has reported since the other was last seen is not reported again. `isSame` tells that.
 */
export function firingsApart<
  Sighting extends { time: number; isSaved: boolean },
  Firing extends { at: Sighting },
>(
  sightings: readonly Sighting[],
  firingsOf: (some: readonly Sighting[]) => Firing[],
  isSame: (a: Sighting, b: Sighting) => boolean,
): Firing[] {
  const saved = sightings.filter(({ isSaved }) => isSaved);
  if (saved.length === 0 || saved.length === sightings.length) return firingsOf(sightings);
  const series = [saved, sightings.filter(({ isSaved }) => !isSaved)];
  const timeBefore = new Map(series.flatMap((all) => all.map((one, index) => [one, all[index - 1]?.time])));
  const all = series.flatMap((some) => firingsOf(some)).sort((a, b) => a.at.time - b.at.time);
  return all.filter(({ at }, index) => {
    const last = all[index - 1]?.at;
    return !(last && last.time > (timeBefore.get(at) ?? -Infinity) && isSame(last, at));
  });
}
