import type { StoredRule } from '../../../core/alerts/rule.ts';
import { comparesPacks } from '../../../core/offers/cheapest.ts';
import { followedIn } from '../../../core/recipe/followed.ts';
import { alertsIn, type BatchAlert, countsByBatch } from '../../tables/alerts.ts';
import type { StoredItem } from '../../tables/items.ts';
import { allGroups } from '../../tables/products.ts';
import type { ReadModel } from '../../tables/read-model.ts';
import type { Changes } from '../../tables/revisions.ts';
import type { AlertContext } from './context.ts';
import { isSteadySince, undercutsIn } from './product-undercuts.ts';

type Alerts = ReturnType<typeof undercutsIn>;

/** Each product's alerts by its items, so that deciding a match does not have all histories read again. */
const remembered = new WeakMap<ReadModel, { cacheKey: string; byProduct: Map<string, Alerts> }>();

/** The stored undercuts, and what has been imported since they were worked out under the same settings and matches. */
export function storedUndercuts({ tables }: ReadModel, { revision, earliest }: Changes) {
  const byItem = new Map<string, BatchAlert[]>();
  for (const found of alertsIn(tables, countsByBatch(tables).keys())) {
    const { item, rival } = found.alert;
    if (item && rival && !byItem.get(item.id)?.push(found)) byItem.set(item.id, [found]);
  }
  return {
    byItem,
    changed: new Set(tables.items.numbersChangedSince(revision, 'history_revision')),
    earliest,
  };
}

/**
 * The alerts of each product in turn. `settings` names what they depend on, apart from the read model. The own shop and
 * the matches are read at the call, since the user may change them while the alerts are worked out.
 */
export function undercutAlerts(
  context: AlertContext,
  rules: readonly StoredRule[],
  settings: string,
  stored?: ReturnType<typeof storedUndercuts>,
): Iterable<Alerts> {
  const { model } = context;
  const { ownSource } = context.collection;
  const field = followedIn(model.tables.layout.columns);
  if (rules.length === 0 || ownSource === undefined || !field) return [];
  const cacheKey = `${settings} ${ownSource}`;
  const last = remembered.get(model);
  const byProduct = last?.cacheKey === cacheKey ? last.byProduct : new Map<string, Alerts>();
  remembered.set(model, { cacheKey, byProduct });

  function alertsOf(items: StoredItem[]): Alerts {
    const isAsBefore =
      stored &&
      !items.some(({ number }) => stored.changed.has(number)) &&
      isSteadySince(context, items, stored.earliest);
    if (!isAsBefore) return undercutsIn(context, items, rules);
    return items.flatMap(({ id, number }) =>
      (stored.byItem.get(id) ?? []).map((alert) => ({ ...alert, item: number })),
    );
  }

  function* inTurn(groups: readonly { itemIds: readonly string[] }[]) {
    for (const { itemIds } of groups) {
      const alerts =
        byProduct.get(itemIds.join()) ??
        alertsOf(itemIds.flatMap((id) => model.tables.items.withId(id) ?? []));
      byProduct.set(itemIds.join(), alerts);
      yield alerts;
    }
  }
  return inTurn(allGroups(model, comparesPacks(field) ? 'comparableWith' : 'of'));
}
