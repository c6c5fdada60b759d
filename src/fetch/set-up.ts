import { jsonOf } from '../core/clean/json.ts';
import { hostOf } from '../core/clean/url.ts';
import { LarderError } from '../core/errors.ts';
import { TRIAL } from '../core/fetching/attempt.ts';
import { parseFetcher } from '../core/fetching/check.ts';
import { recipeAfterEdit } from '../core/fetching/edited-rules.ts';
import { type Fetcher, MAX_PAGES } from '../core/fetching/fetcher.ts';
import type { Account } from '../core/fetching/providers.ts';
import { recipeFor } from '../core/fetching/recipe.ts';
import type { Spending } from '../core/fetching/spending.ts';
import type { Held, Trial } from '../core/fetching/views.ts';
import { isWatchFetcher } from '../core/fetching/watched.ts';
import { unusedName } from '../core/file-names.ts';
import type { Collection } from '../core/journal/collection.ts';
import { previewOf } from '../core/propose/preview.ts';
import { parseRecipe } from '../core/recipe/parse.ts';
import { DEFAULT_SOURCE } from '../core/recipe/reading.ts';
import { absolute, checkSelector } from '../core/web/page.ts';
import type { FetchingStore, Job } from '../store/api/fetching.ts';
import { askedUrls, askingFor } from './asked-hosts.ts';
import { type FetchContext, listPricesFor } from './context.ts';
import { openProvider } from './providers/open-provider.ts';
import type { Content } from './providers/provider.ts';
import { Site } from './site.ts';
import { isOfPage, StoredPages } from './stored-pages.ts';
import { Visitor } from './visitor.ts';
import { watchRecipe } from './watch-fetcher.ts';

/** The recipe of a test's log, which has no records to read. */
const NO_RECIPE = 'none';

/** A fetcher as the user gives it. */
export interface Draft {
  id: string;
  fetcher: unknown;
  urls: string[];
}

export function checked({ id, fetcher: input, urls }: Draft): Fetcher {
  const fetcher = parseFetcher(input);
  const { rules, follow, own } = fetcher;
  for (const selector of [rules.each, follow?.selector, ...rules.fields.map((rule) => rule.selector)])
    if (selector) checkSelector(selector);
  const names = rules.fields.map(({ name }) => name.toLowerCase());
  const repeated = names.find((name, index) => names.indexOf(name) < index || name.startsWith('_'));
  if (repeated)
    throw new LarderError(`A rule cannot be named "${repeated}". Names must differ, and not start with "_".`);
  const stray = urls.find((url) => !absolute(url) || /\s/.test(url));
  if (stray !== undefined) throw new LarderError(`"${stray.slice(0, 200)}" is not a web address.`);
  if (urls.length > MAX_PAGES) throw new LarderError(`A fetcher can have ${MAX_PAGES} pages at most.`);
  if (urls.length === 0 && !own && !isWatchFetcher(id))
    throw new LarderError("Give it some URLs, or let it take the collection's own.");
  return fetcher;
}

/** Rules that give records of another shape get a new recipe, and the earlier logs keep theirs. */
function recipesFor({ recipes, fetchers }: Collection, { id, urls }: Draft, fetcher: Fetcher) {
  const before = fetchers.get(id);
  const stored = recipes.get(before?.recipeId ?? id);
  const others = [...recipes.values()].flatMap((one) => (one === stored ? [] : [one.recipe]));
  const names = others.map(({ name }) => name);
  const hosts = urls.flatMap((url) => hostOf(url) ?? []);
  const propose = (one: Fetcher, key?: string[]) =>
    isWatchFetcher(id) ? watchRecipe(one, others) : recipeFor(one, hosts, others, key);
  if (!before || !stored) {
    const recipe = propose({ ...fetcher, name: unusedName(fetcher.name, names) });
    return { recipeId: id, recipe: parseRecipe(recipe) };
  }
  const edited = recipeAfterEdit(stored.recipe, [before.fetcher, fetcher], propose);
  const recipe = parseRecipe(edited.recipe);
  if (edited.readsEarlierLogs) return { recipeId: stored.id, recipe };
  const name = unusedName(`${recipe.name}, earlier rules`, names);
  return {
    recipeId: crypto.randomUUID(),
    recipe,
    retired: { recipeId: stored.id, recipe: { ...stored.recipe, name } },
  };
}

