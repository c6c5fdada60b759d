import { useMemo } from 'react';
import { followedIn, unitIn, withUnit, wordsFor } from '../../core/recipe/followed.ts';
import type { Value } from '../../core/values.ts';
import { labelOf } from '../../display/format.ts';
import { formatOfField } from '../../display/rounded.ts';
import { useCollection } from '../shared/data.ts';

/** How the open collection's followed field is named, and how its amounts are written. */
export function useAmounts() {
  const { columns, recipes } = useCollection();
  return useMemo(() => {
    const followed = followedIn(columns);

    /** Given the rest of its row, a unit price has its unit. */
    function format(amount: Value | undefined, row: readonly Value[] = [], field = followed): string {
      if (typeof amount !== 'string') return '';
      return withUnit(formatOfField(amount, field?.name, recipes), unitIn(row, columns, field));
    }

    return {
      followed,
      words: followed ? wordsFor(followed) : 'price',
      label: labelOf(followed?.name ?? 'price'),
      format,
      /** The followed amount of an item, or of a row of its history. */
      formatIn: (row: readonly Value[]) => format(followed && row[columns.indexOf(followed)], row),
    };
  }, [columns, recipes]);
}
