import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fetcherSchema } from '../../core/fetching/fetcher.ts';
import { deletedIn } from '../../core/journal/deletions.ts';
import { neededBy } from '../../core/journal/needed-files.ts';
import { openConflicts } from '../../core/journal/state.ts';
import { withField } from '../../core/recipe/edit.ts';
import { runs } from '../../core/testing/runs.ts';
import { fetchingStore } from '../api/fetching.ts';
import { memoryFiles } from '../platform/memory-files.ts';
import { openShop, SHOP_RECIPE } from '../testing/harness.ts';
import { BackupFolder } from './backup-folder.ts';
import { clock, dump } from './testing/devices.ts';

const TOKEN = /SAVED\d+/g;
const tokensIn = (value) => JSON.stringify(value ?? null).match(TOKEN) ?? [];

/**
 * Each step saves a new token, or knowingly replaces or deletes some. It is given the device's collection, if it has
 * one, and returns what it put an end to.
 */
const STEPS = {
  async import({ store }, collection, token) {
    const files = [dump(token), dump('shared')];
    await store.importFiles(collection?.name ?? 'shop', files, {
      recipe: firstOf(collection?.recipes)?.recipe ?? SHOP_RECIPE,
      accept: true,
    });
  },
  async removeFile({ store }, collection, _, pick) {
    const file = pick(collection.imports);
    if (file) await store.removeImport(collection.id, file.id);
    const isLast =
      [...collection.imports.values()].filter(({ recipeId }) => recipeId === file?.recipeId).length === 1;
    return [file?.name, isLast && collection.recipes.get(file.recipeId)];
  },
  async editRecipe({ store }, collection, token, pick) {
    const { id, recipe } = pick(collection.recipes) ?? {};
    const name = pick(['colour', 'size']);
    if (recipe)
      await store.setRecipe(collection.id, withField(recipe, name, { from: token, type: 'text' }), id);
    return !recipe && token;
  },
  async saveQuery({ store }, { id, queries }, token, pick) {
    const query = pick(queries) ?? { id: 'q', name: 'Q', sql: '' };
    const part = pick(['name', 'sql']);
    await store.saveQuery(id, { ...query, [part]: token });
    return query[part];
  },
  async deleteQuery({ store }, { id, queries }, _, pick) {
    const query = pick(queries);
    if (query) await store.deleteQuery(id, query.id);
    return query;
  },
  async saveFetcher({ parts }, { id, fetchers, recipes }, token) {
    const fetcher = fetcherSchema.parse({ name: token });
    const recipe = recipes.get('f')?.recipe ?? { ...SHOP_RECIPE, name: 'fetched' };
    await parts.jobs.run({ title: 'Saving' }, (job) =>
      fetchingStore(parts).saveFetcher(
        id,
        { id: 'f', recipeId: 'f', fetcher },
        { recipe, urls: [`https://shop.example/${token}`] },
        job,
      ),
    );
    return fetchers.get('f');
  },
  async rename({ store }, { id }, token) {
    await store.renameCollection(id, token.toLowerCase());
  },
  async settle({ store, parts }, _, __, pick) {
    const conflict = pick(openConflicts(parts.journal.state));
    const choice = pick(['kept', 'other']);
    if (conflict) await store.settleConflict(conflict.id, choice);
    const isCopied = conflict?.other.change.type === 'save-query';
    return choice === 'other' ? conflict?.kept : !isCopied && conflict?.other.change;
  },
  keepApart: ({ store }, { id }) => store.keepApart(id),
  async merge({ store, parts }, { id }) {
    const other = [...parts.journal.collections.keys()].find((one) => one !== id);
    if (other) await store.mergeCollections(id, other);
  },
  async deleteCollection({ store, parts }, { id, name, imports, recipes, queries, fetchers }) {
    const conflicts = openConflicts(parts.journal.state);
    await store.deleteCollection(id);
    return [name, conflicts, ...[imports, recipes, queries, fetchers].map((things) => [...things.values()])];
  },
};

const firstOf = (things) => [...(things?.values() ?? [])][0];

const kinds = [
  ...Object.keys(STEPS),
  'import',
  'editRecipe',
  'saveQuery',
  'saveQuery',
  'backUp',
  'restore',
  'restore',
  'sync',
  'sync',
  'sync',
  'sync',
];
const step = fc.record({ kind: fc.constantFrom(...kinds), device: fc.nat(2), choice: fc.nat(11) });

async function contentsOf({ parts, store }) {
  const { collections } = parts.journal.state;
  const plain = (things) => [...things.values()];
  return {
    collections: plain(collections).map(({ name, imports, recipes, queries, fetchers }) => [
      name,
      ...[imports, recipes, queries, fetchers].map(plain),
    ]),
    summaries: await store.listCollections(),
    conflicts: openConflicts(parts.journal.state).map(({ other }) => other.change),
  };
}

test('devices that edit, delete, back up and merge in any order converge, and lose nothing that was saved', async () => {
  const tick = clock();
  const property = fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 40 }), async (steps) => {
    const devices = [await openShop(), await openShop(), await openShop()];
    const folder = memoryFiles();
    const sync = ({ parts }, options = {}) => new BackupFolder(parts).sync(folder, options);
    const [backups, saved, ended] = [[], [], new Set()];
    for (const [number, { kind, device: index, choice }] of steps.entries()) {
      tick();
      const device = devices[index];
      const pick = (things) => [...things.values()][choice % [...things.values()].length];
      const collection = pick(device.parts.journal.collections);
      if (kind === 'sync') await sync(device);
      else if (kind === 'backUp') backups.push(await device.store.backup());
      else if (kind === 'restore')
        await device.store.restore(pick(backups) ?? (await pick(devices).store.backup()));
      else {
        const token = `SAVED${number}`;
        const doing = collection ? kind : 'import';
        for (const gone of tokensIn(await STEPS[doing](device, collection, token, pick))) ended.add(gone);
        if (/^(import|edit|save)/.test(doing)) saved.push(token);
      }
    }
    const syncAll = async () => {
      for (const device of [...devices, ...devices, ...devices]) await sync(device);
      const [first, ...others] = await Promise.all(devices.map(contentsOf));
      expect(others).toEqual([first, first]);
      return first;
    };
    const reachable = new Set(tokensIn(await syncAll()));
    // What a device deleted unawares can be brought back from the folder.
    for (const { deletion } of deletedIn(devices[0].parts.journal.entries).filter(({ what }) =>
      what.startsWith('The collection'),
    ))
      await sync(devices[0], { withdraws: [deletion] });
    for (const token of tokensIn(await syncAll())) reachable.add(token);

    expect(saved.filter((token) => !ended.has(token) && !reachable.has(token))).toEqual([]);
    for (const { parts } of devices) {
      const present = await parts.rawLog.paths();
      expect([...neededBy(parts.journal.state)].filter((sha256) => !present.has(sha256))).toEqual([]);
    }
  });
  await fc.assert(property, {
    seed: 16,
    numRuns: runs(25),
    endOnFailure: true,
  });
});
