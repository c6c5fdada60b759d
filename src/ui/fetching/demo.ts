import { fetching, fetchingByName } from '../../client/fetching.ts';
import { store } from '../../client/store.ts';

const NAME = 'Demo shop';

/** A collection of its own, so that made-up products never mix with real ones. Resolves to its id. */
export async function setUpDemo(): Promise<string> {
  const fetcher = {
    name: NAME,
    urls: [new URL('demo/index.html', document.baseURI).href],
    delaySeconds: 0.2,
  };
  const follow = { depth: 2, maxPages: 20, include: [`${new URL('demo/', document.baseURI).href}**`] };
  const known = (await store.listCollections()).find(({ name }) => name === NAME);
  if (!known || (await fetching.list(known.id)).length === 0)
    await fetchingByName.setFetcher(NAME, { ...fetcher, follow });
  return store.collectionIdOf(NAME);
}
