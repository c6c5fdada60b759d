/** An earlier pipeline keeps its products in one table and their past prices in another. Here they are one. */
import { type ForeignTable, quoted } from './catalogue.ts';

const HISTORY_TABLE = /histor|snapshot|observation|^prices$|price_?(log|change)/i;
const PRICE_TABLE = /price|preis|prix|precio|prezz|prijs|prijz/i;
const PRODUCT_TABLE = /product|produkt|item|listing|arti[ck]/i;
const TIME_COLUMN = /(_at|[a-z]At|_on|seen|date|time|stamp|updated|checked)$|^(ts|day)$/i;
const LAST_SEEN_COLUMN = /^(last|updated|modified|scraped|checked|fetched|crawled)/i;
const BOOKKEEPING_COLUMN = /^(content_?hash|first_?seen|created_?at)$/i;
const IDENTIFIER_COLUMN = /(^|_)(url|link|sku|asin|gtin|ean|key)$|_id$/i;
const CURRENT_PREFIX = /^(current|last|latest)_/i;

interface Link {
  history: ForeignTable;
  time: string;
  /** Pairs of equal columns: the history's, then the product's. */
  on: [from: string, to: string][];
}

/** The tables that data format 1 took for a history. Its imports did not store their choice. */
export const format1HistoriesOf = (products: ForeignTable, catalogue: ForeignTable[]) =>
  HISTORY_TABLE.test(products.name) ? [] : catalogue.filter(({ name }) => HISTORY_TABLE.test(name));

export function guessHistoryOf(products: ForeignTable, catalogue: ForeignTable[]): string | undefined {
  const mayHavePrices = PRODUCT_TABLE.test(products.name) && !PRICE_TABLE.test(products.name);
  const prices = catalogue.filter(({ name }) => mayHavePrices && PRICE_TABLE.test(name));
  return historyLinkOf(products, [...format1HistoriesOf(products, catalogue), ...prices])?.history.name;
}

/** To the first of the candidates that has times, and can be joined. */
export function historyLinkOf(products: ForeignTable, candidates: ForeignTable[]): Link | undefined {
  for (const history of candidates) {
    const time = history.columns.find((column) => TIME_COLUMN.test(column));
    const on = joinColumns(history, products);
    if (time && on.length > 0) return { history, time, on };
  }
  return undefined;
}

/** Each history row with its product's details, then each product as it was last seen. */
export function selectWithHistory(products: ForeignTable, { history, time, on }: Link): string {
  const lastSeen = products.columns.find(
    (column) => TIME_COLUMN.test(column) && (LAST_SEEN_COLUMN.test(column) || column === time),
  );
  const isLink = (column: string) => on.some(([from]) => from === column);
  const rowId = history.primaryKey.length === 1 ? history.primaryKey[0] : undefined;
  const changing = history.columns
    .filter(
      (column) => column !== time && column !== rowId && !isLink(column) && !BOOKKEEPING_COLUMN.test(column),
    )
    .map((column) => ({
      column,
      current: products.columns.find((own) => [own, own.replace(CURRENT_PREFIX, '')].includes(column)),
    }));
  const details = products.columns.filter(
    (column) =>
      column !== lastSeen &&
      !BOOKKEEPING_COLUMN.test(column) &&
      !changing.some(({ current }) => current === column),
  );

  const of = (table: string, column: string | undefined) =>
    column === undefined ? 'NULL' : `${table}.${quoted(column)}`;
  const joined = on.map(([from, to]) => `${of('h', from)} = ${of('p', to)}`).join(' AND ');
  const past = [
    // A history row keeps its key even if its product was deleted.
    ...details.map((column) => `${of(...sideOf(column, on))} AS ${quoted(column)}`),
    ...[...changing.map(({ column }) => column), time].map((column) => of('h', column)),
  ];
  const present = [...details, ...changing.map(({ current }) => current), lastSeen].map((column) =>
    of('p', column),
  );
  // Without a time and every changing value, a product's row would read as its price going missing.
  const isSighting = lastSeen !== undefined && changing.every(({ current }) => current !== undefined);
  const keysOf = (table: string, side: 0 | 1) => on.map((pair) => of(table, pair[side])).join(', ');
  const hasHistory = `(${keysOf('p', 1)}) IN (SELECT ${keysOf('h', 0)} FROM ${quoted(history.name)} AS h)`;
  return `SELECT ${past.join(', ')} FROM ${quoted(history.name)} AS h LEFT JOIN ${quoted(products.name)} AS p ON ${joined}
    UNION ALL SELECT ${present.join(', ')} FROM ${quoted(products.name)} AS p WHERE ${isSighting} OR (${hasHistory}) IS NOT TRUE`;
}

function sideOf(column: string, on: Link['on']): [table: string, column: string] {
  const [from] = on.find(([, to]) => to === column) ?? [];
  return from === undefined ? ['p', column] : ['h', from];
}

function joinColumns(history: ForeignTable, products: ForeignTable): Link['on'] {
  const declared = history.references.filter(
    ({ table }) => table.toLowerCase() === products.name.toLowerCase(),
  );
  if (declared.length > 0)
    return declared.map(({ from, to }, index) => [from, to ?? products.primaryKey[index] ?? from]);

  const isShared = (column: string) => column !== 'id' && history.columns.includes(column);
  const { primaryKey } = products;
  if (primaryKey.length > 0 && primaryKey.every(isShared))
    return primaryKey.map((column) => [column, column]);
  const identifier = products.columns.find((column) => isShared(column) && IDENTIFIER_COLUMN.test(column));
  if (identifier) return [[identifier, identifier]];
  const prefix = `${products.name.replace(/s$/, '')}_`;
  const named = products.columns.find(
    (column) => history.columns.includes(prefix + column) && /^(id|url|sku)$/.test(column),
  );
  return named ? [[prefix + named, named]] : [];
}
