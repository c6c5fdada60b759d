/** The one definition of which items are the same product. */
import { type Decisions, type ItemPair, pairOf, type Verdict } from './decisions.ts';
import { Partition } from './partition.ts';

/** What the stored items say. */
export interface Catalogue {
  /** Undefined for an item that is not in the collection. */
  sourceOf(itemId: string): string | undefined;
  /** The items that have this one's GTIN, and do not plainly disagree with it. */
  sharingGtin(itemId: string): readonly string[];
}

/** `split` parts the items of a GTIN into those that agree. */
export function catalogueFrom<Item extends { id: string; source: string; gtin: string | null }>(
  items: readonly Item[],
  split = (sharing: Item[]) => [sharing.map(({ id }) => id)],
) {
  const sources = new Map(items.map(({ id, source }) => [id, source]));
  const byGtin = new Map<string, Item[]>();
  for (const item of items)
    if (item.gtin && !byGtin.get(item.gtin)?.push(item)) byGtin.set(item.gtin, [item]);
  const gtins = [...byGtin.values()].filter((sharing) => sharing.length > 1).map((sharing) => split(sharing));
  const partOf = new Map<string, string[]>();
  for (const part of gtins.flat()) for (const id of part) partOf.set(id, part);
  return {
    sourceOf: (id: string) => sources.get(id),
    sharingGtin: (id: string) => partOf.get(id) ?? [],
    withSharedGtin: [...partOf.keys()],
    /** The parts of each GTIN whose items disagree. */
    disputed: gtins.filter((parts) => parts.length > 1),
  };
}

/** A product's items, or the items that are comparable by unit price. */
export interface Group {
  /** The least of its item ids, so that it is the same on every device. */
  id: string;
  /** In order. */
  itemIds: string[];
}

/** Items that are to be joined. Where rejections allow only some ties, those of lower rank count. */
interface Tie {
  rank: number;
  itemIds: readonly string[];
  kind: 'same' | 'other-pack';
}

/**
 * Links and GTINs chain, except that no chain may join two items that the user has told apart. Groups are worked out
 * on demand, each from the items that are connected to it, so one item's product costs the same in any collection.
 */
export class Products {
  readonly #ties = new Map<string, Tie[]>();
  readonly #apart = new Map<string, Map<string, Verdict>>();
  readonly #products = new Map<string, Group>();
  readonly #comparables = new Map<string, Group>();

