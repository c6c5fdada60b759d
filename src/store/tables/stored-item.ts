import type { Claim, Stamp } from '../../core/history/claim.ts';
import { decodeClaims } from '../../core/history/claim-codec.ts';
import type { PriceRun } from '../../core/history/price-runs.ts';
import { RECENT_RUNS, type Standing } from '../../core/history/standing.ts';
import type { Database } from '../platform/databases.ts';

export interface ItemRow {
  number: number;
  item_id: string;
  source: string;
  key: string;
  suspect: number;
  price_change_pct: number | null;
  last_seen: number;
  changes: number;
  fields: string;
  content_hash: string;
  state: string;
  latest_claims: string;
}

/** What an item remembers between imports, besides its claims. */
export interface ItemState {
  standing: Standing;
  /** The number of its rows in `claim_pages`. */
  pages: number;
  /** For each untracked column, where its value came from. */
  untracked: Record<number, Stamp>;
}

// State is stored by position: with names it would be several times the size of the item itself.
type PackedRun = [
  price: string,
  since: number,
  held: number,
  confirmed: number,
  outOfBounds: number,
  mark?: boolean,
];
type PackedState = [
  firstSeen: number,
  daysListed: number,
  lastChange: [time: number, ...columns: number[]] | null,
  contested: number,
  runs: PackedRun[],
  pages: number,
  untracked: [column: number, time: number, file: number, line: number][],
];

export function packState({ standing, pages, untracked }: ItemState): string {
  const { firstSeen, daysListed, lastChange, contested, runs } = standing;
  const packed: PackedState = [
    firstSeen,
    daysListed,
    lastChange && [lastChange.time, ...lastChange.columns],
    Number(contested),
    runs.slice(-RECENT_RUNS).map(packRun),
    pages,
    Object.entries(untracked).map(([column, { time, file, line }]) => [Number(column), time, file, line]),
  ];
  return JSON.stringify(packed);
}

export function stateOf(row: ItemRow): ItemState {
  const [firstSeen, daysListed, lastChange, contested, runs, pages, untracked]: PackedState = JSON.parse(
    row.state,
  );
  const [time = 0, ...columns] = lastChange ?? [];
  return {
    standing: {
      values: JSON.parse(row.fields),
      firstSeen,
      lastSeen: row.last_seen,
      daysListed,
      changes: row.changes,
      lastChange: lastChange && { time, columns },
      contested: contested === 1,
      runs: runs.map(unpackRun),
    },
    pages,
    untracked: Object.fromEntries(
      untracked.map(([column, time, file, line]) => [column, { time, file, line }]),
    ),
  };
}

/** All of an item's claims, in order. */
export function claimsOf(database: Database, row: Pick<ItemRow, 'number' | 'latest_claims'>): Claim[] {
  const pages = database.all<{ claims: string }>(
    'SELECT claims FROM claim_pages WHERE item = ? ORDER BY page',
    row.number,
  );
  return [...pages.map(({ claims }) => claims), row.latest_claims].flatMap(decodeClaims);
}

export function itemRowOf(database: Database, itemId: string): ItemRow | undefined {
  return database.all<ItemRow>('SELECT * FROM items WHERE item_id = ?', itemId)[0];
}

function packRun({ price, since, held, confirmed, outOfBounds, mark }: PriceRun): PackedRun {
  const flags = [Number(confirmed), Number(outOfBounds)] as const;
  return mark === null ? [price, since, held, ...flags] : [price, since, held, ...flags, mark];
}

function unpackRun([price, since, held, confirmed, outOfBounds, mark]: PackedRun): PriceRun {
  return {
    price,
    since,
    held,
    confirmed: confirmed === 1,
    outOfBounds: outOfBounds === 1,
    mark: mark ?? null,
  };
}
