import { DAY, dayOf } from '../../core/days.ts';
import { itemIdOf } from '../../core/hashing.ts';
import { type Claim, compareStamps, type FoldRules, type Rules } from '../../core/history/claim.ts';
import { conflictOf, winnerOver } from '../../core/history/conflict.ts';
import { fold, onlyRepeat } from '../../core/history/fold.ts';
import { MOVES_TO_RESUME } from '../../core/history/judge-prices.ts';
import { classify, type Outcome } from '../../core/history/report.ts';
import { blankState, type HistoryRow } from '../../core/history/rows.ts';
import { followedIndex } from '../../core/recipe/followed.ts';
import { needsRecomputing, recomputer } from '../../core/recipe/recompute.ts';
import { currencyCodeOf } from '../../core/values.ts';
import type { StoredFiles } from '../log/stored-files.ts';
import { readBrokenDays } from '../tables/broken-days.ts';
import type { StoredItem } from '../tables/items.ts';
import { ListingWriter } from '../tables/listing.ts';
import { addProblem, removeConflicts } from '../tables/problems.ts';
import { countItems } from '../tables/sources.ts';
import type { Tables, Write } from '../tables/tables.ts';
import type { Draft } from './draft-buffer.ts';
import { Totals } from './totals.ts';

const NO_DAYS: ReadonlySet<number> = new Set();

type OnOutcome = (claim: Claim, outcome: Outcome) => void;

/** Folds drafts into their items and history. It lives within one write, and `flush` must be its last call. */
export class ItemWriter {
  readonly #listing: ListingWriter;
  readonly #totals: Totals;
  readonly #priceColumn: number;
  readonly #brokenDays: Map<string, Set<number>>;
  #itemCount: number;

  static async open(
    tables: Tables,
    write: Write,
    files: Pick<StoredFiles, 'loadLookups'>,
  ): Promise<ItemWriter> {
    const { recipes, lookups, columns } = tables.layout;
    if (!needsRecomputing(Object.values(recipes))) return new ItemWriter(tables, write);
    const loaded = Object.entries(recipes).map(async ([id, recipe]) => ({
      recipe,
      tables: await files.loadLookups(lookups?.[id] ?? []),
    }));
    return new ItemWriter(tables, write, recomputer(await Promise.all(loaded), columns));
  }

