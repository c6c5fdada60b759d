import { parseMoney } from '../core/clean/money.ts';
import type { ReadingChoices } from '../core/formats/format.ts';
import type { ImportEdit } from '../core/journal/entries.ts';
import type { AnswerOptions } from '../core/judge/options.ts';
import type { LookupOptions } from '../core/lookups/table.ts';
import type { Recipe } from '../core/recipe/schema.ts';
import type { ExportFormat } from '../core/sql/results.ts';
import { analyse } from './analytics.ts';
import { crawlee } from './crawlee.ts';
import { fetchingByName } from './fetching.ts';
import { connect, store } from './store.ts';

/** `window.larder`: the calls that the screens make, with collections named rather than numbered. */
export const larder = {
  ready: connect(),

  collections: () => store.listCollections(),

  importFiles: async (
    collection: string,
    files: Iterable<File>,
    recipe?: Recipe,
    options?: AnswerOptions & ReadingChoices,
  ) => store.importFiles(collection, [...files], { ...options, recipe, batch: crypto.randomUUID() }),

  importRates: async (files: Iterable<File>) => store.importRates([...files]),

  setTable: (collection: string, name: string, file: File, options?: LookupOptions) =>
    store.setLookup({ name: collection }, name, file, options),

  deleteTable: async (collection: string, name: string) =>
    store.deleteLookup(await store.collectionIdOf(collection), name),

  setCurrency: async (collection: string, code: string) =>
    store.setCurrency(await store.collectionIdOf(collection), code),

  async recipes(collection: string): Promise<Recipe[]> {
    const view = await store.viewCollection(await store.collectionIdOf(collection));
    return view?.recipes.map(({ recipe }) => recipe) ?? [];
  },

  setRecipe: async (collection: string, recipe: Recipe) =>
    store.setRecipe(await store.collectionIdOf(collection), recipe),

  rebuild: async (collection: string) => store.rebuild(await store.collectionIdOf(collection)),

  removeImport: async (collection: string, importId: string) =>
    store.removeImport(await store.collectionIdOf(collection), importId),

  editImport: async (collection: string, importId: string, edit: Pick<ImportEdit, 'source' | 'time'>) =>
    store.editImport(await store.collectionIdOf(collection), importId, edit),

  deleteRecipe: async (collection: string, name: string) =>
    store.deleteRecipe(await store.collectionIdOf(collection), name),

  async sql(collection: string, query: string) {
    const id = await store.collectionIdOf(collection);
    return analyse((engine) => engine.rows(id, query));
  },

  async exportQuery(collection: string, query: string, format: ExportFormat): Promise<Blob> {
    const id = await store.collectionIdOf(collection);
    return analyse((engine) => engine.exportQuery(id, query, format));
  },

  suggestMatches: async (collection: string) =>
    (await import('./matching.ts')).matching.suggestMatches(await store.collectionIdOf(collection)),

  backup: () => store.backup(),

  restore: (file: Blob) => store.restore(file),

  check: () => store.check(),

  parseMoney,

  extract: async (html: string, url: string) =>
    (await import('../core/fetching/extract-records.ts')).extractRecords(html, url, Date.now()),

  ...crawlee,
  ...fetchingByName,
};

declare global {
  interface Window {
    larder: typeof larder;
  }
}
