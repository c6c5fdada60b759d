/** Which tracked fields changed in the overview's range. */
import type { Column } from '../recipe/columns.ts';
import { quoted } from '../sql/quoted.ts';
import { currencyColumnOf, text, titleIn, unitIn, where, within } from './queries.ts';
import type { Slice } from './slice.ts';

const changesIn = (slice: Slice, ...conditions: string[]) =>
  `FROM history AS later JOIN items USING (item_id)
JOIN history AS earlier ON earlier.item_id = later.item_id AND earlier.valid_to = later.observed_at${where(slice, within('later.observed_at::DATE', slice), ...conditions)}`;

const differs = (field: Column) =>
  `(${[quoted(field.name), ...(field.type === 'money' ? [currencyColumnOf(field)] : [])]
    .map((column) => `later.${column} IS DISTINCT FROM earlier.${column}`)
    .join(' OR ')})`;

/** A row for each field that changed, with the number of items and of changes. */
export function changesPerField(slice: Slice): string {
  const cases = slice.columns
    .filter(({ tracked }) => tracked)
    .map((field) => `  CASE WHEN ${differs(field)} THEN ${text(field.name)} END`);
  return `SELECT field, count(DISTINCT item_id)::INTEGER AS items, count(*)::INTEGER AS changes FROM (
SELECT later.item_id, unnest([
${cases.join(',\n')}
]) AS field
${changesIn(slice)}
) WHERE field IS NOT NULL GROUP BY field ORDER BY items DESC, field`;
}

/** Each change of one field, the latest first. */
export function changesOf(slice: Slice, field: Column): string {
  const unit = unitIn(slice.columns, field);
  const side = (row: string, name: string) => [
    `${row}.${quoted(field.name)} AS ${name}`,
    ...(field.type === 'money' ? [`${row}.${currencyColumnOf(field)} AS ${name}_currency`] : []),
    ...(unit ? [`${unit.tracked ? row : 'items'}.unit AS ${name}_unit`] : []),
  ];
  const columns = [
    ...side('earlier', 'before'),
    ...side('later', 'after'),
    ...(field.followed ? ['earlier.suspect OR later.suspect AS suspect'] : []),
  ];
  return `SELECT later.item_id, ${titleIn(slice)} AS item, items.source, later.observed_at,
  ${columns.join(', ')}
${changesIn(slice, differs(field))}
ORDER BY 4 DESC, 2, 1`;
}
