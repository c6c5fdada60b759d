import { type Decisions, type ItemPair, pairKey } from './decisions.ts';
import { type Catalogue, Products } from './products.ts';

/** The verdicts that keep `rest` joined as they are, once the item through which they may be chained has left them. */
export function tiesToKeep(
  decisions: Decisions,
  catalogue: Catalogue,
  leaver: string,
  rest: readonly string[],
) {
  const verdicts = new Map(decisions.verdicts);
  const productsNow = () => new Products({ links: decisions.links, verdicts }, catalogue);
  const before = productsNow();
  for (const id of rest) verdicts.set(pairKey([leaver, id]), 'different');

  // One shop's items that only share a code were never said to be alike.
  function isOnlyOwnCode(first: string, others: string[]): boolean {
    const sharing = new Set(catalogue.sharingGtin(first));
    return others.every((id) => sharing.has(id) && catalogue.sourceOf(id) === catalogue.sourceOf(first));
  }

  function bridges(kind: 'of' | 'comparableWith'): ItemPair[] {
    const after = productsNow();
    // By former group, one item of each part that it has fallen into.
    const groups = new Map<string, Map<string, string>>();
    for (const id of rest) {
      const group = before[kind](id).id;
      groups.set(group, (groups.get(group) ?? new Map()).set(after[kind](id).id, id));
    }
    return [...groups.values()].flatMap((parts) => {
      const [first = '', ...others] = parts.values();
      return isOnlyOwnCode(first, others) ? [] : others.map((other): ItemPair => [first, other]);
    });
  }

  const same = bridges('of');
  for (const pair of same) verdicts.set(pairKey(pair), 'same');
  const otherPacks = bridges('comparableWith').filter(([a, b]) => before.of(a).id !== before.of(b).id);
  return { same, otherPacks };
}