  private constructor(
    private readonly tables: Tables,
    private readonly write: Write,
    private readonly recompute?: FoldRules['recompute'],
  ) {
    this.#listing = new ListingWriter(tables.database, tables.layout.columns);
    this.#totals = new Totals(
      tables.database,
      tables.isPartial,
      tables.layout.columns.findIndex(({ name, tracked }) => name === 'in_stock' && tracked),
    );
    this.#brokenDays = readBrokenDays(tables.database);
    this.#priceColumn = followedIndex(tables.layout.columns);
    this.#itemCount = countItems(tables);
  }

  /** A draft with no claims has its item recomputed, as is needed after a new mark or a broken day. */
  add(draft: Draft, onOutcome: OnOutcome = () => {}): void {
    const { tables, write } = this;
    const rules = Object.assign(tables.rulesFor(draft.key), {
      brokenDays: this.#brokenDays.get(draft.source) ?? NO_DAYS,
      recompute: this.recompute,
    });
    const inOrder = (a: Claim, b: Claim) => compareStamps(a, b, rules);
    const id = itemIdOf(draft.source, draft.key);
    const stored = tables.items.withId(id);
    const item = stored ?? this.#blankItem(id, draft, rules);
    const valuesBefore = item.values;

    // Claims after the item's last sighting continue from its state. Earlier ones make its history be recomputed.
    const earliest = draft.claims.sort(inOrder)[0]?.time;
    const restarts = stored !== undefined && (earliest === undefined || earliest <= item.lastSeen);
    const known = restarts ? this.#rewind(item) : [];
    const claims = restarts ? known.concat(draft.claims).sort(inOrder) : draft.claims;
    const latest = item.latestClaims();
    const recounted = restarts ? known : this.#leadingUpTo(claims, item, latest);
    this.#totals.countSteps(item.source, recounted, -1);
    this.#totals.countSteps(item.source, restarts || !stored ? claims : recounted.concat(claims), 1);
    this.#totals.countDuplicates(item.source, known, -1);
    this.#totals.countDuplicates(item.source, claims, 1);

    this.#fold(item, claims, known, rules, onOutcome);
    takeUntracked(item, draft.untracked, rules);
    item.revision = write.revision;
    tables.items.save(item, latest.concat(claims), stored === undefined);
    write.earliestClaim = Math.min(write.earliestClaim, earliest ?? Infinity);

    this.#listing.put(item, valuesBefore);
    this.#totals.countItem(item.source, item.lastSeen, stored === undefined);
    this.#totals.countCurrency(currencyCodeOf(valuesBefore[this.#priceColumn]), -1);
    this.#totals.countCurrency(currencyCodeOf(item.values[this.#priceColumn]), 1);
  }

  flush(): void {
    this.#listing.flush();
    this.#totals.flush();
  }

  /** `known` are the claims that were stored before, whose outcomes have already been counted. */
  #fold(item: StoredItem, claims: Claim[], known: Claim[], rules: FoldRules, onOutcome: OnOutcome): void {
    const { database, history, layout } = this.tables;
    const needsRows = item.changes > 0 && !onlyRepeat(item, claims, rules);
    const rowsBefore = needsRows ? history.sinceMoves(item.number, MOVES_TO_RESUME) : [];
    const rows: HistoryRow[] = rowsBefore.map((row) => ({ ...row }));
    const counted = new Set(known);
    const countIfNew: OnOutcome = (claim, outcome) => counted.has(claim) || onOutcome(claim, outcome);

    fold(item, rows, claims, rules, (merged) => {
      classify(merged, known[0]?.values, rules, known.length > 0 ? countIfNew : onOutcome);
      for (const loser of merged.losers) {
        const winner = winnerOver(loser, merged.claims, item.values);
        const conflict = conflictOf(item.key, loser, item.values, layout.columns);
        addProblem(database, loser, conflict, { item: item.number, winner });
      }
    });
    this.#totals.countStockFlips(item.source, rows, rowsBefore.length, 1);
    rows.forEach((row, index) => {
      if (isSameRow(row, rowsBefore[index])) return;
      history.save(item.number, row, this.write.revision);
      item.historyRevision = this.write.revision;
    });
  }

  #blankItem(id: string, { source, key }: Draft, { width }: Rules): StoredItem {
    const stored = { revision: 0, historyRevision: 0, untracked: {}, pages: 0, latestClaims: () => [] };
    return Object.assign(blankState(width), { number: ++this.#itemCount, id, source, key }, stored);
  }

  /** Clears everything that was derived from the item's claims, and returns the claims. */
  #rewind(item: StoredItem): Claim[] {
    const { database, layout, items, history } = this.tables;
    const claims = items.claimsOf(item);
    items.clearPages(item);
    this.#totals.countStockFlips(item.source, history.of(item.number), 0, -1);
    history.clear(item.number);
    removeConflicts(database, item.number);
    const values = item.values.map((value, column) => (layout.columns[column]?.tracked ? null : value));
    Object.assign(item, blankState(values.length), { values, latestClaims: () => [] });
    return claims;
  }

  /**
   * The stored claims needed to count the gaps before `added`: from the item's last snapshot on, or those of its last
   * day.
   */
  #leadingUpTo(added: readonly Claim[], item: StoredItem, latest: readonly Claim[]): readonly Claim[] {
    const { tables } = this;
    const isListing = ({ file }: Claim) => !tables.isPartial(file);
    const lastListing = latest.findLastIndex(isListing);
    if (lastListing !== -1) return latest.slice(lastListing);
    if (item.pages === 0) return latest;
    return tables.items.claimsOf(item, added.some(isListing) ? -Infinity : dayOf(item.lastSeen) * DAY);
  }
}

const isSameRow = (row: HistoryRow, before: HistoryRow | undefined) =>
  before !== undefined &&
  (Object.keys(row) as (keyof HistoryRow)[]).every(
    (part) =>
      row[part] === before[part] ||
      (part === 'shelf' && JSON.stringify(row.shelf) === JSON.stringify(before.shelf)),
  );

function takeUntracked(item: StoredItem, claims: readonly Claim[], rules: Rules): void {
  if (claims.length === 0) return;
  const { untracked } = item;
  const values = [...item.values];
  for (const claim of claims) {
    claim.values.forEach((value, column) => {
      const current = untracked[column];
      if (value === undefined || (current && compareStamps(claim, current, rules) < 0)) return;
      values[column] = value;
      untracked[column] = claim;
    });
  }
  item.values = values;
}
