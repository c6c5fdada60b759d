import type { Column } from '../../core/recipe/columns.ts';
import type { Value } from '../../core/values.ts';

const LONGEST_SEARCHED_VALUE = 200;

/** Lower case and without accents, so that "creme" finds "Crème". */
export function foldForSearch(text: string): string {
  const lower = text.toLowerCase();
  return /[^ -~]/.test(lower) ? lower.normalize('NFKD').replace(/[\u0300-\u036f]/g, '') : lower;
}

export function searchTextOf(key: string, values: readonly Value[], columns: readonly Column[]): string {
  let text = key;
  values.forEach((value, index) => {
    if (columns[index]?.type === 'text' && typeof value === 'string' && value !== key) {
      text += ` ${value.slice(0, LONGEST_SEARCHED_VALUE)}`;
    }
  });
  return foldForSearch(text);
}
