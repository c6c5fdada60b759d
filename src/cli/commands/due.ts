import { DAY } from '../../core/days.ts';
import { dueList, type Verdict } from '../../core/fetching/due.ts';
import { fetcherSchema, USUAL_BUDGET_SHARE } from '../../core/fetching/fetcher.ts';
import type { Collection } from '../../core/journal/state.ts';
import { Site } from '../../fetch/site.ts';
import { type Given, type Outcome, UsageError } from '../command.ts';
import { chosenFetchers, openFetching } from '../fetching.ts';
import { type Larder, withLarder } from '../open-larder.ts';

export async function run(given: Given): Promise<Outcome> {
  const {
    operands: [folder = ''],
    option,
    terminal,
  } = given;
  const budget = option('budget') === undefined ? undefined : Number(option('budget'));
  if (budget !== undefined && !(budget >= 0.1 && budget <= 200_000))
    throw new UsageError('--budget takes a number of pages a day, from 0.1 to 200000.');

  const due = await withLarder(folder, terminal, {}, async (larder) => {
    const calls = await openFetching(larder);
    const lists: [Collection, Verdict[]][] = [];
    for (const { collection, id } of await chosenFetchers(larder, given))
      lists.push([collection, (await calls.forecast(collection.id, id)).due]);
    for (const collection of option('fetcher') === undefined
      ? await larder.collections(option('collection'))
      : [])
      if (collection.fetchers.size === 0) lists.push([collection, await ownDue(larder, collection, budget)]);
    return lists.flatMap(([{ name }, pages]) =>
      pages.map(({ url, source, reason }) => ({ url, collection: name, source, reason })),
    );
  });
  return { data: due, text: [...new Set(due.map(({ url }) => url))].join('\n') };
}

/** The due pages of a collection that another scraper fills, planned over the collection's own items. */
async function ownDue({ store }: Larder, { id }: Collection, budget: number | undefined): Promise<Verdict[]> {
  const planned = (pagesPerDay: number) =>
    fetcherSchema.parse({ name: 'own', own: {}, schedule: { mode: 'planner', pagesPerDay } });
  const pages = await (await Site.open(await store.fetching(), id, { id: '', fetcher: planned(1) })).pages();
  const now = Date.now();
  // The budget starts today, with nothing saved up.
  return dueList(
    planned(budget ?? Math.max(1, Math.round(pages.length * USUAL_BUDGET_SHARE))),
    pages,
    now,
    now - (now % DAY),
  ).due;
}
