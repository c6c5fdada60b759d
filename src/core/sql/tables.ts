/** The tables that are copied from the store. `docs/sql.md` says what their columns mean. */
import type { Attempt } from '../fetching/attempt.ts';
import type { Status } from '../health/calendar.ts';
import { describeFault } from '../health/faults.ts';
import type { SourceDay } from '../health/judge.ts';
import type { Turn } from '../health/turnover.ts';
import type { PriceFigures } from '../history/figures.ts';
import type { HistoryRow, ItemState } from '../history/rows.ts';
import type { Column } from '../recipe/columns.ts';
import { followedIn, unfollowedShelfIndex } from '../recipe/followed.ts';
import type { Flaw } from '../recipe/reading.ts';
import {
  columnsOfField,
  computed,
  copied,
  currencyOf,
  type DeclaredColumn,
  type DeclaredTable,
  MONEY_TYPE,
  unitsOf,
} from './declaration.ts';
import { quoted } from './quoted.ts';

/** An item's number in the store. It joins the tables, and is never shown. */
export const ITEM_COLUMN = ' item';
export const ITEM = quoted(ITEM_COLUMN);

/** Whether the shelf price is suspect. `items` and `history` have it only while that is judged and not followed. */
export const SHELF_SUSPECT = ' shelf_suspect';
export const hasShelfSuspect = (fields: readonly Column[]) => unfollowedShelfIndex(fields) !== -1;

type OfItem<Row> = Row & { item: number };
type InFile<Row> = Row & { fileName: string; line: number };

/** What the store gives for each table. */
export interface TableRows {
  items: OfItem<
    ItemState & { id: string; source: string; key: string; contentHash: string; shelfSuspect: boolean }
  >;
  absences: OfItem<{ status: Status }>;
  history: OfItem<InFile<HistoryRow>>;
  sightings: OfItem<{ time: number }>;
  daily: OfItem<{ day: number; changedAt: number }>;
  days: SourceDay & { source: string };
  coverage: { source: string; day: number; field: string; filled: number };
  turnover: OfItem<Turn>;
  fetches: Attempt;
  rates: { currency: string; day: number; perEuro: number };
  problems: InFile<Flaw>;
  price_figures: OfItem<PriceFigures>;
  links: { itemId: string; groupId: string };
  comparable: { itemId: string; groupId: string };
}

export type CopiedTable = keyof TableRows;

export const WITH_ITEMS = `JOIN stored.items USING (${ITEM})`;
export const HISTORY = `stored.history ${WITH_ITEMS}`;
export const DAILY = `stored.daily ${WITH_ITEMS}
  JOIN stored.history ON history.${ITEM} = daily.${ITEM} AND history.observed_at = daily." changed_at"`;

export const IDENTITY = ['item_id', 'source', 'key'].map((name) =>
  computed(name, 'VARCHAR', `items.${name}`),
);

const item = copied<{ item: number }>(ITEM_COLUMN, 'INTEGER', (row) => row.item);
const day = copied<{ day: number }>('day', 'DATE', (row) => row.day);
const source = copied<{ source: string }>('source', 'VARCHAR', (row) => row.source);
const origin: DeclaredColumn<InFile<unknown>>[] = [
  copied('raw_file', 'VARCHAR', (row) => row.fileName),
  copied('raw_line', 'INTEGER', (row) => row.line),
];

