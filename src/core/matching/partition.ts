import type { ItemPair } from './decisions.ts';

interface ItemSet {
  members: string[];
  /** The items that must stay out. */
  excluded: string[];
}

/** Disjoint sets of items, of which some must not be joined. An item that it has not met is a set by itself. */
export class Partition {
  readonly #sets = new Map<string, ItemSet>();

  constructor(ids: Iterable<string> = []) {
    for (const id of ids) this.#setOf(id);
  }

  #setOf(id: string): ItemSet {
    const set = this.#sets.get(id) ?? { members: [id], excluded: [] };
    this.#sets.set(id, set);
    return set;
  }

  sets(): string[][] {
    return [...new Set(this.#sets.values())].map(({ members }) => members);
  }

  /** The member that stands for the item's set, until that is joined to another. */
  leaderOf(id: string): string {
    return this.#sets.get(id)?.members[0] ?? id;
  }

  /** Replaces the pairs that no chain may join. */
  keepApart(pairs: Iterable<Readonly<ItemPair>>): void {
    for (const set of this.#sets.values()) set.excluded = [];
    for (const [a, b] of pairs) {
      this.#setOf(a).excluded.push(b);
      this.#setOf(b).excluded.push(a);
    }
  }

  /** The sets that this item's must not be joined to. */
  #barredFrom(id: string): ItemSet[] {
    return this.#sets.get(id)?.excluded.map((other) => this.#setOf(other)) ?? [];
  }

  canJoin([a, b]: Readonly<ItemPair>): boolean {
    const set = this.#sets.get(b);
    return !set || !this.#barredFrom(a).includes(set);
  }

  /** Splits items into parts that can each be joined. Those with no rejection go with the largest part. */
  compatibleParts(itemIds: readonly string[]): string[][] {
    const parts: string[][] = [];
    const partOf = new Map<ItemSet, string[]>();
    const named = new Set(itemIds.map((id) => this.#setOf(id)));
    const free: string[] = [];
    for (const id of itemIds) {
      const set = this.#setOf(id);
      let part = partOf.get(set);
      if (!part) {
        const foes = this.#barredFrom(id).filter((foe) => named.has(foe));
        const barred = new Set(foes.map((foe) => partOf.get(foe)));
        part = foes.length === 0 ? free : (parts.find((one) => !barred.has(one)) ?? []);
        if (part !== free && part.length === 0) parts.push(part);
        partOf.set(set, part);
      }
      part.push(id);
    }
    const [largest = [], ...others] = parts.sort((a, b) => b.length - a.length);
    return [largest.concat(free), ...others];
  }

  readonly join = (itemIds: readonly string[]): void => {
    const [kept, ...others] = [...new Set(itemIds.map((id) => this.#setOf(id)))].sort(
      (a, b) => b.members.length - a.members.length,
    );
    if (!kept) return;
    for (const { members, excluded } of others) {
      for (const id of excluded) kept.excluded.push(id);
      for (const id of members) {
        kept.members.push(id);
        this.#sets.set(id, kept);
      }
    }
  };
}
