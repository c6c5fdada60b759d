import type { Candidate, Decided } from './matcher.ts';

interface Group {
  ids: string[];
  sources: Set<string>;
  /** The items that some member is known not to be. */
  excluded: string[];
}

/** Items that are or would be one product. No chain of pairs may join two of one source, or two that were told apart. */
export class Groups {
  private readonly groups = new Map<string, Group>();

  constructor({ products, apart }: Decided) {
    for (const product of products) {
      const sources = new Set(product.map(({ source }) => source));
      const group: Group = { ids: product.map(({ id }) => id), sources, excluded: [] };
      for (const { id } of product) this.groups.set(id, group);
    }
    for (const [a, b] of apart) {
      this.groupOf(a).excluded.push(b);
      this.groupOf(b).excluded.push(a);
    }
  }

  private groupOf(id: string): Group {
    const group = this.groups.get(id) ?? { ids: [id], sources: new Set<string>(), excluded: [] };
    this.groups.set(id, group);
    return group;
  }

  areJoined({ itemIds }: Candidate): boolean {
    const group = this.groups.get(itemIds[0]);
    return group !== undefined && group === this.groups.get(itemIds[1]);
  }

  canJoin({ itemIds, sources }: Candidate): boolean {
    const [first, second] = [this.groups.get(itemIds[0]), this.groups.get(itemIds[1])];
    if (first === second) return true;
    if (second && first?.excluded.some((id) => this.groups.get(id) === second)) return false;
    const isInFirst = (source: string) => source === sources[0] || first?.sources.has(source);
    return !isInFirst(sources[1]) && ![...(second?.sources ?? [])].some(isInFirst);
  }

  join(candidate: Candidate): void {
    if (this.areJoined(candidate)) return;
    const { itemIds, sources } = candidate;
    const [first, second] = [this.groupOf(itemIds[0]), this.groupOf(itemIds[1])];
    for (const source of [...sources, ...second.sources]) first.sources.add(source);
    for (const id of second.ids) {
      first.ids.push(id);
      this.groups.set(id, first);
    }
    first.excluded = first.excluded.concat(second.excluded);
  }
}
