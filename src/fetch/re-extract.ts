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
import type { RawRecord } from '../core/values.ts';
import type { PriceCheck } from '../core/web/site-rules/misread.ts';
import { type SiteRules, siteOf } from '../core/web/site-rules/rule.ts';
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

/** A site's rule that is about to change. Only that site's pages are read, under `rules`. */
export interface RuleChange {
  site: string;
  rules: SiteRules;
  /** The currency that the site's prices were taken to be in, if the change settles it as another. */
  formerCurrency?: string | undefined;
}

interface Request {
  collectionId: string;
  fetcherId: string;
  /** Only this attempt is read, and its page is taken to be right. */
  trusted?: Pick<Attempt, 'url' | 'at'>;
  change?: RuleChange;
  /** An attempt to add. */
  sighting?: Logged | undefined;
}

export async function planExtraction(
  store: FetchingStore,
  { collectionId, fetcherId, trusted, change, sighting }: Request,
  job: Job,
): Promise<ExtractionPlan> {
  const stored = store.fetcher(collectionId, fetcherId);
  const { recipes } = store.collection(collectionId);
  const site = await Site.open(store, collectionId, stored);
  const pages = new StoredPages(await store.replies(), stored.fetcher);
  const counts = { read: 0, changed: 0, kept: 0 };
  const upgrades = new Map<string, Upgrade>();
  const newRecipes: Change[] = [];
  const { at = 0, corrects = [] } = sighting?.attempt ?? {};
  const checks: PriceCheck[] = corrects.map((check) => ({ ...check, at }));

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
    const { outcome, note, digest, subject, links, withheld, siteRule, corrects, ...about } = attempt;
    const [old, present] = [recipes.get(oldId)?.recipe, recipes.get(stored.recipeId)?.recipe];
    const isWanted = trusted ? trusted.url === about.url && trusted.at === about.at : about.run !== TRIAL;
    const isOfSite = !change || [about.url, subject?.address ?? ''].map(siteOf).includes(change.site);
    if (!isWanted || !isOfSite || !old || !present) return undefined;
    const content = await pages.read(attempt);
    if (!content) return inSettledCurrency({ attempt, records }, oldId);
    counts.read++;
    const latest = site.known.latestOk(fetcherId, pageOf(about.url));
    const before = site.known.latestOk(fetcherId, pageOf(about.url), about.at) ?? latest;
    const siteRules = change && { siteRules: change.rules };
    const again = site.read(content, about, { before, isTrusted: trusted !== undefined, ...siteRules });
    const isUnderNewRule = again.records.length > 0 && again.attempt.siteRule !== siteRule;
    const prices = isUnderNewRule ? site.compare(about.source, records, again.records) : [];
    for (const check of prices) checks.push({ ...check, at: about.at });
    // The next fetch would otherwise take this page's price for one that the new rule has not seen.
    const asChecked =
      isUnderNewRule && latest?.at === about.at
        ? { attempt: { ...attempt, siteRule: again.attempt.siteRule }, records, recipeId: oldId }
        : undefined;
    const isUnchanged = again.attempt.digest === digest && oldId === stored.recipeId;
    if (isUnchanged || (again.records.length === 0 && records.length === 0)) return asChecked;

    const { recipeId, mender, diff } = upgrades.get(oldId) ?? upgradeOf(oldId, old, present);
    // The regular price that went with a misread price is no value to keep.
    const earlier = isUnderNewRule ? records.map(({ regular_price: _, ...rest }) => rest) : records;
    const mended = again.records.length > 0 && mender.mend(earlier, again.records);
    if (!mended) return void counts.kept++;
    if (!mended.readings.map((pair) => diff.compareReadings(...pair)).includes(true)) return asChecked;
    counts.changed++;
    return { attempt: again.attempt, records: mended.records, recipeId };
  }

  /** This needs no page, since the amounts stay as they are. */
  function inSettledCurrency({ attempt, records }: Logged, recipeId: string) {
    const currency = change?.rules.get(change.site)?.currency;
    const isMistaken = (record: RawRecord) =>
      record.price &&
      record.currency !== currency &&
      (!record.currency || record.currency === change?.formerCurrency);
    if (!currency || !records.some(isMistaken)) return undefined;
    return {
      attempt,
      recipeId,
      records: records.map((one) => (isMistaken(one) ? { ...one, currency } : one)),
    };
  }

  const rewrite = await store.planRewrite(collectionId, fetcherId, readAgain, job, checks);
  if (sighting) {
    const added = await store.planLog(collectionId, stored, sighting);
    rewrite.changes.push(...added.changes);
    for (const [sha256, file] of added.files) rewrite.files.set(sha256, file);
  }
  if (counts.changed > 0) rewrite.changes.unshift(...newRecipes);
  return { counts, rewrite, changes: RecipeDiff.combined([...upgrades.values()].map(({ diff }) => diff)) };
}
