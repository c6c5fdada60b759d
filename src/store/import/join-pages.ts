/** Finds the item that a collection has at a saved page's address, whose key may be anything. */
import { hostOf } from '../../core/clean/url.ts';
import type { JoinedItem, PageFormat } from '../../core/formats/format.ts';
import { ITEM_KEY, SHOP } from '../../core/formats/html/record-keys.ts';
import type { IncomingFile } from '../../core/intake.ts';
import type { Collection } from '../../core/journal/collection.ts';
import type { Change } from '../../core/journal/entries.ts';
import type { RawRecord } from '../../core/values.ts';
import { itemAddressOf } from '../../core/web/item-address.ts';
import type { StoredItem } from '../tables/items.ts';
import { columnIndex } from '../tables/layout.ts';
import type { Tables } from '../tables/tables.ts';

type Item = Omit<JoinedItem, 'from'>;

/** A shop's page is the same with or without `www.`, TLS or a last slash. */
const looseAddressOf = (url: string) => itemAddressOf(url).replace(/^https?:\/\/(?:www\.)?|\/(?=\?|$)/g, '');

class ItemsByAddress {
  readonly #numbers = new Map<string, number[]>();

  constructor(private readonly tables: Tables) {
    if (columnIndex(tables.layout.columns, 'url') === -1) return;
    for (const [index, url] of tables.items.valuesOf('url').entries()) {
      const address = typeof url === 'string' && looseAddressOf(url);
      if (address && !this.#numbers.get(address)?.push(index + 1)) this.#numbers.set(address, [index + 1]);
    }
  }

  at(url: string | undefined): StoredItem[] {
    return url ? this.tables.items.numbered(this.#numbers.get(looseAddressOf(url)) ?? []) : [];
  }

  shared(): StoredItem[] {
    return this.tables.items.numbered([...this.#numbers.values()].filter(({ length }) => length > 1).flat());
  }

  /** Several variants may share an address. */
  theOneAt(url: string | undefined, sku: unknown, except?: StoredItem): StoredItem | undefined {
    const all = this.at(url).filter(({ number }) => number !== except?.number);
    const scraped = all.filter((item) => !this.isOfPages(item));
    const items = scraped.length > 0 ? scraped : all;
    const [only, another] =
      items.length > 1
        ? items.filter((item) => sku && [item.key, this.textOf(item, 'sku')].includes(String(sku)))
        : items;
    return another ? undefined : only;
  }

  isOfPages(item: StoredItem): boolean {
    return this.tables.items
      .claimsOf(item)
      .every(({ file }) => this.tables.importAt(file).format?.kind === 'html');
  }

  textOf({ values }: StoredItem, field: string): string | undefined {
    return values[columnIndex(this.tables.layout.columns, field)]?.toString();
  }

  described(item: StoredItem): Item {
    return { source: item.source, key: item.key, url: this.textOf(item, 'url') };
  }
}

const pagesIn = ({ imports }: Collection) =>
  [...imports.values()].flatMap(({ id, format }) => (format?.kind === 'html' ? { id, format } : []));

/** Writes into each page's format the items that its products are, where their keys would not say so. */
export function joinIncomingPages(
  tables: Tables | undefined,
  collection: Collection,
  pages: readonly IncomingFile[],
): void {
  const known = tables && new ItemsByAddress(tables);
  // A shop may call several products by one canonical address, so between pages the names must agree too.
  const twins = new Map<string, Item>();
  const twinKey = ({ alias, url = '' }: PageFormat, name: unknown) =>
    `${looseAddressOf(alias ?? url)} ${name}`;
  for (const { format } of pagesIn(collection)) {
    const item = known?.theOneAt(format.items?.[0]?.url ?? format.url, undefined);
    if (known && item) twins.set(twinKey(format, known.textOf(item, 'name')), known.described(item));
  }

  function itemFor(record: RawRecord, format: PageFormat, isAlone: boolean): Item | undefined {
    const { url, sku, name } = record;
    // A page speaks only for its own site.
    if (typeof url !== 'string' || hostOf(url) !== format.shop || url !== record[ITEM_KEY]) return undefined;
    const atAlias = isAlone ? known?.theOneAt(format.alias, sku) : undefined;
    const stored = known?.theOneAt(url, sku) ?? (atAlias && !known?.isOfPages(atAlias) ? atAlias : undefined);
    const item = stored && known?.described(stored);
    if (!isAlone) return item;
    const twin = item ?? twins.get(twinKey(format, name)) ?? { source: format.shop, key: url, url };
    twins.set(twinKey(format, name), twin);
    return twin;
  }

  for (const incoming of pages) {
    const { format, sample } = incoming;
    if (format?.kind !== 'html' || format.items) continue;
    const items: JoinedItem[] = [];
    for (const record of sample) {
      const [item, from] = [itemFor(record, format, sample.length === 1), String(record[ITEM_KEY])];
      if (!item || (item.key === from && item.source === format.shop)) continue;
      items.push({ from, ...item });
      Object.assign(record, { [ITEM_KEY]: item.key, [SHOP]: item.source, url: item.url });
    }
    if (items.length > 0) incoming.format = { ...format, items };
  }
}

/** The edits that move earlier pages to the items which a scrape has since brought for their addresses. */
export function joinEarlierPages(tables: Tables, collection: Collection): Change[] {
  const formats = new Map(pagesIn(collection).map(({ id, format }) => [id, format]));
  if (formats.size === 0 || formats.size === collection.imports.size) return [];
  const known = new ItemsByAddress(tables);
  const candidates = [
    ...known.shared().map((item) => ({ item, address: known.textOf(item, 'url') })),
    ...[...formats.values()].flatMap(({ url, alias }) =>
      (alias ? known.at(url) : []).map((item) => ({ item, address: alias })),
    ),
  ];
  const edited = new Map<string, PageFormat>();
  for (const { item, address } of candidates) {
    const scraped = known.isOfPages(item) && known.theOneAt(address, known.textOf(item, 'sku'), item);
    if (!scraped || known.isOfPages(scraped)) continue;
    for (const { file } of tables.items.claimsOf(item)) {
      const { id, source } = tables.importAt(file);
      const format = edited.get(id) ?? formats.get(id);
      if (!format || source !== undefined || hostOf(address ?? '') !== format.shop) continue;
      const { items = [] } = format;
      const from = items.find(({ key }) => key === item.key)?.from ?? item.key;
      const others = items.filter((one) => one.from !== from);
      edited.set(id, { ...format, items: [...others, { from, ...known.described(scraped) }] });
    }
  }
  return [...edited].map(([importId, format]) => ({
    type: 'edit-import',
    collectionId: collection.id,
    importId,
    edit: { format },
  }));
}
