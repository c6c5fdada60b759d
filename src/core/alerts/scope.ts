/** Which items a rule watches, and which of their fields. */
import { LarderError } from '../errors.ts';
import { conditionsIn, type FilterContext, passesAt, type Test, testsOf } from '../items/conditions.ts';
import { fieldWords } from '../items/fields.ts';
import type { Filter } from '../items/filter.ts';
import type { Rates } from '../rates/rates.ts';
import type { Column } from '../recipe/columns.ts';
import { canBeFollowed, followedIn, SHELF_PRICE } from '../recipe/followed.ts';
import type { Value } from '../values.ts';
import type { Scope, Trigger } from './rule.ts';

/** These are known only as they are now, so an alert that went by them would come and go. */
const PASSING_FIELDS = ['last_seen', 'days_listed', 'price_change_pct'];

/** What a rule can take of a filter, and the names of what it cannot. */
export function scopeOf({ status, suspect, conditions = [], ...rest }: Filter): {
  scope: Scope;
  leftOut: string[];
} {
  const kept = conditions.filter(({ field }) => !PASSING_FIELDS.includes(field));
  const others = conditions.filter((one) => !kept.includes(one)).map(({ field }) => fieldWords(field));
  return {
    scope: { ...rest, conditions: kept.length > 0 ? kept : undefined },
    leftOut: [...(status ? ['status'] : []), ...(suspect ? ['suspect prices'] : []), ...new Set(others)],
  };
}

export function checkScope(scope: Scope): void {
  const [name] = scopeOf(scope).leftOut;
  if (name) throw new LarderError(`A rule cannot watch items by their ${name}.`);
}

/** The money field that a rule is about, if the collection has it. */
export const priceFieldOf = (trigger: Trigger, columns: readonly Column[]) =>
  trigger.kind === 'below'
    ? columns.find((column) => column.name === (trigger.field ?? SHELF_PRICE) && canBeFollowed(column))
    : followedIn(columns);

/** Whether an item can pass or fail the scope through a change that its history does not show. */
export const readsUntracked = (scope: Scope, columns: readonly Column[]) =>
  conditionsIn(scope, columns).some(({ field }) =>
    columns.some(({ name, tracked }) => name === field && !tracked),
  );

interface Item {
  key: string;
  source: string;
  firstSeen: number;
  lastSeen: number;
  values: readonly Value[];
}

/** Tests a scope's conditions on the values at a time, so that an alert does not vanish when they change. */
export class ScopeTest {
  readonly #tests:
    | { test: Test; read(item: Item, values: readonly Value[]): Value | undefined }[]
    | undefined;

  constructor(
    scope: Scope,
    context: FilterContext & { columns: readonly Column[] },
    private readonly rates: Rates,
  ) {
    this.#tests = testsOf(scope, context)?.map((test) => {
      const index = context.columns.findIndex(({ name }) => name === test.field);
      const column: Column | undefined = context.columns[index];
      if (column) return { test, read: (item, values) => (column.tracked ? values : item.values)[index] };
      const own = test.field === 'key' || test.field === 'source' ? test.field : 'firstSeen';
      return { test, read: (item) => item[own] };
    });
  }

  /** Undefined where it fails only for lack of a value. With no sighting, as the item is now. */
  passes(item: Item, { values, time } = { values: item.values, time: item.lastSeen }): boolean | undefined {
    if (!this.#tests) return false;
    let answer: true | undefined = true;
    for (const { test, read } of this.#tests) {
      const value = read(item, values) ?? null;
      if (passesAt(test, value, time, this.rates)) continue;
      if (value !== null || test.isEmpty === false) return false;
      answer = undefined;
    }
    return answer;
  }
}
