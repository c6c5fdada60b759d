import type { Claim, Stamp } from '../../core/history/claim.ts';
import { type ClaimTokens, decodeClaims, encodeClaims } from '../../core/history/claim-codec.ts';
import type { PriceRun } from '../../core/history/price-runs.ts';
import { RECENT_RUNS, type Standing } from '../../core/history/standing.ts';
import type { Column } from '../../core/recipe/columns.ts';
import type { Value } from '../../core/values.ts';
import type { SqlValue } from '../platform/databases.ts';
import type { Tables } from './tables.ts';

export interface StoredItem {
  number: number;
  id: string;
  source: string;
  key: string;
  standing: Standing;
  suspect: boolean;
  changePct: number | null;
  /** For each untracked column, where its value came from. */
  untracked: Record<number, Stamp>;
  /** The number of its rows in `claim_pages`. */
  pages: number;
  /** The claims that come after those pages. */
  latestClaims(): Claim[];
}

// An item is one JSON array: each value that crosses into SQLite has its cost, and names would double its size.
type PackedRun = [
  price: string,
  since: number,
  held: number,
  confirmed: number,
  outOfBounds: number,
  mark?: boolean,
];
type Packed = [
  values: readonly Value[],
  source: string,
  keyOrItsColumn: string | number,
  firstSeen: number,
  lastSeen: number,
  daysListed: number,
  lastChange: [time: number, ...columns: number[]] | null,
  contested: number,
  runs: PackedRun[],
  suspect: number,
  changePct: number | null,
  untracked: [column: number, time: number, file: number, line: number][],
  pages: number,
  latestClaims: ClaimTokens,
];

export function saveItem({ database, layout }: Tables, item: StoredItem, isNew: boolean): void {
  const { values, firstSeen, lastSeen, daysListed, lastChange, contested, runs, changes } = item.standing;
  const keyColumn = values.indexOf(item.key);
  const packed: Packed = [
    values,
    item.source,
    keyColumn === -1 ? item.key : keyColumn,
    firstSeen,
    lastSeen,
    daysListed,
    lastChange && [lastChange.time, ...lastChange.columns],
    Number(contested),
    runs.slice(-RECENT_RUNS).map(packRun),
    Number(item.suspect),
    item.changePct,
    Object.entries(item.untracked).map(([column, { time, file, line }]) => [
      Number(column),
      time,
      file,
      line,
    ]),
    item.pages,
    encodeClaims(item.latestClaims(), trackedOf(values, layout.columns)),
  ];
  const text = JSON.stringify(packed);
  // An upsert would have SQLite copy every page that it touches, in case it has to undo the statement.
  if (isNew)
    database.run('INSERT INTO items VALUES (?, ?, ?, ?)', item.number, asInteger(item.id), changes, text);
  else database.run('UPDATE items SET changes = ?, packed = ? WHERE number = ?', changes, text, item.number);
}

export function itemsWhere(
  { database, layout }: Tables,
  condition: string,
  ...params: SqlValue[]
): StoredItem[] {
  type Row = { number: number; id: string; changes: number; packed: string };
  return database
    .all<Row>(
      `SELECT number, printf('%016x', id) AS id, changes, packed FROM items WHERE ${condition}`,
      ...params,
    )
    .map(({ number, id, changes, packed }) => {
      const [
        values,
        source,
        key,
        firstSeen,
        lastSeen,
        daysListed,
        change,
        contested,
        runs,
        suspect,
        changePct,
        untracked,
        pages,
        claims,
      ]: Packed = JSON.parse(packed);
      const lastChange = change && { time: change[0], columns: change.slice(1) };
      return {
        number,
        id,
        source,
        key: typeof key === 'string' ? key : String(values[key]),
        standing: {
          values,
          firstSeen,
          lastSeen,
          daysListed,
          changes,
          lastChange,
          contested: contested === 1,
          runs: runs.map(unpackRun),
        },
        suspect: suspect === 1,
        changePct,
        untracked: Object.fromEntries(
          untracked.map(([column, time, file, line]) => [column, { time, file, line }]),
        ),
        pages,
        latestClaims: () => decodeClaims(claims, trackedOf(values, layout.columns)),
      };
    });
}

export const itemById = (tables: Tables, id: string): StoredItem | undefined =>
  /^[0-9a-f]{16}$/.test(id) ? itemsWhere(tables, 'items.id = ?', asInteger(id))[0] : undefined;

const asInteger = (id: string) => BigInt.asIntN(64, BigInt(`0x${id}`));

export const itemsNumbered = (tables: Tables, numbers: readonly number[]) =>
  numbers.flatMap((number) => itemsWhere(tables, 'number = ?', number));

/** An item's claims from after a time, in order. */
export function claimsAfter({ database }: Tables, item: StoredItem, after = -Infinity): Claim[] {
  let claims = item.latestClaims();
  if (item.pages > 0 && (claims[0]?.time ?? after) > after) {
    const pages = database.all<{ claims: string }>(
      'SELECT claims FROM claim_pages WHERE item = ? ORDER BY page',
      item.number,
    );
    claims = ([] as Claim[]).concat(...pages.map((page) => decodeClaims(JSON.parse(page.claims))), claims);
  }
  return after === -Infinity ? claims : claims.filter(({ time }) => time > after);
}

/** The latest claims are stored as their differences from this, so most need no values of their own. */
const trackedOf = (values: readonly Value[], columns: readonly Column[]) =>
  values.map((value, column) => (columns[column]?.tracked ? value : undefined));

function packRun({ price, since, held, confirmed, outOfBounds, mark }: PriceRun): PackedRun {
  const packed: PackedRun = [price, since, held, Number(confirmed), Number(outOfBounds)];
  if (mark !== null) packed[5] = mark;
  return packed;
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
