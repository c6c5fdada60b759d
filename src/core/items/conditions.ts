/** What a filter asks of an item's fields. The Items screen, SQL and alerts all start from this. */
import { dayOf } from '../days.ts';
import type { Rates } from '../rates/rates.ts';
import { approximate, MONEY_DECIMALS, moneyOf, type Value } from '../values.ts';
import { type Field, fieldNamed, fieldWords, KINDS, type Kind } from './fields.ts';
import type { Condition, Filter } from './filter.ts';
import { foldForSearch, wordsOf } from './search.ts';

/** What a filter's meaning depends on. A `CollectionView` is one. */
export interface FilterContext {
  columns: readonly Field[];
  currency: string | null;
  currencies: readonly unknown[];
}

/** A condition that fits its field. `contains` is folded, and amounts with no `currency` are compared as they are. */
export interface Test extends Condition {
  kind: Kind;
}

const STOCK = { in: { oneOf: [true] }, out: { oneOf: [false] }, unknown: { isEmpty: true } };
const VALUE_TYPES = { text: 'string', number: 'number', money: 'number', time: 'number', boolean: 'boolean' };

/** A filter's conditions, with those that it has shorter names for. */
export function conditionsIn(filter: Filter, columns: readonly Field[]): Condition[] {
  const { source, category, stock, minPrice: min, maxPrice: max, conditions = [] } = filter;
  const all: Condition[] = [];
  if (source !== undefined) all.push({ field: 'source', oneOf: [source] });
  if (category !== undefined) all.push({ field: 'category', oneOf: [categoryOf(category, columns)] });
  if (stock !== undefined) all.push({ field: 'in_stock', ...STOCK[stock] });
  if (min !== undefined || max !== undefined) all.push({ field: 'price', min, max });
  return [...all, ...conditions];
}

/** A category is spelt as text, whatever its field's type. */
function categoryOf(text: string, columns: readonly Field[]): NonNullable<Value> {
  const kind = KINDS[fieldNamed('category', columns)?.type ?? 'text'];
  if (kind === 'boolean') return text === 'true';
  return kind !== 'text' && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** Why no item can pass a condition, if that is so. */
export function faultOf(condition: Condition, columns: readonly Field[]): string | undefined {
  const field = fieldNamed(condition.field, columns);
  if (!field) return `There is no field “${condition.field}” any more.`;
  const kind = KINDS[field.type];
  const { oneOf = [], contains, min, max } = condition;
  const fits =
    kind === (condition.kind ?? kind) &&
    oneOf.every((value) => typeof value === VALUE_TYPES[kind]) &&
    (contains === undefined || kind === 'text') &&
    ((min ?? max) === undefined || VALUE_TYPES[kind] === 'number');
  return fits ? undefined : `The field “${fieldWords(field.name)}” is now of another type, ${field.type}.`;
}

export const faultsOf = (filter: Filter, { columns }: Pick<FilterContext, 'columns'>): string[] => [
  ...new Set(conditionsIn(filter, columns).flatMap((condition) => faultOf(condition, columns) ?? [])),
];

/** Null if a condition has a fault. No item passes then, since leaving it out would let in what was not asked for. */
export function testsOf(filter: Filter, context: FilterContext): Test[] | null {
  const { columns, currency, currencies } = context;
  if (faultsOf(filter, context).length > 0) return null;
  return conditionsIn(filter, columns).map((condition) => ({
    ...condition,
    kind: KINDS[fieldNamed(condition.field, columns)?.type ?? 'text'],
    currency: condition.currency === undefined && currencies.length > 1 ? currency : condition.currency,
    contains: wordsOf(condition.contains ?? '').join(' ') || undefined,
  }));
}

/** Whether it asks more than that the value is there, or is not. */
export const comparesValue = ({ oneOf, contains, min, max }: Condition) =>
  (oneOf ?? contains ?? min ?? max) !== undefined;

/** `compared` is the value, or the amount of money in the test's currency: null for lack of a rate. */
export function passes(test: Test, value: Value, compared: Value = value): boolean {
  const { isEmpty, oneOf, contains, min, max } = test;
  if (isEmpty !== undefined && isEmpty !== (value === null)) return false;
  if (compared === null) return !comparesValue(test);
  return (
    (min === undefined || Number(compared) >= min) &&
    (max === undefined || Number(compared) <= max) &&
    (oneOf === undefined || oneOf.includes(compared)) &&
    (contains === undefined || foldForSearch(String(compared)).includes(contains))
  );
}

const UNITS = 10 ** MONEY_DECIMALS;

/** Rounded as `in_currency` rounds it. */
export const converted = (amount: number, factor: number | null) =>
  factor === null ? null : factor === 1 ? amount : Math.round(amount * factor * UNITS) / UNITS;

/** For a value as it is stored. Money converts at the rate of `time`. */
export function passesAt(test: Test, value: Value, time: number, rates: Rates): boolean {
  const stated = test.kind === 'money' && moneyOf(value);
  if (!stated) return passes(test, value);
  const factor = test.currency === undefined ? 1 : rates.factor(stated.currency, test.currency, dayOf(time));
  return passes(test, value, converted(approximate(stated), factor));
}
