/** The fetcher, the recipe and the alert rules that watching a link sets up. */
import { LEAST_DROP_PERCENT, type Rule } from '../core/alerts/rule.ts';
import { type Fetcher, fetcherSchema } from '../core/fetching/fetcher.ts';
import { ITEM_KEY, ITEM_NAME, PAGE_ITEM } from '../core/fetching/log-lines.ts';
import { recipeFor } from '../core/fetching/recipe.ts';
import { WATCH_HOURS, WATCH_ID_PREFIX } from '../core/fetching/watched.ts';
import { isOfSavedPages } from '../core/formats/html/record-keys.ts';
import { hash } from '../core/hashing.ts';
import type { Collection } from '../core/journal/collection.ts';
import type { Recipe } from '../core/recipe/schema.ts';

const OFFER_FIELDS = ['price', 'regular_price', 'in_stock', 'url'];

/** Each device adds to a fetcher of its own, since of two edits to one list only the later would count. */
export function watchFetcherId({ id, members, fetchers }: Collection, device: string): string {
  const idIn = (collectionId: string) => WATCH_ID_PREFIX + hash(`${device} ${collectionId}`).slice(0, 24);
  return members.map(idIn).find((one) => fetchers.has(one)) ?? idIn(id);
}

/** The fetcher, once the user has asked for these private hosts too. */
export function watchFetcher(privateHosts: readonly string[], before?: Fetcher): Fetcher {
  return fetcherSchema.parse({
    name: 'Watched links',
    schedule: { mode: 'interval', hours: WATCH_HOURS },
    ...(!before && { nextPages: {} }),
    ...before,
    privateHosts: [...new Set([...(before?.privateHosts ?? []), ...privateHosts])],
  });
}

/**
 * A link is its own item, or else the one that is already at its address, whatever that is keyed on. No host sets the
 * currency, since later links may be of any country.
 */
export function watchRecipe(fetcher: Fetcher, others: readonly Recipe[]): Recipe {
  const recipe = { ...recipeFor(fetcher, [], others, ['url']), keyFrom: `${PAGE_ITEM}.${ITEM_KEY}` };
  if (others.every((other) => other.keyFrom || isOfSavedPages(other)) || fetcher.rules.fields.length > 0)
    return recipe;
  // Beside a scraper, a page's other wording of a name or a code would show as a change at every check.
  const fields = Object.entries(recipe.fields).flatMap(([name, field]) => {
    if (name === 'name') return [[name, { ...field, from: [`${PAGE_ITEM}.${ITEM_NAME}`, name] }]];
    return OFFER_FIELDS.includes(name) ? [[name, field]] : [];
  });
  return { ...recipe, fields: Object.fromEntries(fields) };
}

export const watchRules = (): Rule[] => [
  {
    id: crypto.randomUUID(),
    trigger: { kind: 'drop', percent: LEAST_DROP_PERCENT },
    scope: { watched: true },
  },
  { id: crypto.randomUUID(), trigger: { kind: 'back-in-stock' }, scope: { watched: true } },
  { id: crypto.randomUUID(), trigger: { kind: 'no-price' }, scope: {} },
];
