import type { Candidate, Decided } from './matcher.ts';

interface Group {
  /** Each item's source, by its id. */
  members: Map<string, string>;
  /** The items that some member is known not to be. */
  excluded: string[];
}

/** Items that are or would be one product. No chain of pairs may join two of one source, or two that were told apart. */
export class Groups {
  private readonly groups = new Map<string, Group>();

  constructor({ products, apart }: Decided) {
    for (const product of products) {
      const group: Group = { members: new Map(product.map(({ id, source }) => [id, source])), excluded: [] };
      for (const { id } of product) this.groups.set(id, group);
    }
    for (const [a, b] of apart) {
      this.groupOf(a).excluded.push(b);
      this.groupOf(b).excluded.push(a);
    }
  }

  private groupOf(id: string): Group {
    const group = this.groups.get(id) ?? { members: new Map(), excluded: [] };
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
    const own = new Set([sources[0], ...(first?.members.values() ?? [])]);
    return ![sources[1], ...(second?.members.values() ?? [])].some((source) => own.has(source));
  }

  join(candidate: Candidate): void {
    if (this.areJoined(candidate)) return;
    const { itemIds, sources } = candidate;
    const [first, second] = [this.groupOf(itemIds[0]), this.groupOf(itemIds[1])];
    first.members.set(itemIds[0], sources[0]);
    second.members.set(itemIds[1], sources[1]);
    for (const [id, source] of second.members) {
      first.members.set(id, source);
      this.groups.set(id, first);
    }
    first.excluded = first.excluded.concat(second.excluded);
  }
}
