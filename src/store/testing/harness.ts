import type { Cursor } from '../../core/sql/table-source.ts';
import { copiedColumns, copiedTables } from '../../core/sql/tables.ts';
import { decimalOf, money, moneyOf } from '../../core/values.ts';
import type { StoreParts } from '../api/parts.ts';
import { openStore } from '../api/store.ts';
import { packer } from '../log/packer.ts';
import { memoryFiles } from '../platform/memory-files.ts';
import { memorySettings } from '../platform/settings.ts';
import { memoryDatabases } from '../platform/wasm-databases.ts';

export const day = (number) => new Date(Date.UTC(2024, 0, number)).toISOString();

export function jsonl(records, name = 'dump.jsonl', lastModified = 0) {
  const lines = records.map((record) => (typeof record === 'string' ? record : JSON.stringify(record)));
  return new File([`${lines.join('\n')}\n`], name, { lastModified });
}

/** A CSV file from rows of cells, the first of them the header. */
export const csv = (rows, name, lastModified = 0) =>
  new File([`${rows.map((cells) => cells.join(',')).join('\n')}\n`], name, { lastModified });

export const SHOP_RECIPE = {
  name: 'shop',
  key: ['sku'],
  time: 'at',
  fields: {
    sku: { from: 'sku', type: 'text' },
    price: { from: 'price', type: 'money', currency: 'USD' },
    in_stock: { from: 'stock', type: 'stock' },
    rank: { from: 'rank', type: 'number', track: false },
  },
};

/** One record a day of one item, at these prices. */
export const pricesOf = (prices, sku = 'A') =>
  prices.map((price, index) => ({ sku, price, at: day(index + 1) }));

/** A store on real SQLite with one collection, "shop", and its tables as plain rows. */
export async function openShop(options = {}) {
  const storage = {
    files: memoryFiles(),
    databases: await memoryDatabases(),
    settings: memorySettings(),
    packer,
    ...options,
  };
  let parts: StoreParts;
  const store = await openStore({ ...storage, openDatabases: async () => storage.databases }, (opened) => {
    parts = opened;
    return {};
  });
  const id = () => store.collectionIdOf('shop');

  /** A table's rows as the store hands them out, but with each money field as one value, and other names in camel case. */
  async function rows(table) {
    const collectionId = await id();
    const { columns: fields } = await store.describeTables(collectionId);
    const names = copiedColumns(copiedTables(fields)[table]).map(({ name }) => name);
    const own = ['items', 'history'].includes(table) ? fields : [];
    const found = [];
    for (let cursor: Cursor | null | undefined; cursor !== null; ) {
      const { columns, next } = await store.readTable(collectionId, table, { cursor });
      for (const place of columns[0].keys()) {
        const cell = (name) => columns[names.indexOf(name)][place];
        const row = {};
        for (const name of names) {
          const field = own.find((one) => one.name === name || `${one.name}_currency` === name);
          if (!field) row[name.trim().replace(/_(.)/g, (_, letter) => letter.toUpperCase())] = cell(name);
          else if (field.type !== 'money' || cell(field.name) === null) row[field.name] = cell(field.name);
          else row[field.name] = money({ units: cell(field.name), currency: cell(`${field.name}_currency`) });
        }
        found.push(row);
      }
      cursor = next;
    }
    return found;
  }

  /** Every table, with row numbers replaced by keys and rows in a fixed order. */
  async function tables() {
    const items = await rows('items');
    const keys = new Map(items.map(({ item, source, key }) => [item, { source, key }]));
    const read = async (table) =>
      inOrder((await rows(table)).map(({ item, ...row }) => ({ ...keys.get(item), ...row })));
    return {
      items: await read('items'),
      history: await read('history'),
      sightings: await read('sightings'),
      daily: await read('daily'),
      problems: await read('problems'),
    };
  }

  return {
    store,
    parts,
    storage,
    id,
    rows,
    tables,
    add: (files, recipe = SHOP_RECIPE) => store.importFiles('shop', [files].flat(), { recipe }),
    /** For files that are made to clash. */
    addAnyway: (files, recipe = SHOP_RECIPE) =>
      store.importFiles('shop', [files].flat(), { recipe, accept: true }),
    addUnaided: (files, more = {}) => store.importFiles('shop', [files].flat(), more),
    /** What the preview would show for these files, and the import that its answers give. */
    async preview(files, choices = {}) {
      const target = { name: 'shop' };
      const { fileSets, refused } = await store.planImport(target, [files].flat(), choices);
      const { questions } = await store.reviewImport({ target, fileSets, replies: {} });
      const open = questions.filter(({ settled }) => !settled);
      const isRoutine =
        open.length === 0 &&
        fileSets.every(({ incomingFiles }) => incomingFiles.every((one) => one.isRoutine));
      const answer = (...answers) => {
        const replies = Object.fromEntries(
          answers.map((one, at) => [open[at].id, one.answer ? one : { answer: one }]),
        );
        return store.commitImport({ target, fileSets, replies });
      };
      return { fileSets, refused, questions, open, asked: open.map(({ kind }) => kind), isRoutine, answer };
    },
    prices: async (table = 'history') => (await rows(table)).map(({ price }) => amountOf(price)),
    sources: async () =>
      Object.fromEntries(
        (await store.viewCollection(await id())).sources.map(({ name, items }) => [name, items]),
      ),
    /** The times of all sightings, each once and in order. */
    times: async () =>
      [...new Set((await rows('sightings')).map(({ observedAt }) => new Date(observedAt).toISOString()))]
        .sort()
        .map((time) => time.replace(/(T00:00)?:00\.000Z$/, '')),
    reopen: (changes = {}) => openShop({ ...storage, ...changes }),
  };
}

export const amountOf = (price) => (price === null ? null : Number(decimalOf(moneyOf(price).units)));

const sortKey = (row) =>
  JSON.stringify([row.source, row.key, row.observedAt ?? row.day, row.rawFile, row.rawLine, row.field]);
export const inOrder = (rows) => rows.toSorted((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));

export const UNTIMED = { name: 'shop', key: ['sku'], fields: SHOP_RECIPE.fields };

export const catalogue = (count, more) =>
  Array.from({ length: count }, (_, index) => ({
    name: `Kettle model ${index}`,
    sku: `K-${index}`,
    price: `$${20 + index}.99`,
    ...more(index),
  }));