export function copiedTables(fields: readonly Column[]): {
  [Name in CopiedTable]: DeclaredTable<TableRows[Name]>;
} {
  const tracked = fields.flatMap((field, index) => (field.tracked ? columnsOfField(field, index) : []));
  const shelfSuspect = <Row>(value: (row: Row) => boolean) =>
    hasShelfSuspect(fields) ? [copied(SHELF_SUSPECT, 'BOOLEAN', value)] : [];
  return {
    items: {
      about: 'One row per item, with its latest values.',
      from: `stored.items LEFT JOIN stored.absences USING (${ITEM})`,
      columns: [
        item,
        copied('item_id', 'VARCHAR', (row) => row.id),
        source,
        copied('key', 'VARCHAR', (row) => row.key),
        ...fields.flatMap(columnsOfField),
        copied('content_hash', 'VARCHAR', (row) => row.contentHash),
        copied('first_seen', 'TIMESTAMP', (row) => row.firstSeen),
        copied('last_seen', 'TIMESTAMP', (row) => row.lastSeen),
        computed('status', 'VARCHAR', `coalesce(absences.status, 'live')`),
        copied('days_listed', 'INTEGER', (row) => row.daysListed),
        copied('price_change_pct', 'DOUBLE', (row) => row.changePct),
        copied(' suspect', 'BOOLEAN', (row) => row.suspect),
        ...shelfSuspect<TableRows['items']>((row) => row.shelfSuspect),
      ],
    },
    // Apart from the items, since one scrape can change the status of items that it does not list.
    absences: { isJudged: true, columns: [item, copied('status', 'VARCHAR', (row) => row.status)] },
    history: {
      about: 'One row per change in the tracked fields of an item.',
      from: HISTORY,
      columns: [
        item,
        ...IDENTITY,
        ...tracked,
        copied('observed_at', 'TIMESTAMP', (row) => row.time),
        copied('valid_to', 'TIMESTAMP', (row) => row.validTo),
        copied('suspect', 'BOOLEAN', (row) => row.doubt !== null),
        ...origin,
        copied(' old_price', MONEY_TYPE, (row) => unitsOf(row.oldPrice)),
        copied(' change_pct', 'DOUBLE', (row) => row.changePct),
        ...shelfSuspect<HistoryRow>((row) => Boolean(row.shelf?.doubt)),
      ],
    },
    sightings: {
      about: 'One row per time an item was seen, changed or not.',
      from: `stored.sightings ${WITH_ITEMS}`,
      columns: [item, ...IDENTITY.slice(0, 1), copied('observed_at', 'TIMESTAMP', (row) => row.time)],
    },
    daily: {
      about: 'One row per item and UTC day seen, with the values at the last sighting of that day.',
      from: DAILY,
      columns: [
        item,
        ...IDENTITY,
        day,
        copied(' changed_at', 'TIMESTAMP', (row) => row.changedAt),
        ...tracked.map(({ name, type }) => computed(name, type, `history.${quoted(name)}`)),
        computed('suspect', 'BOOLEAN', 'history.suspect'),
      ],
    },
    days: {
      about: 'One row per source and UTC day scraped, with its health.',
      isJudged: true,
      from: `stored.days
        LEFT JOIN (
          SELECT items.source, turnover.day,
            count(*) FILTER (turnover.event IN ('added', 'returned')) AS added,
            count(*) FILTER (turnover.event = 'delisted') AS removed
          FROM stored.turnover ${WITH_ITEMS} GROUP BY ALL
        ) AS turns USING (source, day)
        LEFT JOIN (
          SELECT items.source, history.observed_at::DATE AS day, count(DISTINCT ${ITEM}) AS changed
          FROM ${HISTORY} WHERE history.observed_at > items.first_seen GROUP BY ALL
        ) AS changes USING (source, day)`,
      columns: [
        source,
        day,
        copied('items', 'INTEGER', (row) => row.items),
        ...['added', 'removed', 'changed'].map((name) =>
          computed(name, 'INTEGER', `coalesce(${name}, 0)::INTEGER`),
        ),
        copied('healthy', 'BOOLEAN', (row) => row.healthy),
        copied('fault', 'VARCHAR', (row) => row.faults.map(describeFault).join('; ') || null),
        copied('partial', 'BOOLEAN', (row) => row.partial),
      ],
    },
    coverage: {
      about: 'One row per source, day and field, with the share of records that fill it.',
      isJudged: true,
      columns: [
        source,
        day,
        copied('field', 'VARCHAR', (row) => row.field),
        copied('filled', 'DOUBLE', (row) => row.filled),
      ],
    },
    turnover: {
      about: 'One row per time an item was added, was delisted, went out of view or came back.',
      isJudged: true,
      from: `stored.turnover ${WITH_ITEMS}`,
      columns: [item, ...IDENTITY, day, copied('event', 'VARCHAR', (row) => row.event)],
    },
    fetches: {
      about: 'One row per attempt to fetch a page. The cost is in the credits of its provider.',
      columns: [
        copied('url', 'VARCHAR', (row) => row.url),
        source,
        copied('fetched_at', 'TIMESTAMP', (row) => row.at),
        copied('outcome', 'VARCHAR', (row) => row.outcome),
        copied('status', 'INTEGER', (row) => row.status),
        copied('cost', 'DOUBLE', (row) => row.cost),
        copied('provider', 'VARCHAR', (row) => row.provider),
        copied('records', 'INTEGER', (row) => row.records),
        copied('note', 'VARCHAR', (row) => row.note ?? null),
      ],
    },
    rates: {
      about: 'One row per currency and day with a rate. in_currency(amount, from, to, day) converts.',
      isJudged: true,
      // A macro's arguments are pasted into its subquery, where plain names would capture them.
      columns: [
        copied(' currency', 'VARCHAR', (row) => row.currency),
        copied(' day', 'DATE', (row) => row.day),
        copied(' rate', 'DOUBLE', (row) => row.perEuro),
        computed('currency', 'VARCHAR', '" currency"'),
        computed('day', 'DATE', '" day"'),
        computed('per_euro', 'DOUBLE', '" rate"'),
      ],
    },
    problems: {
      about: 'One row per record or value that could not be used.',
      columns: [
        ...origin,
        copied('field', 'VARCHAR', (row) => row.field),
        copied('reason', 'VARCHAR', (row) => row.reason),
        copied('text', 'VARCHAR', (row) => row.text),
      ],
    },
    price_figures: {
      about: followedIn(fields)
        ? 'One row per item, with its time-weighted average prices and the verdict on its current one.'
        : undefined,
      from: `stored.price_figures ${WITH_ITEMS}`,
      columns: [
        item,
        ...IDENTITY,
        copied('since_first_pct', 'DOUBLE', (row) => row.sinceFirstPct),
        copied('average_30', MONEY_TYPE, (row) => unitsOf(row.average30)),
        copied('average_90', MONEY_TYPE, (row) => unitsOf(row.average90)),
        copied('currency', 'VARCHAR', (row) => currencyOf(row.average90)),
        copied('out_of_stock_share', 'DOUBLE', (row) => row.soldOutShare),
        copied('verdict', 'VARCHAR', (row) => row.verdict),
      ],
    },
    links: {
      about: 'One row per item that is the same product as another, by GTIN or by your links.',
      followsMatches: true,
      columns: [
        copied('item_id', 'VARCHAR', (row) => row.itemId),
        copied('product_id', 'VARCHAR', (row) => row.groupId),
      ],
    },
    comparable: {
      about: 'As links, and with the same product in other packs. Compare these by unit price.',
      followsMatches: true,
      columns: [
        copied('item_id', 'VARCHAR', (row) => row.itemId),
        copied('group_id', 'VARCHAR', (row) => row.groupId),
      ],
    },
  };
}

/** The columns of a table that hold values from the store, in the order of a chunk's. */
export const copiedColumns = <Row>({ columns }: DeclaredTable<Row>) =>
  columns.flatMap(({ name, type, value }) => (value ? { name, type, value } : []));
