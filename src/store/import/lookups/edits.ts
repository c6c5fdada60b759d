/** Adds, replaces, renames and deletes the user's own tables. */
import { jsonOf } from '../../../core/clean/json.ts';
import { LarderError } from '../../../core/errors.ts';
import { tablesUsedBy, withTableReplaced } from '../../../core/formula/table-names.ts';
import type { ReplayForecast, Target } from '../../../core/intake.ts';
import { type Collection, emptyCollection } from '../../../core/journal/collection.ts';
import type { Change } from '../../../core/journal/entries.ts';
import { refuseInUse } from '../../../core/lookups/fields.ts';
import { checkedLookupName, proposeLookupName } from '../../../core/lookups/names.ts';
import { refuseBreaking } from '../../../core/lookups/refuse-breaking.ts';
import type { StoredLookup } from '../../../core/lookups/schema.ts';
import { sqlValuesOf } from '../../../core/lookups/sql.ts';
import type { LookupOptions, LookupPreview, LookupReport } from '../../../core/lookups/table.ts';
import { amended } from '../../../core/recipe/edit.ts';
import type { Deriver } from '../../derive/deriver.ts';
import { forecastChange } from '../../derive/forecast.ts';
import type { Journal } from '../../log/journal.ts';
import type { RawLog } from '../../log/raw-log.ts';
import type { StoredFiles } from '../../log/stored-files.ts';
import type { Databases } from '../../platform/databases.ts';
import type { Job, Jobs } from '../../platform/jobs.ts';
import type { CollectionDatabases } from '../../tables/collection-databases.ts';
import { reportingCurrency } from '../../tables/read-model.ts';
import { findCollection, freeCollectionName } from '../naming.ts';
import { inspectLookup } from './inspect.ts';

export interface Deps {
  jobs: Jobs;
  journal: Journal;
  rawLog: RawLog;
  databases: Databases;
  storedFiles: StoredFiles;
  collectionDatabases: CollectionDatabases;
  deriver: Deriver;
}

const PREVIEW_ROWS = 100;

const usersOf = ({ recipes }: Collection, name: string) =>
  [...recipes.values()].filter(({ recipe }) => tablesUsedBy(recipe).includes(name));

const readsAlike = (a: StoredLookup, b: StoredLookup | undefined) =>
  jsonOf([a.sha256, a.table, a.format, a.columns]) === jsonOf([b?.sha256, b?.table, b?.format, b?.columns]);

