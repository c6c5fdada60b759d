import type { Rule } from '../../core/alerts/rule.ts';
import { dayOf } from '../../core/days.ts';
import { comparesValue, testsOf } from '../../core/items/conditions.ts';
import { SHELF_PRICE } from '../../core/recipe/followed.ts';
import { currencyCodeOf } from '../../core/values.ts';
import { filterContextOf, select } from './filter-items.ts';
import { latestByCurrency } from './find-items.ts';
import { selectionOf } from './listing-reads.ts';
import type { ReadModel } from './read-model.ts';

/** The currencies of watched prices that a rule cannot compare with its amounts. Null stands for prices with none. */
export function currenciesLackingRates(model: ReadModel, { trigger, scope }: Rule): (string | null)[] {
  const { itemId, search } = scope;
  const tests = testsOf(scope, filterContextOf(model)) ?? [];
  const targets = tests.flatMap(({ field, kind, currency, ...asked }) =>
    kind === 'money' && currency !== undefined && comparesValue({ field, ...asked })
      ? { field, currency }
      : [],
  );
  if (trigger.kind === 'below')
    targets.push({ field: trigger.field ?? SHELF_PRICE, currency: currencyCodeOf(trigger.price) || null });
  if (targets.length === 0) return [];
  const watched =
    itemId === undefined
      ? select(model, { search, conditions: tests.filter(({ kind }) => kind === 'text') })
      : selectionOf(model.tables.items.withId(itemId)?.number ?? 0);
  const lacking = targets.flatMap(({ field, currency }) =>
    [...latestByCurrency(model, field, watched)].flatMap(([code, lastSeen]) =>
      model.rates.factor(code, currency, dayOf(lastSeen)) === null ? [code] : [],
    ),
  );
  return [...new Set(lacking)];
}
