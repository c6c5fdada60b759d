import { markupFields } from '../fetching/recipe.ts';
import { unusedName } from '../file-names.ts';
import { SAVED_PAGES } from '../formats/html/names.ts';
import { ITEM_KEY, SAVED_AT, SHOP } from '../formats/html/record-keys.ts';
import { columnsOf } from '../recipe/columns.ts';
import type { Recipe } from '../recipe/schema.ts';

/** The one recipe for a collection's saved pages, whatever their shops. `others` are its other recipes. */
export function savedPagesRecipe(others: readonly Recipe[]): Recipe {
  const columns = columnsOf(others);
  const named = (name: string) => columns.find((column) => column.name.toLowerCase() === name);
  const fields = Object.entries({
    ...markupFields({}, columns),
    url: { from: 'url', type: 'url' as const },
  }).map(([name, field]) => {
    const column = named(name);
    const isUrl = name === 'url' && column?.type === 'text';
    const type = isUrl ? field.type : (column?.type ?? field.type);
    return [column?.name ?? name, { ...field, type, ...(column?.tracked === false && { track: false }) }];
  });
  let key = 'page_key';
  while (named(key)) key += '_';
  return {
    name: unusedName(
      SAVED_PAGES,
      others.map(({ name }) => name),
    ),
    key: [key],
    source: { from: SHOP },
    time: SAVED_AT,
    partial: true,
    fields: { ...Object.fromEntries(fields), [key]: { from: ITEM_KEY, type: 'text', track: false } },
  };
}
