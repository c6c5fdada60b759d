import { type Claim, compareStamps, type PartialValues, type Rules } from '../../core/history/claim.ts';
import type { Column } from '../../core/recipe/columns.ts';
import type { Reading } from '../../core/recipe/reading.ts';
import type { Recipe } from '../../core/recipe/schema.ts';
import type { Value } from '../../core/values.ts';
import { columnIndex } from '../tables/layout.ts';

// Rough sizes in bytes of heap, used to tell when the buffer is full.
const CLAIM_SIZE = 64;
const ITEM_SIZE = 320;
const VALUE_SIZE = 32;

const RECENT_CLAIMS = 8;

/** What has been read about one item and not yet written. */
export interface Draft {
  source: string;
  key: string;
  claims: Claim[];
  /** Per recipe, the latest record's values for untracked columns. */
  untracked: Claim[];
  /** The item that followed this one last time. */
  next?: Draft;
}

/** Where a recipe's fields go among its collection's columns. */
export interface Placement {
  tracked: { field: number; column: number }[];
  untracked: { field: number; column: number }[];
}

/** Where a reading went. A caller that gives the same reading again, at another time, keeps this to spare the search. */
export interface Slot {
  draft?: Draft;
  placed?: PartialValues;
}

export function placementOf(recipe: Recipe, columns: readonly Column[]): Placement {
  const places = Object.keys(recipe.fields).map((name, field) => ({
    field,
    column: columnIndex(columns, name),
  }));
  return {
    tracked: places.filter(({ column }) => columns[column]?.tracked),
    untracked: places.filter(({ column }) => !columns[column]?.tracked),
  };
}

/** Readings gathered by item, so that each item is read and written once for all of its records. */
export class DraftBuffer {
  size = 0;
  readonly #rules: Rules;
  readonly #drafts = new Map<string, Map<string, Draft>>();

  #last: Draft | undefined;

  constructor(rules: Rules) {
    this.#rules = rules;
  }

  add(reading: Reading, file: number, line: number, placement: Placement, slot: Slot = {}): void {
    const { time, values } = reading;
    // A draft with no claims has been written, and is no longer in the buffer.
    if (!slot.placed || !slot.draft?.claims.length) {
      slot.draft = this.#draftFor(reading);
      slot.placed =
        this.#sameAsRecent(slot.draft, file, values, placement) ?? this.#keep(values, placement.tracked);
    }
    const claim = { time, file, line, values: slot.placed };
    slot.draft.claims.push(claim);
    this.size += CLAIM_SIZE;
    if (placement.untracked.length > 0) this.#addUntracked(slot.draft, claim, values, placement);
  }

  /** Empties the buffer, and each draft once it has been used. */
  *take(): Generator<Draft> {
    const drafts = [...this.#drafts.values()].flatMap((byKey) => [...byKey.values()]);
    this.#drafts.clear();
    this.#last = undefined;
    this.size = 0;
    for (const draft of drafts) {
      yield draft;
      [draft.claims, draft.next] = [[], undefined];
    }
  }

  #draftFor({ source, key }: Reading): Draft {
    // A scraper lists its items in much the same order each time, and comparing a key is cheaper than hashing it.
    const expected = this.#last?.next;
    const draft = expected?.key === key && expected.source === source ? expected : this.#draftOf(source, key);
    if (this.#last) this.#last.next = draft;
    this.#last = draft;
    return draft;
  }

  /** Most records repeat one of the item's last few claims, and can then share its array of values. */
  #sameAsRecent(
    { claims }: Draft,
    file: number,
    values: Value[],
    { tracked }: Placement,
  ): PartialValues | undefined {
    let compared: PartialValues | undefined;
    for (let at = claims.length - 1; at >= 0 && at >= claims.length - RECENT_CLAIMS; at--) {
      const claim = claims[at];
      if (!claim || claim.values === compared || !this.#sameRecipe(claim.file, file)) continue;
      compared = claim.values;
      if (agree(values, compared, tracked)) return compared;
    }
    return undefined;
  }

  #addUntracked(draft: Draft, claim: Claim, values: Value[], placement: Placement): void {
    const at = draft.untracked.findIndex(({ file }) => this.#sameRecipe(file, claim.file));
    const latest = draft.untracked[at];
    if (!latest) draft.untracked.push({ ...claim, values: this.#keep(values, placement.untracked) });
    else if (compareStamps(claim, latest, this.#rules) >= 0) {
      draft.untracked[at] = { ...claim, values: this.#place(values, placement.untracked) };
    }
  }

  #keep(values: Value[], places: Placement['tracked']): PartialValues {
    for (const { field } of places) {
      const value = values[field];
      this.size += VALUE_SIZE + (typeof value === 'string' ? value.length : 0);
    }
    return this.#place(values, places);
  }

  #place(values: Value[], places: Placement['tracked']): PartialValues {
    const placed = new Array<Value | undefined>(this.#rules.width).fill(undefined);
    for (const { field, column } of places) placed[column] = values[field];
    return placed;
  }

  #sameRecipe(a: number, b: number): boolean {
    return a === b || this.#rules.recipeOf(a) === this.#rules.recipeOf(b);
  }

  #draftOf(source: string, key: string): Draft {
    let byKey = this.#drafts.get(source);
    if (!byKey) {
      byKey = new Map();
      this.#drafts.set(source, byKey);
    }
    let draft = byKey.get(key);
    if (!draft) {
      draft = { source, key, claims: [], untracked: [], next: undefined };
      byKey.set(key, draft);
      this.size += ITEM_SIZE;
    }
    return draft;
  }
}

function agree(values: Value[], placed: PartialValues, places: Placement['tracked']): boolean {
  for (const { field, column } of places) if (values[field] !== placed[column]) return false;
  return true;
}
