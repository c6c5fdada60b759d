import { type Claim, compareStamps, type Rules } from '../../core/history/claim.ts';
import { decodeClaims, encodeClaims } from '../../core/history/claim-codec.ts';
import { conflictOf } from '../../core/history/conflict.ts';
import { classify, type Outcome } from '../../core/history/report.ts';
import { advance, blankStanding, judgePrice } from '../../core/history/standing.ts';
import { moneyOf, type Value } from '../../core/values.ts';
import { contentHasher, type Hash, itemIdOf } from '../hashing.ts';
import { columnIndex } from '../tables/layout.ts';
import { addProblem } from '../tables/problems.ts';
import { searchTextOf } from '../tables/search.ts';
import {
  claimsOf,
  type ItemRow,
  type ItemState,
  itemRowOf,
  packState,
  stateOf,
} from '../tables/stored-item.ts';
import type { Tables } from '../tables/tables.ts';
import type { Draft } from './batch.ts';

const CLAIMS_PER_PAGE = 64;

type Identity = Pick<ItemRow, 'number' | 'item_id' | 'source' | 'key'>;

/** Folds drafts into their items. It lives within one transaction, which `finish` must end. */
export class ItemWriter {
  readonly #tables: Tables;
  readonly #hash: Hash;
  readonly #contentHashOf: (values: readonly Value[]) => string;
  readonly #stockColumn: number;
  readonly #sources = new Map<string, { added: number; lastSeen: number }>();
  #itemCount: number;

  constructor(tables: Tables, hash: Hash) {
    this.#tables = tables;
    this.#hash = hash;
    this.#contentHashOf = contentHasher(hash, tables.layout.columns);
    this.#stockColumn = columnIndex(tables.layout.columns, 'in_stock');
    this.#itemCount =
      tables.database.all<{ last: number | null }>('SELECT max(number) AS last FROM items')[0]?.last ?? 0;
  }

  /** A draft with no claims has its item worked out again, as a new mark needs. */
  write(draft: Draft, onOutcome: (claim: Claim, outcome: Outcome) => void = () => {}): void {
    const { database, layout } = this.#tables;
    const { source, key } = draft;
    const rules = this.#tables.rulesFor(key);
    const inOrder = (a: Claim, b: Claim) => compareStamps(a, b, rules);
    const item_id = itemIdOf(this.#hash, source, key);
    const row = itemRowOf(database, item_id);
    const item = row ?? { number: ++this.#itemCount, item_id, source, key };
    const state = row ? stateOf(row) : { standing: blankStanding(rules.width), pages: 0, untracked: {} };

    // Later claims carry on from where the item stands. Any others take it back to the start.
    const [earliest] = draft.claims.sort(inOrder);
    const restarts = row !== undefined && (!earliest || earliest.time <= row.last_seen);
    const known = restarts ? this.#rewind(row, state) : [];
    const claims = restarts ? [...known, ...draft.claims].sort(inOrder) : draft.claims;
    const counted = restarts ? new Set(known) : undefined;
    const countIfNew = (claim: Claim, outcome: Outcome) => counted?.has(claim) || onOutcome(claim, outcome);

    advance(state.standing, claims, rules, (sighting) => {
      classify(sighting, known[0]?.values, rules, countIfNew);
      for (const loser of sighting.losers) {
        addProblem(
          database,
          loser,
          conflictOf(key, loser, state.standing.values, layout.columns),
          item.number,
        );
      }
    });
    takeUntracked(state, draft.untracked, rules);

    const unpaged = row && !restarts ? [...decodeClaims(row.latest_claims), ...claims] : claims;
    this.#save(item, state, this.#fillPages(item.number, state, unpaged), rules);
    this.#countInSource(source, state.standing.lastSeen, row === undefined);
  }

  finish(): void {
    for (const [name, { added, lastSeen }] of this.#sources) {
      this.#tables.database.run(
        `INSERT INTO sources VALUES (?, ?, ?) ON CONFLICT DO UPDATE
         SET items = items + excluded.items, last_seen = max(last_seen, excluded.last_seen)`,
        name,
        added,
        lastSeen,
      );
    }
  }

  /** Forgets everything that was worked out from the item's claims, and returns them. */
  #rewind(row: ItemRow, state: ItemState): Claim[] {
    const { database, layout } = this.#tables;
    const claims = state.pages > 0 ? claimsOf(database, row) : decodeClaims(row.latest_claims);
    if (state.pages > 0) database.run('DELETE FROM claim_pages WHERE item = ?', row.number);
    database.run('DELETE FROM problems WHERE item = ?', row.number);
    const values = state.standing.values.map((value, column) =>
      layout.columns[column]?.tracked ? null : value,
    );
    state.standing = { ...blankStanding(values.length), values };
    state.pages = 0;
    return claims;
  }

  /** Stores as many full pages as there are, and returns the claims left over. */
  #fillPages(item: number, state: ItemState, claims: Claim[]): Claim[] {
    let start = 0;
    for (; claims.length - start > CLAIMS_PER_PAGE; start += CLAIMS_PER_PAGE) {
      const page = encodeClaims(claims.slice(start, start + CLAIMS_PER_PAGE));
      this.#tables.database.run('INSERT INTO claim_pages VALUES (?, ?, ?)', item, state.pages++, page);
    }
    return claims.slice(start);
  }

  #save(item: Identity, state: ItemState, latestClaims: Claim[], rules: Rules): void {
    const { values, lastChange, lastSeen, changes } = state.standing;
    const { suspect, changePct } = judgePrice(state.standing, rules);
    const inStock = values[this.#stockColumn];
    this.#tables.database.run(
      `INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT (number) DO UPDATE SET
         (price, in_stock, suspect, price_change_pct, last_change, last_seen, changes,
          search, fields, content_hash, state, latest_claims)
         = (?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16)`,
      item.number,
      item.item_id,
      item.source,
      item.key,
      moneyOf(values[rules.priceColumn])?.units ?? null,
      typeof inStock === 'boolean' ? Number(inStock) : null,
      Number(suspect),
      changePct,
      lastChange?.time ?? null,
      lastSeen,
      changes,
      searchTextOf(item.key, values, this.#tables.layout.columns),
      JSON.stringify(values),
      this.#contentHashOf(values),
      packState(state),
      encodeClaims(latestClaims),
    );
  }

  #countInSource(name: string, lastSeen: number, isNew: boolean): void {
    const source = this.#sources.get(name) ?? { added: 0, lastSeen };
    this.#sources.set(name, {
      added: source.added + Number(isNew),
      lastSeen: Math.max(source.lastSeen, lastSeen),
    });
  }
}

function takeUntracked(state: ItemState, claims: readonly Claim[], rules: Rules): void {
  if (claims.length === 0) return;
  const values = [...state.standing.values];
  for (const claim of claims) {
    claim.values.forEach((value, column) => {
      const current = state.untracked[column];
      if (value === undefined || (current && compareStamps(claim, current, rules) < 0)) return;
      values[column] = value;
      state.untracked[column] = claim;
    });
  }
  state.standing.values = values;
}