export function lookupEdits(deps: Deps) {
  const { journal, jobs, rawLog, storedFiles } = deps;
  const run = <Result>(title: string, work: (job: Job) => Promise<Result>) =>
    jobs.run({ title, cancellable: true }, work);

  function named(collectionId: string, name: string): StoredLookup {
    const collection = journal.collection(collectionId);
    const lookup = collection.lookups.get(name.toLowerCase());
    if (!lookup) throw new LarderError(`"${collection.name}" has no table named "${name}".`);
    return lookup;
  }

  function inspect(collection: Collection, name: string, file: File, options: LookupOptions) {
    const tables = deps.collectionDatabases.get(collection.id);
    const currency = tables ? reportingCurrency(collection, tables) : null;
    return inspectLookup(deps, file, options, { name, currency, earlier: collection.lookups.get(name) });
  }

  /** Runs `use` while the file is in the raw log. Whichever version the journal then has no use for is deleted. */
  async function withStored<Result>(
    collection: Collection,
    [wanted, given, options]: [name: string, file: File, options: LookupOptions],
    use: (lookup: StoredLookup, earlier: StoredLookup | undefined, notes: string[]) => Promise<Result>,
  ): Promise<Result> {
    const name = collection.lookups.has(wanted) ? wanted : checkedLookupName(wanted);
    const { file, ambiguous, notes, ...found } = await inspect(collection, name, given, options);
    if (ambiguous)
      throw new LarderError(
        `In ${file.name}, "${ambiguous}" could have decimals or thousands. Give the decimal mark, "." or ",", as the option decimal.`,
      );
    const [earlier, sha256] = [collection.lookups.get(name), await rawLog.digest(file)];
    // The same bytes are not guessed at again, since a guess depends on the collection's currency.
    const isRepeat = earlier?.sha256 === sha256 && Object.values(options).every((one) => one === undefined);
    const lookup: StoredLookup = isRepeat ? earlier : JSON.parse(JSON.stringify({ ...found.lookup, sha256 }));
    refuseBreaking(collection, lookup);
    try {
      await rawLog.store(file, [lookup], () => {});
      return await use(lookup, earlier, notes);
    } finally {
      await rawLog.release([lookup.sha256, earlier?.sha256 ?? lookup.sha256]);
    }
  }

  /** The journal gains the changes only as their replay commits, so that no query sees a new table beside old fields. */
  const change = (collectionId: string, changes: Change[], job: Job) =>
    journal.decide(async (record) => {
      const pending = [...changes];
      const recordOnce = () => record(pending.splice(0));
      await deps.deriver.derive(journal.collectionAfter(collectionId, changes), job, {
        beforeCommit: recordOnce,
      });
      await recordOnce();
    });

  return {
    async preview(
      target: Target,
      name: string | undefined,
      file: File,
      options: LookupOptions,
    ): Promise<LookupPreview> {
      const collection = findCollection(journal, target) ?? emptyCollection('', '');
      const chosen = name ?? proposeLookupName(file.name, [...collection.lookups.keys()]);
      const { lookup, rows, file: _, ...found } = await inspect(collection, chosen, file, options);
      return { ...lookup, ...found, firstRows: rows.slice(0, PREVIEW_ROWS) };
    },

    /** Null if nothing would be replayed. */
    forecast: (collectionId: string, name: string, file: File, options: LookupOptions) =>
      run(`Trying the table ${name}`, (job): Promise<ReplayForecast | null> => {
        const collection = journal.collection(collectionId);
        return withStored(collection, [name, file, options], async (lookup, earlier) => {
          const users = usersOf(collection, lookup.name).map(({ id }) => id);
          if (
            users.length === 0 ||
            readsAlike(lookup, earlier) ||
            !deps.collectionDatabases.get(collection.id)
          )
            return null;
          const lookups = new Map(collection.lookups).set(lookup.name, lookup);
          return forecastChange(deps, { ...collection, lookups }, users, job);
        });
      }),

    set: (target: Target, name: string, file: File, options: LookupOptions = {}) =>
      run(`Keeping the table ${name}`, (job): Promise<LookupReport> => {
        const existing = findCollection(journal, target);
        const collection =
          existing ??
          emptyCollection(
            crypto.randomUUID(),
            freeCollectionName(journal, 'name' in target ? target.name : ''),
          );
        const collectionId = collection.id;
        return withStored(collection, [name, file, options], async (lookup, earlier, notes) => {
          const isSame = readsAlike(lookup, earlier);
          const changes: Change[] = isSame ? [] : [{ type: 'set-lookup', collectionId, lookup }];
          if (!existing) changes.unshift({ type: 'create-collection', collectionId, name: collection.name });
          // Even the same bytes may have mended a stored copy that the tables were waiting for.
          await change(collectionId, changes, job);
          return {
            collectionId,
            name: lookup.name,
            rowCount: lookup.rowCount,
            columns: lookup.columns.map(({ name, type }) => ({ name, type })),
            outcome: isSame ? 'unchanged' : earlier ? 'replaced' : 'added',
            notes,
          };
        });
      }),

    /** The formulas and baskets that use it follow. */
    rename: (collectionId: string, from: string, wanted: string) =>
      run('Renaming the table', async (job) => {
        const [collection, name] = [journal.collection(collectionId), checkedLookupName(wanted)];
        // The same call is made again if the tab that owns the data closes before it answers.
        if (name === from || (collection.lookups.has(name) && !collection.lookups.has(from))) return;
        if (collection.lookups.has(name)) throw new LarderError(`There is already a table named ${name}.`);
        const recipes = usersOf(collection, from).map(({ id: recipeId, recipe }): Change => {
          const fields = Object.entries(recipe.fields).map(([field, settings]) => [
            field,
            amended(settings, {
              formula: settings.formula && withTableReplaced(settings.formula, from, name),
            }),
          ]);
          const renamed = { ...recipe, fields: Object.fromEntries(fields) };
          const isRetired = collection.deletedRecipes.has(recipeId) || undefined;
          return { type: 'set-recipe', collectionId, recipeId, recipe: renamed, isRetired };
        });
        const changes: Change[] = [
          { type: 'set-lookup', collectionId, lookup: { ...named(collectionId, from), name } },
          { type: 'delete-lookup', collectionId, name: from, reason: 'renamed' },
        ];
        for (const { weights, ...basket } of collection.baskets.values())
          if (weights?.table === from)
            changes.push({
              type: 'save-basket',
              collectionId,
              basket: { ...basket, weights: { ...weights, table: name } },
            });
        await change(collectionId, [...changes, ...recipes], job);
      }),

    remove: (collectionId: string, wanted: string) =>
      jobs.between(async () => {
        const collection = journal.collection(collectionId);
        if (collection.deletedLookups.has(wanted) && !collection.lookups.has(wanted)) return;
        const { name, sha256 } = named(collectionId, wanted);
        refuseInUse(collection.recipes.values(), name);
        await journal.note({ type: 'delete-lookup', collectionId, name });
        await rawLog.release([sha256]);
      }),

    async rows(collectionId: string, name: string, start: number, count: number) {
      const lookup = journal.collection(collectionId).lookups.get(name);
      const [table] = await storedFiles.loadLookups(lookup ? [lookup] : []);
      return table?.rows?.slice(start, start + count) ?? [];
    },

    async sqlValues(collectionId: string, lookup: StoredLookup) {
      if (!readsAlike(lookup, journal.collection(collectionId).lookups.get(lookup.name))) return null;
      return (await storedFiles.loadLookups([lookup])).map(sqlValuesOf)[0] ?? null;
    },

    async original(collectionId: string, name: string): Promise<Blob> {
      const original = await rawLog.originalOf(named(collectionId, name).sha256);
      if (!original) throw new LarderError('Its stored copy is missing.');
      return original;
    },
  };
}
