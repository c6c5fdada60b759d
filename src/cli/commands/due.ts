import type { Verdict } from '../../core/fetching/due.ts';
import type { Collection } from '../../core/journal/collection.ts';
import { ownDue } from '../../fetch/own-due.ts';
import { type Given, type Outcome, UsageError } from '../command.ts';
import { chosenFetchers, openFetching } from '../fetching.ts';
import { withLarder } from '../open-larder.ts';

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
      if (collection.fetchers.size === 0)
        lists.push([collection, await ownDue(await larder.store.fetching(), collection.id, budget)]);
    for (const id of new Set(lists.map(([collection]) => collection.id)))
      await calls.noteDueList(
        id,
        lists.flatMap(([collection, pages]) => (collection.id === id ? pages.map(({ url }) => url) : [])),
      );
    return lists.flatMap(([{ name }, pages]) =>
      pages.map(({ url, source, reason }) => ({ url, collection: name, source, reason })),
    );
  });
  return { data: due, text: [...new Set(due.map(({ url }) => url))].join('\n') };
}
