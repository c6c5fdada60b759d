import { hostOf } from '../core/clean/url.ts';
import { LarderError } from '../core/errors.ts';
import { TRIAL } from '../core/fetching/attempt.ts';
import { type Fetcher, fetcherSchema, MAX_PAGES } from '../core/fetching/fetcher.ts';
import { recipeFor } from '../core/fetching/recipe.ts';
import type { Held, Trial } from '../core/fetching/views.ts';
import { unusedName } from '../core/file-names.ts';
import type { Collection } from '../core/journal/state.ts';
import { previewOf } from '../core/propose/preview.ts';
import { DEFAULT_SOURCE } from '../core/recipe/reading.ts';
import { parseRecipe, type Recipe } from '../core/recipe/schema.ts';
import { absolute, checkSelector } from '../core/web/page.ts';
import type { FetchingStore, Job } from '../store/api/fetching.ts';
import { type FetchContext, providerFor } from './context.ts';
import type { Content } from './providers/provider.ts';
import { spentToday } from './run.ts';
import { Site } from './site.ts';
import { Visitor } from './visitor.ts';

/** A fetcher as the user gives it. */
export interface Draft {
  id: string;
  fetcher: unknown;
  urls: string[];
}

function checked({ fetcher: input, urls }: Draft): Fetcher {
  const { data: fetcher, error } = fetcherSchema.safeParse(input);
  if (!fetcher) {
    const faults = error.issues.map(({ path, message }) => `${path.join('.') || 'fetcher'}: ${message}`);
    throw new LarderError(`The fetcher is not valid. ${faults.join('; ')}.`);
  }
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
  if (urls.length === 0 && !own)
    throw new LarderError("Give it some URLs, or let it take the collection's own.");
  return fetcher;
}

function recipeOf({ recipes }: Collection, { id, urls }: Draft, fetcher: Fetcher): Recipe {
  const others = [...recipes.values()].flatMap((stored) => (stored.id === id ? [] : [stored.recipe]));
  const name = unusedName(
    fetcher.name,
    others.map((other) => other.name),
  );
  return parseRecipe(
    recipeFor(
      { ...fetcher, name },
      urls.flatMap((url) => hostOf(url) ?? []),
      others,
      recipes.get(id)?.recipe,
    ),
  );
}

export async function saveFetcher(
  store: FetchingStore,
  collectionId: string,
  draft: Draft,
  job: Job,
): Promise<void> {
  const fetcher = checked(draft);
  const collection = store.collection(collectionId);
  if (
    [...collection.fetchers.values()].some(
      (other) => other.id !== draft.id && other.fetcher.name === fetcher.name,
    )
  )
    throw new LarderError(`There is already a fetcher named "${fetcher.name}".`);
  const recipe = recipeOf(collection, draft, fetcher);
  await store.saveFetcher({ collectionId, fetcherId: draft.id }, { fetcher, recipe, urls: draft.urls }, job);
}

/** Fetches one page, unless a stored reply will do. The attempt and its cost are logged, and its records are not. */
export async function tryFetcher(
  context: FetchContext,
  collectionId: string,
  draft: Draft,
  given?: string,
): Promise<Trial> {
  const { store } = context;
  const fetcher = checked(draft);
  const recipe = recipeOf(store.collection(collectionId), draft, fetcher);
  const site = await Site.open(store, collectionId, { id: draft.id, fetcher }, recipe.key);
  const url = absolute(given || (draft.urls[0] ?? site.ownUrls(fetcher)[0]));
  if (!url)
    throw new LarderError(
      given ? `"${given}" is not a web address.` : 'No item of this collection has a URL.',
    );

  const log = store.openLog({ collectionId, fetcherId: draft.id });
  const visitor = new Visitor({
    fetcher,
    identify: (page) => site.identify(page),
    ...(await providerFor(context, fetcher)),
    replies: await store.replies(),
    wait: context.network.wait,
    run: TRIAL,
    storedAfter: 0,
    spentToday: spentToday(store, collectionId, draft.id),
    log: async ({ attempt }) =>
      attempt.provider === fetcher.provider ? log.append({ attempt, records: [] }) : undefined,
  });
  const { attempt, records, links } = await visitor.visit(
    url,
    undefined,
    new AbortController().signal,
    false,
  );
  await log.seal();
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
  const held = urls.map((url): Held => ({ url, items: [], storedAt: replies?.of(url)[0]?.at ?? null }));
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
