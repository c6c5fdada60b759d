/** The query that exports some items with the columns of the Items screen. */
import type { Column } from '../recipe/columns.ts';
import { followedIn, unitIndex } from '../recipe/followed.ts';
import { ITEM } from '../sql/tables.ts';
import { fieldNamed } from './fields.ts';
import { itemColumn } from './search-sql.ts';

/** What the screen shows that is no column of `items`. Its trend is a picture, and is left out. */
const WORKED_OUT = new Map([
  ['status', 'items.status'],
  ['listed_for', 'items.last_seen::DATE - items.first_seen::DATE + 1 AS listed_for'],
  [
    'last_change',
    '(SELECT max(observed_at) FROM history WHERE item_id = items.item_id AND observed_at > items.first_seen) AS last_change',
  ],
]);
const VERDICT = '(SELECT verdict FROM price_figures WHERE item_id = items.item_id) AS verdict';

/** An amount keeps its currency beside it, and a unit price its unit. */
function selectionOf(name: string, columns: readonly Column[]): string[] {
  if (name === 'price verdict') return followedIn(columns) ? [VERDICT] : [];
  const field = fieldNamed(name, columns);
  if (!field) return [WORKED_OUT.get(name) ?? []].flat();
  if (field.type !== 'money') return [itemColumn(name)];
  const unit = columns[unitIndex(columns, { ...field, tracked: true })];
  return [name, `${name}_currency`, ...(unit ? [unit.name] : [])].map(itemColumn);
}

/** The items with these numbers in the store, in this order. The name, or else the key, comes first. */
export function exportSql(
  numbers: readonly number[],
  shown: readonly string[],
  columns: readonly Column[],
): string {
  const title = fieldNamed('name', columns) ? 'name' : 'key';
  const selected = new Set([title, ...shown].flatMap((name) => selectionOf(name, columns)));
  return `SELECT ${[...selected].join(', ')}
    FROM unnest('[${numbers.join()}]'::INTEGER[]) WITH ORDINALITY AS chosen (number, place)
    JOIN stored.items AS numbered ON numbered.${ITEM} = chosen.number
    JOIN items ON items.item_id = numbered.item_id
    ORDER BY chosen.place`;
}