export async function isSaved(store: FetchingStore, collectionId: string, draft: Draft): Promise<boolean> {
  const stored = store.collection(collectionId).fetchers.get(draft.id);
  if (!stored || jsonOf(stored.fetcher) !== jsonOf(JSON.parse(JSON.stringify(checked(draft))))) return false;
  const urls = await store.listedUrls(stored).catch(() => undefined);
  return urls?.join('\n') === draft.urls.join('\n');
}

export async function saveFetcher(
  store: FetchingStore,
  collectionId: string,
  draft: Draft,
  job: Job,
): Promise<void> {
  const { id, urls } = draft;
  const fetcher = checked(draft);
  const collection = store.collection(collectionId);
  if (
    [...collection.fetchers.values()].some((other) => other.id !== id && other.fetcher.name === fetcher.name)
  )
    throw new LarderError(`There is already a fetcher named "${fetcher.name}".`);
  const { recipeId, ...recipes } = recipesFor(collection, draft, fetcher);
  await store.saveFetcher(collectionId, { id, recipeId, fetcher }, { ...recipes, urls }, job);
}

export interface TrialOptions {
  /** By default the first of the fetcher's. */
  url?: string;
  /** Fetches the page even if it is stored. */
  afresh?: boolean;
  /** As it is in the form. It is not saved. */
  account?: Account;
}

/** Fetches one page, unless a stored reply will do. The attempt and its cost are logged, and its records are not. */
export async function tryFetcher(
  { store, network }: FetchContext,
  collectionId: string,
  draft: Draft,
  { url: given, afresh, account = {}, spending }: TrialOptions & { spending: Spending },
): Promise<Trial> {
  const fetcher = checked(draft);
  const { recipe } = recipesFor(store.collection(collectionId), draft, fetcher);
  const site = await Site.open(store, collectionId, { id: draft.id, recipeId: NO_RECIPE, fetcher }, recipe);
  const url = absolute(given || (draft.urls[0] ?? site.ownUrls(fetcher)[0]));
  if (!url)
    throw new LarderError(
      given ? `"${given}" is not a web address.` : 'No item of this collection has a URL.',
    );

  const log = store.openLog({ collectionId, fetcherId: draft.id, recipeId: NO_RECIPE });
  const visitor = new Visitor({
    fetcher,
    run: TRIAL,
    site: () => site,
    provider: askingFor(
      given ? [url] : askedUrls(fetcher, draft.urls),
      fetcher,
      openProvider(fetcher, account, network),
    ),
    listPrices: listPricesFor(fetcher, account),
    spending,
    pages: new StoredPages(await store.replies(), fetcher),
    log,
    wait: network.wait,
    reasonToLeave: () => site.holds.reasonFor(url, Date.now()),
  });
  const reading =
    (!afresh && (await visitor.reuse({ url }, 0))) ||
    (await visitor.attempt({ url }, new AbortController().signal).finally(() => log.seal()));
  if ('left' in reading) throw new LarderError(`The page was not fetched, since ${reading.left}.`);
  const { attempt, found: records, links } = reading;
  const file = { name: fetcher.name, modified: attempt.at, fallbackSource: DEFAULT_SOURCE };
  return {
    attempt,
    records,
    links,
    preview: records.length > 0 ? previewOf(recipe, [{ file, records }]) : null,
  };
}

/** What the collections and the stored replies already hold for these URLs. */
export async function lookUp(store: FetchingStore, urls: string[]): Promise<Held[]> {
  const replies = await store.repliesIfAny<Content>();
  const held = urls.map(
    (url): Held => ({ url, items: [], storedAt: replies?.of(url).find(isOfPage)?.at ?? null }),
  );
  for (const { id, name } of store.collections().values()) {
    if (!store.hasTables(id)) continue;
    const known = await store.knownPages(id);
    for (const { url, items } of held) {
      const lastSeen = known.lastSeenAt(url);
      if (lastSeen !== undefined) items.push({ collection: name, lastSeen });
    }
  }
  return held;
}
