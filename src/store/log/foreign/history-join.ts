/** Joins a foreign database's table of products with its table of past prices, so that they read as one table. */
import type { HistoryJoin } from '../../../core/formats/format.ts';
import { quoted } from '../../../core/sql/quoted.ts';
import type { ForeignTable } from './catalogue.ts';

const HISTORY_TABLE = /histor|snapshot|observation|^prices$|price_?(log|change)/i;
const PRICE = /price|preis|prix|precio|prezz|prijs|prijz/i;
const PRICE_TABLE =
  /^(?:(?:produ[ck]t|item|listing|arti[ck][el]+|daily)s?_?)?(?:prices?|preise?|prix|precios?|prezz[oi]|prijs|prijzen)$/i;
/** Tables of dated amounts that are not what the product cost. */
const OTHER_AMOUNTS = /alert|alarm|notif|target|watch|wish|competit|rival|order|purchase|search|login/i;
const PRODUCT_TABLE = /product|produkt|item|listing|arti[ck]/i;
const TIME_COLUMN = /(_at|[a-z]At|_on|seen|date|time|stamp|updated|checked)$|^(ts|day)$/i;
const LAST_SEEN_COLUMN = /^(last|updated|modified|scraped|checked|fetched|crawled)/i;
const BOOKKEEPING_COLUMN = /^(content_?hash|first_?seen|created_?at)$/i;
const IDENTIFIER_COLUMN = /(^|_)(url|link|sku|asin|gtin|ean|key)$|_id$/i;
const CURRENT_PREFIX = /^(current|last|latest)_/i;

/** The join that data format 1 made. Its imports did not store one. */
export function format1JoinOf(products: ForeignTable, catalogue: ForeignTable[]): HistoryJoin | undefined {
  return firstJoin(products, historiesOf(products, catalogue));
}

export function guessJoinOf(products: ForeignTable, catalogue: ForeignTable[]): HistoryJoin | undefined {
  const mayHavePrices = PRODUCT_TABLE.test(products.name) && !PRICE.test(products.name);
  const prices = catalogue.filter(({ name }) => mayHavePrices && PRICE_TABLE.test(name));
  const histories = historiesOf(products, catalogue).filter(({ name }) => !OTHER_AMOUNTS.test(name));
  return firstJoin(products, [...histories, ...prices]);
}

const historiesOf = (products: ForeignTable, catalogue: ForeignTable[]) =>
  HISTORY_TABLE.test(products.name) ? [] : catalogue.filter(({ name }) => HISTORY_TABLE.test(name));

/** The join with the first candidate table that has times and can be joined. */
function firstJoin(products: ForeignTable, candidates: ForeignTable[]): HistoryJoin | undefined {
  for (const history of candidates) {
    const time = history.columns.find((column) => TIME_COLUMN.test(column));
    const on = joinColumns(history, products);
    if (time && on.length > 0) return joinOf(products, history, time, on);
  }
  return undefined;
}

function joinOf(
  products: ForeignTable,
  history: ForeignTable,
  time: string,
  on: HistoryJoin['on'],
): HistoryJoin {
  const lastSeen = products.columns.find(
    (column) => TIME_COLUMN.test(column) && (LAST_SEEN_COLUMN.test(column) || column === time),
  );
  const isLink = (column: string) => on.some(({ from }) => from === column);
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
  return { table: history.name, on, time, lastSeen, changing, details };
}

/** Each history row with its product's details, then each product as it was last seen. */
export function selectWithHistory(products: string, join: HistoryJoin): string {
  const { table, on, time, lastSeen, changing, details } = join;
  const h = (column: string) => `h.${quoted(column)}`;
  const p = (column: string | undefined) => (column === undefined ? 'NULL' : `p.${quoted(column)}`);
  const past = [
    ...details.map((column) => {
      // A history row keeps its key even if its product was deleted.
      const key = on.find(({ to }) => to === column);
      return `${key ? h(key.from) : p(column)} AS ${quoted(column)}`;
    }),
    ...[...changing.map(({ column }) => column), time].map(h),
  ];
  const present = [...details, ...changing.map(({ current }) => current), lastSeen].map(p);
  const [historyKey, productKey] = [on.map(({ from }) => h(from)), on.map(({ to }) => p(to))];
  // Without a time and every changing value, a product's row would read as its price going missing.
  const isSighting = lastSeen !== undefined && changing.every(({ current }) => current !== undefined);
  const hasHistory = `(${productKey}) IN (SELECT ${historyKey} FROM ${quoted(table)} AS h)`;
  return `SELECT ${past} FROM ${quoted(table)} AS h LEFT JOIN ${quoted(products)} AS p ON (${historyKey}) = (${productKey})
    UNION ALL SELECT ${present} FROM ${quoted(products)} AS p WHERE ${isSighting} OR (${hasHistory}) IS NOT TRUE`;
}

function joinColumns(history: ForeignTable, products: ForeignTable): HistoryJoin['on'] {
  const declared = history.references.filter(
    ({ table }) => table.toLowerCase() === products.name.toLowerCase(),
  );
  if (declared.length > 0)
    return declared.map(({ from, to }, index) => ({ from, to: to ?? products.primaryKey[index] ?? from }));

  const isShared = (column: string) => column !== 'id' && history.columns.includes(column);
  const { primaryKey } = products;
  if (primaryKey.length > 0 && primaryKey.every(isShared))
    return primaryKey.map((column) => ({ from: column, to: column }));
  const identifier = products.columns.find((column) => isShared(column) && IDENTIFIER_COLUMN.test(column));
  if (identifier) return [{ from: identifier, to: identifier }];
  const prefix = `${products.name.replace(/s$/, '')}_`;
  const named = products.columns.find(
    (column) => history.columns.includes(prefix + column) && /^(id|url|sku)$/.test(column),
  );
  return named ? [{ from: prefix + named, to: named }] : [];
}
