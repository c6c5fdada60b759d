import type { Rule } from '../../core/alerts/rule.ts';
import { dayOf } from '../../core/days.ts';
import { currencyCodeOf } from '../../core/values.ts';
import type { ReadModel } from './read-model.ts';

/** The currencies of watched prices that a rule cannot compare with its amounts. Null stands for prices with none. */
export function currenciesLackingRates(model: ReadModel, { trigger, scope }: Rule): (string | null)[] {
  const hasRange = model.isMixed && (scope.minPrice ?? scope.maxPrice) !== undefined;
  const targets = [
    ...(trigger.kind === 'below' ? [currencyCodeOf(trigger.price) || null] : []),
    ...(hasRange ? [model.currency] : []),
  ];
  if (targets.length === 0) return [];
  const { itemId, search, source, category } = scope;
  const numbers =
    itemId === undefined
      ? model.finder.find({ search, source, category }, 0, Infinity).numbers
      : [model.tables.items.withId(itemId)?.number ?? 0];
  return [...model.finder.latestByCurrency(numbers)].flatMap(([currency, lastSeen]) =>
    targets.some((target) => model.rates.factor(currency, target, dayOf(lastSeen)) === null)
      ? [currency]
      : [],
  );
}
