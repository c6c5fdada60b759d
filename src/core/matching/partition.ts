interface ItemSet {
  members: string[];
  /** The items that must stay out. */
  excluded: string[];
}

/** Disjoint sets of items, of which some must not be joined. */
export class Partition {
  readonly #sets = new Map<string, ItemSet>();

  constructor(ids: Iterable<string>) {
    for (const id of ids) this.#sets.set(id, { members: [id], excluded: [] });
  }

  sets(): string[][] {
    return [...new Set(this.#sets.values())].map(({ members }) => members);
  }

  /** `othersOf` is symmetric. */
  keepApart(othersOf: (id: string) => string[]): void {
    for (const set of new Set(this.#sets.values())) set.excluded = set.members.flatMap(othersOf);
  }

  /** Splits items into parts that can each be joined. Those with no rejection go with the largest part. */
  compatibleParts(itemIds: readonly string[]): string[][] {
    const parts: string[][] = [];
    const partOf = new Map<ItemSet | undefined, string[]>();
    const named = new Set(itemIds.map((id) => this.#sets.get(id)));
    const free: string[] = [];
    for (const id of itemIds) {
      const set = this.#sets.get(id);
      let part = partOf.get(set);
      if (!part) {
        const foes = (set?.excluded ?? [])
          .map((other) => this.#sets.get(other))
          .filter((foe) => named.has(foe));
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
    const [kept, ...others] = [...new Set(itemIds.flatMap((id) => this.#sets.get(id) ?? []))].sort(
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
