import { fetchingByName } from '../../client/fetching.ts';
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
  await fetchingByName.setFetcher(NAME, { ...fetcher, follow });
  return store.collectionIdOf(NAME);
}
