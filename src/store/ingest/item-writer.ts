import { DAY, dayOf } from '../../core/days.ts';
import { type Claim, compareStamps, type Rules } from '../../core/history/claim.ts';
import { encodeClaims } from '../../core/history/claim-codec.ts';
import { conflictOf, winnerOver } from '../../core/history/conflict.ts';
import { doubtsAbout } from '../../core/history/price-runs.ts';
import { classify, type Outcome } from '../../core/history/report.ts';
import { advance, blankStanding, judgePrice } from '../../core/history/standing.ts';
import { EarlierDoubts } from '../../core/history/suspects.ts';
import { currencyCodeOf } from '../../core/values.ts';
import { itemIdOf } from '../hashing.ts';
import { countItems } from '../tables/items.ts';
import { ListingWriter } from '../tables/listing.ts';
import { addProblem } from '../tables/problems.ts';
import { claimsAfter, itemById, type StoredItem, saveItem } from '../tables/stored-item.ts';
import { clearSuspects, saveSuspects } from '../tables/suspects.ts';
import type { Tables } from '../tables/tables.ts';
import type { Draft } from './batch.ts';
import { Totals } from './totals.ts';

const CLAIMS_PER_PAGE = 64;

/** Folds drafts into their items. It lives within one transaction, and `flush` must be its last call. */
export class ItemWriter {
  readonly #listing: ListingWriter;
  readonly #totals: Totals;
  #itemCount: number;

  constructor(private readonly tables: Tables) {
    this.#listing = new ListingWriter(tables.database, tables.layout.columns);
    this.#totals = new Totals(tables.database, tables.isPartial);
    this.#itemCount = countItems(tables);
  }

  /** A draft with no claims has its item worked out again, as a new mark needs. */
  write(draft: Draft, onOutcome: (claim: Claim, outcome: Outcome) => void = () => {}): void {
    const { tables } = this;
    const rules = tables.rulesFor(draft.key);
    const inOrder = (a: Claim, b: Claim) => compareStamps(a, b, rules);
    const id = itemIdOf(draft.source, draft.key);
    const stored = itemById(tables, id);
    const item = stored ?? this.#blankItem(id, draft, rules);
    const before = { ...item.standing, runs: [] };

    // Later claims carry on from where the item stands. Any others take it back to the start.
    const [earliest] = draft.claims.sort(inOrder);
    const restarts = stored !== undefined && (!earliest || earliest.time <= before.lastSeen);
    const known = restarts ? this.#rewind(item) : [];
    const claims = restarts ? known.concat(draft.claims).sort(inOrder) : draft.claims;
    const latest = item.latestClaims();
    const recounted = restarts ? known : this.#leadingUpTo(claims, item, latest);
    this.#totals.countSteps(item.source, recounted, -1);
    this.#totals.countSteps(item.source, restarts || !stored ? claims : recounted.concat(claims), 1);
    const counted = restarts && new Set(known);
    const countIfNew = counted
      ? (claim: Claim, outcome: Outcome) => counted.has(claim) || onOutcome(claim, outcome)
      : onOutcome;

    const earlierDoubts = new EarlierDoubts(item.standing.runs);
    let wasContested = false;
    // With no doubt before or after, no verdict on an earlier sighting has been revised.
    let onlyAdds = stored !== undefined && !restarts && !item.standing.contested && earlierDoubts.size === 0;
    advance(item.standing, claims, rules, (sighting) => {
      const altersItsLastDay = sighting.changed && dayOf(sighting.time) === dayOf(before.lastSeen);
      if (altersItsLastDay || sighting.losers.length > 0) onlyAdds = false;
      wasContested ||= item.standing.contested;
      classify(sighting, known[0]?.values, rules, countIfNew);
      for (const loser of sighting.losers) {
        addProblem(
          tables.database,
          loser,
          conflictOf(item.key, loser, item.standing.values, tables.layout.columns),
          { item: item.number, winner: winnerOver(loser, sighting.claims, item.standing.values) },
        );
      }
    });
    takeUntracked(item, draft.untracked, rules);
    this.#keepClaims(item, latest.concat(claims));
    const doubts = doubtsAbout(item.standing.runs);
    Object.assign(item, judgePrice(item.standing, rules, doubts));
    if (wasContested || earlierDoubts.mayDifferFrom(doubts)) saveSuspects(tables, item);

    saveItem(tables, item, stored === undefined);
    this.#listing.put(item);
    this.#totals.countItem(item.source, item.standing.lastSeen, stored === undefined);
    this.#totals.countCurrency(currencyCodeOf(before.values[rules.priceColumn]), -1);
    this.#totals.countCurrency(currencyCodeOf(item.standing.values[rules.priceColumn]), 1);
    const changed = item.standing.changes > before.changes;
    tables.touchLog.touch(
      item.number,
      onlyAdds && !item.standing.contested && doubts.size === 0 ? { before, changed } : 'whole',
    );
  }

