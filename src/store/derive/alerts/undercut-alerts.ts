import type { StoredRule } from '../../../core/alerts/rule.ts';
import { comparesPacks } from '../../../core/offers/cheapest.ts';
import { followedIn } from '../../../core/recipe/followed.ts';
import { allGroups } from '../../tables/products.ts';
import type { ReadModel } from '../../tables/read-model.ts';
import type { AlertEvaluator } from './evaluator.ts';

type Alerts = ReturnType<AlertEvaluator['undercuts']>;

/** Each product's alerts by its items, so that deciding a match does not have all histories read again. */
const remembered = new WeakMap<ReadModel, { cacheKey: string; byProduct: Map<string, Alerts> }>();

/** The alerts of each product in turn. `settings` names what they depend on, apart from the read model. */
export function* undercutAlerts(
  model: ReadModel,
  evaluator: AlertEvaluator,
  rules: readonly StoredRule[],
  settings: string,
): Generator<Alerts> {
  const { ownSource } = model.collection;
  const field = followedIn(model.tables.layout.columns);
  if (rules.length === 0 || ownSource === undefined || !field) return;
  const cacheKey = `${settings} ${ownSource}`;
  const last = remembered.get(model);
  const byProduct = last?.cacheKey === cacheKey ? last.byProduct : new Map<string, Alerts>();
  remembered.set(model, { cacheKey, byProduct });
  for (const { itemIds } of allGroups(model, comparesPacks(field) ? 'comparableWith' : 'of')) {
    const read = () => itemIds.flatMap((id) => model.tables.items.withId(id) ?? []);
    const alerts = byProduct.get(itemIds.join()) ?? evaluator.undercuts(read(), rules);
    byProduct.set(itemIds.join(), alerts);
    yield alerts;
  }
}
