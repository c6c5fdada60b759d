/** What changed with each source's last scrape: the overview's queries of changes, narrowed to those scrapes. */
import { changeQueries, netMoves } from './change-queries.ts';
import type { LastScrape } from './last-scrapes.ts';
import { andUnit, date, during, perScrape, priceIn, text, timestamp, titleIn, where } from './queries.ts';
import type { Slice } from './slice.ts';

const ofItems = (slice: Slice) => `SELECT item_id, ${titleIn(slice)} AS item, items.source`;

/** A first scrape has nothing to be compared with. */
const comparedIn = (slice: Slice, scrapes: readonly LastScrape[]): Slice => ({
  ...slice,
  scrapes: scrapes.filter(({ previous }) => previous !== undefined),
});

/** Only a whole scrape says what is absent, and only the latest says so of items that are live now. */
function missingFrom(slice: Slice, scrapes: readonly LastScrape[]): string {
  const whole = scrapes.filter(({ last, isLatest }) => isLatest && last.healthy && !last.partial);
  return `${ofItems(slice)}, last_seen
FROM items${where(
    slice,
    `status = 'live'`,
    perScrape(whole, 'items.source', ({ since }) => `last_seen < ${timestamp(since)}`),
  )}
ORDER BY 2, 1`;
}

const changedIn = (slice: Slice) => `${ofItems(slice)}, max(history.observed_at) AS observed_at
FROM history JOIN items USING (item_id)${where(slice, during('history.observed_at', slice), `NOT ${during('first_seen', slice)}`)}
GROUP BY ALL ORDER BY 2, 1`;

/** A query for each kind of change, by its name. */
export function scrapeChanges(
  slice: Slice,
  scrapes: readonly LastScrape[],
  withSales: boolean,
): Record<string, string> {
  const compared = comparedIn(slice, scrapes);
  const price = priceIn(slice);
  const shownBy = ({ since, day }: { since: number; day: number }) =>
    `last_seen >= ${timestamp(since)} AND observed_at < ${date(day + 1)} AND coalesce(valid_to >= ${date(day + 1)}, true)`;
  return {
    ...changeQueries(compared, withSales),
    Missing: missingFrom(slice, scrapes),
    ...(price?.field.tracked
      ? {
          Suspect: `${ofItems(slice)}, observed_at, history.${price.amount} AS price, history.${price.currency} AS currency${andUnit(slice)}
FROM history JOIN items USING (item_id)${where(slice, 'suspect', perScrape(scrapes, 'items.source', shownBy))}
ORDER BY 2, 1`,
        }
      : { Changed: changedIn(compared) }),
  };
}

export const seenOnLastDays = (scrapes: readonly LastScrape[]) =>
  `SELECT * FROM daily WHERE ${perScrape(scrapes, 'source', ({ day }) => `day = ${date(day)}`)}`;

/** A row for each query and source that has any, with the number of its rows. */
export const countsBySource = (queries: Record<string, string>) =>
  Object.entries(queries)
    .map(
      ([name, sql]) =>
        `SELECT ${text(name)} AS change, source, count(*) AS items FROM (\n${sql}\n) GROUP BY source`,
    )
    .join('\nUNION ALL\n');

/** The rows that `countsBySource` would give for drops and rises, in one pass, each with its biggest move. */
export const movesBySource = (slice: Slice, scrapes: readonly LastScrape[], withSales: boolean) =>
  `SELECT if(price < old_price, 'Drops', 'Rises') AS change, count(*) OVER (PARTITION BY change, source) AS items, * FROM (
${netMoves(comparedIn(slice, scrapes), 'both', withSales)}
) QUALIFY row_number() OVER (PARTITION BY change, source ORDER BY abs(change_pct) DESC, item, item_id) = 1
ORDER BY abs(change_pct) DESC, item, item_id`;