  flush(): void {
    this.#listing.flush();
    this.#totals.flush();
  }

  #blankItem(id: string, { source, key }: Draft, { width }: Rules): StoredItem {
    const number = ++this.#itemCount;
    const standing = blankStanding(width);
    return {
      number,
      id,
      source,
      key,
      standing,
      suspect: false,
      changePct: null,
      untracked: {},
      pages: 0,
      latestClaims: () => [],
    };
  }

  /** Forgets everything that was worked out from the item's claims, and returns them. */
  #rewind(item: StoredItem): Claim[] {
    const { database, layout } = this.tables;
    const claims = claimsAfter(this.tables, item);
    if (item.pages > 0) database.run('DELETE FROM claim_pages WHERE item = ?', item.number);
    database.run('DELETE FROM problems WHERE item = ?', item.number);
    clearSuspects(this.tables, item);
    const values = item.standing.values.map((value, column) =>
      layout.columns[column]?.tracked ? null : value,
    );
    Object.assign(item, {
      standing: { ...blankStanding(values.length), values },
      pages: 0,
      latestClaims: () => [],
    });
    return claims;
  }

  /** Stores as many full pages as there are. The rest stay with the item. */
  #keepClaims(item: StoredItem, claims: Claim[]): void {
    let start = 0;
    for (; claims.length - start > CLAIMS_PER_PAGE; start += CLAIMS_PER_PAGE) {
      const page = JSON.stringify(encodeClaims(claims.slice(start, start + CLAIMS_PER_PAGE)));
      this.tables.database.run('INSERT INTO claim_pages VALUES (?, ?, ?)', item.number, item.pages++, page);
    }
    item.latestClaims = () => claims.slice(start);
  }

  /** Those of an item's claims that decide what steps later ones add: from its last in a snapshot, or of its last day. */
  #leadingUpTo(added: readonly Claim[], item: StoredItem, latest: readonly Claim[]): readonly Claim[] {
    const { tables } = this;
    const isListing = ({ file }: Claim) => !tables.isPartial(file);
    const lastListing = latest.findLastIndex(isListing);
    if (lastListing !== -1) return latest.slice(lastListing);
    if (item.pages === 0) return latest;
    return claimsAfter(
      tables,
      item,
      added.some(isListing) ? -Infinity : dayOf(item.standing.lastSeen) * DAY - 1,
    );
  }
}

function takeUntracked({ standing, untracked }: StoredItem, claims: readonly Claim[], rules: Rules): void {
  if (claims.length === 0) return;
  const values = [...standing.values];
  for (const claim of claims) {
    claim.values.forEach((value, column) => {
      const current = untracked[column];
      if (value === undefined || (current && compareStamps(claim, current, rules) < 0)) return;
      values[column] = value;
      untracked[column] = claim;
    });
  }
  standing.values = values;
}
