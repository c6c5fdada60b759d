/** The money field that a collection's history is judged by, and that its screens and alerts follow. */
import type { Column } from './columns.ts';

const DEFAULT_FOLLOWED = 'price';

export const canBeFollowed = ({ type, tracked, name }: Column) =>
  type === 'money' && (tracked || name === DEFAULT_FOLLOWED);

/** Null is the choice of none. A choice that is no longer possible counts as not made. */
export function withFollowed(columns: readonly Column[], choice: string | null | undefined): Column[] {
  const named = (name: string | undefined) => columns.find((one) => one.name === name && canBeFollowed(one));
  const followed = choice === null ? undefined : (named(choice) ?? named(DEFAULT_FOLLOWED));
  return columns.map((column) => (column === followed ? { ...column, followed: true } : column));
}

export const followedIn = (columns: readonly Column[]) => columns.find(({ followed }) => followed);

/** -1 if none is followed. */
export const followedIndex = (columns: readonly Column[]) => columns.findIndex(({ followed }) => followed);

/** A field's name within a sentence, such as "unit price". */
export const wordsFor = ({ name }: Pick<Column, 'name'>) => name.replaceAll('_', ' ');
