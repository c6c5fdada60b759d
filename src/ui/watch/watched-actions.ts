import { fetching } from '../../client/fetching.ts';
import { store } from '../../client/store.ts';
import type { Rule } from '../../core/alerts/rule.ts';
import type { WatchedLink } from '../../core/fetching/watched.ts';
import type { CollectionView } from '../../core/views.ts';
import { formatMoney } from '../../display/format.ts';
import { offerUndo } from '../shared/undo.tsx';

/** The rule that is an item's target, whether it was set here or with "Alert me". */
export function targetOf(
  { rules }: CollectionView,
  { itemId }: WatchedLink,
): (Rule & { price: string }) | undefined {
  for (const rule of rules) {
    const { trigger, scope } = rule;
    if (trigger.kind === 'below' && !trigger.field && scope.itemId === itemId)
      return { ...rule, price: trigger.price };
  }
  return undefined;
}

/** A new amount is a new rule, since it must not be tried on the prices that came before it. */
export async function setTarget(collection: CollectionView, link: WatchedLink, price: string | undefined) {
  const before = targetOf(collection, link);
  if (price === before?.price) return;
  const id = crypto.randomUUID();
  if (price)
    await store.saveRule(collection.id, {
      id,
      trigger: { kind: 'below', price },
      scope: { itemId: link.itemId },
    });
  if (before) await store.deleteRule(collection.id, before.id);
  void offerUndo(price ? `The target is now ${formatMoney(price)}.` : 'The target was removed.', async () => {
    if (before) await store.saveRule(collection.id, before);
    if (price) await store.deleteRule(collection.id, id);
  });
}

export async function stopWatching(collection: CollectionView, link: WatchedLink, name: string) {
  const target = targetOf(collection, link);
  const fetcherIds = await fetching.stopWatching(collection.id, link);
  if (target) await store.deleteRule(collection.id, target.id);
  void offerUndo(`Stopped watching ${name}. Its history stays.`, async () => {
    await fetching.watchAgain(collection.id, link, fetcherIds);
    if (target) await store.saveRule(collection.id, target);
  });
}
