/** The money field that a collection's history is judged by, and that its screens and alerts follow. */
import type { Value } from '../values.ts';
import type { Column } from './columns.ts';

/** Followed unless another field, or none, is chosen. */
export const SHELF_PRICE = 'price';

/** The column of the price that a field is reduced from, or -1. Only the shelf price has one. */
export const regularIndex = (columns: readonly Column[], field: Column | undefined) =>
  field?.name === SHELF_PRICE
    ? columns.findIndex(({ name, tracked }) => name === 'regular_price' && tracked)
    : -1;

export const canBeFollowed = ({ type, tracked, name }: Column) =>
  type === 'money' && (tracked || name === SHELF_PRICE);

/** Null is the choice of none. A choice that is no longer possible counts as not made. */
export function withFollowed(columns: readonly Column[], choice: string | null | undefined): Column[] {
  const named = (name: string | undefined) => columns.find((one) => one.name === name && canBeFollowed(one));
  const followed = choice === null ? undefined : (named(choice) ?? named(SHELF_PRICE));
  return columns.map((column) => (column === followed ? { ...column, followed: true } : column));
}

export const followedIn = (columns: readonly Column[]) => columns.find(({ followed }) => followed);

/** -1 if none is followed. */
export const followedIndex = (columns: readonly Column[]) => columns.findIndex(({ followed }) => followed);

/** The index of the shelf price if it has a history and is not followed, or else -1. */
export const unfollowedShelfIndex = (columns: readonly Column[]) =>
  columns.findIndex(({ name, tracked, followed }) => name === SHELF_PRICE && tracked && !followed);

/** A field's name within a sentence, such as "unit price". */
export const wordsFor = ({ name }: Pick<Column, 'name'>) => name.replaceAll('_', ' ');

/** The index of `unit` if that says what this field's amounts are for, or else -1. */
export const unitIndex = (columns: readonly Column[], field = followedIn(columns)) =>
  field?.name === 'unit_price'
    ? columns.findIndex(({ name, type }) => name === 'unit' && type === 'text')
    : -1;

/** What an item's amount in this field is for, such as "l". Null unless it is a unit price. */
export function unitIn(values: readonly Value[], columns: readonly Column[], field = followedIn(columns)) {
  const unit = values[unitIndex(columns, field)];
  return typeof unit === 'string' ? unit : null;
}

/** "€2.19 / l", from an amount that is already formatted. */
export const withUnit = (amount: string, unit: string | null | undefined) =>
  amount && unit ? `${amount} / ${unit === 'm2' ? 'm²' : unit}` : amount;

/** Whether the followed amount is for one piece as sold, and so compares with `regular_price`. */
export const canBeOnSale = (columns: readonly Column[]) =>
  [SHELF_PRICE, 'effective_price'].includes(followedIn(columns)?.name ?? '');