  constructor(
    { links, verdicts }: Decisions,
    readonly catalogue: Catalogue,
  ) {
    let rank = 0;
    const addTie = (itemIds: readonly string[], kind: Tie['kind']) => {
      const tie = { rank: rank++, itemIds, kind };
      for (const id of itemIds) if (!this.#ties.get(id)?.push(tie)) this.#ties.set(id, [tie]);
    };
    for (const link of links) addTie([...link].sort(), 'same');
    for (const [key, verdict] of verdicts) {
      const [a, b] = pairOf(key);
      if (verdict !== 'different') addTie([a, b], verdict);
      if (verdict === 'same') continue;
      this.#apart.set(a, (this.#apart.get(a) ?? new Map()).set(b, verdict));
      this.#apart.set(b, (this.#apart.get(b) ?? new Map()).set(a, verdict));
    }
  }

  /** Every group of two or more items, in order of id. */
  all(kind: 'of' | 'comparableWith', withSharedGtin: readonly string[]): Group[] {
    const groups = new Set([...withSharedGtin, ...this.#ties.keys()].map((id) => this[kind](id)));
    return [...groups].filter(({ itemIds }) => itemIds.length > 1).sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  /** An item that matches no other is a product by itself. */
  of(itemId: string): Group {
    return this.#groupIn(this.#products, itemId);
  }

  /** The item's product, and the same in other packs. */
  comparableWith(itemId: string): Group {
    return this.#groupIn(this.#comparables, itemId);
  }

  /** Whether this verdict would change anything, and no other stands in its way. */
  isOpen(pair: Readonly<ItemPair>, verdict: Tie['kind']): boolean {
    if (pair.some((id) => this.#isAlone(id))) return true;
    const [a, b] = pair.map((id) => (verdict === 'same' ? this.of(id) : this.comparableWith(id)));
    return a !== b && this.obstaclesTo(pair, verdict).length === 0;
  }

  /** Leaves out each pair that, once those before it are accepted, would close a chain across a rejection. */
  acceptableTogether<Pair extends { itemIds: ItemPair }>(pairs: Pair[], verdict: Tie['kind']): Pair[] {
    if (this.#apart.size === 0) return pairs;
    const groupOf = (id: string) =>
      this.#isAlone(id) ? id : this[verdict === 'same' ? 'of' : 'comparableWith'](id).id;
    const partition = new Partition();
    partition.keepApart(
      [...this.#apart].flatMap(([id, others]) =>
        [...others].flatMap(([other, said]): ItemPair[] =>
          said === verdict ? [] : [[groupOf(id), groupOf(other)]],
        ),
      ),
    );
    return pairs.filter(({ itemIds: [a, b] }) => {
      const groups: ItemPair = [groupOf(a), groupOf(b)];
      const canJoin = partition.canJoin(groups);
      if (canJoin) partition.join(groups);
      return canJoin;
    });
  }

  #isAlone(id: string): boolean {
    return !this.#ties.has(id) && !this.#apart.has(id) && this.catalogue.sharingGtin(id).length < 2;
  }

  /** The pairs whose verdicts would keep this one from taking effect. */
  obstaclesTo([a, b]: Readonly<ItemPair>, verdict: Tie['kind']): ItemPair[] {
    const between = (groupOf: (id: string) => Group, wanted: Verdict) =>
      groupOf(a).itemIds.flatMap((id) =>
        [...(this.#apart.get(id) ?? [])].flatMap(([other, said]): ItemPair[] =>
          said === wanted && groupOf(other).id === groupOf(b).id ? [[id, other]] : [],
        ),
      );
    return [
      ...between((id) => this.comparableWith(id), 'different'),
      ...(verdict === 'same' ? between((id) => this.of(id), 'other-pack') : []),
    ];
  }

  #groupIn(groups: Map<string, Group>, itemId: string): Group {
    if (!groups.has(itemId)) this.#workOut(itemId);
    return groups.get(itemId) ?? { id: itemId, itemIds: [itemId] };
  }

  #workOut(itemId: string): void {
    const { ids, ties, gtins } = this.#connectedTo(itemId);
    if (ids.size === 1) return;
    const partition = new Partition(ids);
    const apart = [...ids].flatMap((id) =>
      [...(this.#apart.get(id) ?? [])].flatMap(([other, said]) =>
        id < other && ids.has(other) ? { pair: [id, other] as const, said } : [],
      ),
    );
    const join = (itemIds: readonly string[]) => partition.compatibleParts(itemIds).map(partition.join);

    partition.keepApart(apart.map(({ pair }) => pair));
    for (const { itemIds, kind } of ties) if (kind === 'same') join(itemIds);
    // One shop may use a code for several items, so it says nothing until another shop has it too.
    for (const itemIds of gtins)
      for (const agreeing of partition.compatibleParts(itemIds))
        if (this.#spansSources(agreeing)) partition.join(agreeing);
    this.#keep(partition, this.#products);

    partition.keepApart(apart.filter(({ said }) => said === 'different').map(({ pair }) => pair));
    for (const { itemIds, kind } of ties) if (kind === 'other-pack') join(itemIds);
    this.#keep(partition, this.#comparables);
  }

  #spansSources(itemIds: readonly string[]): boolean {
    return new Set(itemIds.map((id) => this.catalogue.sourceOf(id))).size > 1;
  }

  /** All that links and GTINs lead to, in an order that does not depend on where the walk starts. */
  #connectedTo(itemId: string) {
    const ids = new Set([itemId]);
    const ties = new Set<Tie>();
    const gtins: string[][] = [];
    const inGtins = new Set<string>();
    // A Set's iterator also visits what is added on the way.
    for (const id of ids) {
      for (const tie of this.#ties.get(id) ?? []) {
        if (!ties.has(tie)) for (const other of tie.itemIds) ids.add(other);
        ties.add(tie);
      }
      const sharing = inGtins.has(id) ? [] : this.catalogue.sharingGtin(id);
      if (sharing.length > 1) gtins.push([...sharing].sort());
      for (const other of sharing) {
        ids.add(other);
        inGtins.add(other);
      }
    }
    return {
      ids,
      ties: [...ties].sort((a, b) => a.rank - b.rank),
      gtins: gtins.sort(([a = ''], [b = '']) => (a < b ? -1 : 1)),
    };
  }

  #keep(partition: Partition, groups: Map<string, Group>): void {
    for (const members of partition.sets()) {
      const itemIds = members.filter((id) => this.catalogue.sourceOf(id) !== undefined).sort();
      const group = { id: itemIds[0] ?? '', itemIds };
      for (const id of itemIds) groups.set(id, group);
    }
  }
}
