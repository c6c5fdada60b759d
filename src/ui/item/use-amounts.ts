import { useMemo } from 'react';
import type { Column } from '../../core/recipe/columns.ts';
import { followedIn, unitIn, withUnit, wordsFor } from '../../core/recipe/followed.ts';
import { moneyOf, type Value } from '../../core/values.ts';
import { formatRounded } from '../compare/rounded.ts';
import { useCollection } from '../shared/data.ts';
import { formatMoney, labelOf } from '../shared/format.ts';

/** How the open collection's followed field is named, and how its amounts are written. */
export function useAmounts() {
  const { columns, recipes } = useCollection();
  return useMemo(() => {
    const followed = followedIn(columns);
    const isComputed = ({ name }: Column) =>
      recipes.some(({ recipe }) => recipe.fields[name]?.formula !== undefined);

    /** A scraped amount keeps every decimal. Given the rest of its row, a unit price has its unit. */
    function format(amount: Value | undefined, row: readonly Value[] = [], field = followed): string {
      if (typeof amount !== 'string') return '';
      const isRounded = field && isComputed(field) && !moneyOf(amount)?.free;
      return withUnit(isRounded ? formatRounded(amount) : formatMoney(amount), unitIn(row, columns, field));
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
