/** Applies a fetcher's present rules to its stored pages. */
import { type Attempt, pageOf, TRIAL } from '../core/fetching/attempt.ts';
import type { Logged } from '../core/fetching/log-lines.ts';
import { RecordMender } from '../core/fetching/mend-records.ts';
import type { Extraction } from '../core/fetching/views.ts';
import { unusedName } from '../core/file-names.ts';
import type { ReplayForecast } from '../core/intake.ts';
import type { Change } from '../core/journal/entries.ts';
import { RecipeDiff } from '../core/recipe/diff.ts';
import type { Recipe } from '../core/recipe/schema.ts';
import type { FetchingStore, Job, Rewrite } from '../store/api/fetching.ts';
import { Site } from './site.ts';
import { StoredPages } from './stored-pages.ts';

export interface ExtractionPlan {
  counts: Extraction;
  changes: ReplayForecast['changes'];
  rewrite: Rewrite;
}

/** How the logs of one recipe are read again. */
interface Upgrade {
  recipeId: string;
  mender: RecordMender;
  diff: RecipeDiff;
}

/** With `trusted`, only that attempt is read, and its page is taken to be right. */
export async function planExtraction(
  store: FetchingStore,
  {
    collectionId,
    fetcherId,
    trusted,
  }: { collectionId: string; fetcherId: string; trusted?: Pick<Attempt, 'url' | 'at'> },
  job: Job,
): Promise<ExtractionPlan> {
  const stored = store.fetcher(collectionId, fetcherId);
  const { recipes } = store.collection(collectionId);
  const site = await Site.open(store, collectionId, stored);
  const pages = new StoredPages(await store.replies(), stored.fetcher);
  const counts = { read: 0, changed: 0, kept: 0 };
  const upgrades = new Map<string, Upgrade>();
  const newRecipes: Change[] = [];

  /** Fields that the rules no longer name keep their values, under a recipe that has both the old and the new. */
  function upgradeOf(oldId: string, old: Recipe, present: Recipe): Upgrade {
    const leftover = Object.entries(old.fields).filter(([name]) => !present.fields[name]);
    const taken = [...recipes.values()].map(({ recipe }) => recipe.name);
    const name = unusedName(`${old.name}, extracted again`, taken);
    const recipe =
      leftover.length > 0
        ? { ...present, name, fields: { ...present.fields, ...Object.fromEntries(leftover) } }
        : present;
    const recipeId = recipe === present ? stored.recipeId : crypto.randomUUID();
    if (recipe !== present)
      newRecipes.push({ type: 'set-recipe', collectionId, recipeId, recipe, isRetired: true });
    const upgrade = { recipeId, mender: new RecordMender(old, recipe), diff: new RecipeDiff(old, recipe) };
    upgrades.set(oldId, upgrade);
    return upgrade;
  }

  async function readAgain({ attempt, records }: Logged, oldId: string) {
    const { outcome, note, digest, subject, links, withheld, ...about } = attempt;
    const [old, present] = [recipes.get(oldId)?.recipe, recipes.get(stored.recipeId)?.recipe];
    const isWanted = trusted ? trusted.url === about.url && trusted.at === about.at : about.run !== TRIAL;
    const content = isWanted && (await pages.read(attempt));
    if (!content || !old || !present) return undefined;
    counts.read++;
    const before =
      site.known.latestOk(fetcherId, pageOf(about.url), about.at) ??
      site.known.latestOk(fetcherId, pageOf(about.url));
    const again = site.read(content, about, { before, isTrusted: trusted !== undefined });
    const isUnchanged = again.attempt.digest === digest && oldId === stored.recipeId;
    if (isUnchanged || (again.records.length === 0 && records.length === 0)) return undefined;

    const { recipeId, mender, diff } = upgrades.get(oldId) ?? upgradeOf(oldId, old, present);
    const mended = again.records.length > 0 && mender.mend(records, again.records);
    if (!mended) return void counts.kept++;
    if (!mended.readings.map((pair) => diff.compareReadings(...pair)).includes(true)) return undefined;
    counts.changed++;
    return { attempt: again.attempt, records: mended.records, recipeId };
  }

  const rewrite = await store.planRewrite(collectionId, fetcherId, readAgain, job);
  if (counts.changed > 0) rewrite.changes.unshift(...newRecipes);
  return { counts, rewrite, changes: RecipeDiff.combined([...upgrades.values()].map(({ diff }) => diff)) };
}
