/** What a basket holds, whether it lists items or takes them from a table of weights. */
import { LarderError } from '../errors.ts';
import { amountIn, isNumeric, textOf } from '../lookups/cells.ts';
import { finderFor, valuesIn } from '../lookups/matching.ts';
import type { StoredLookup } from '../lookups/schema.ts';
import type { LookupTable } from '../lookups/table.ts';
import type { Column } from '../recipe/columns.ts';
import { quoted } from '../sql/quoted.ts';
import type { Row } from '../sql/results.ts';
import { type Basket, LEAST_QUANTITY, MOST_QUANTITY, type Weights } from './basket.ts';

export interface BasketLine {
  /** A table's key. A chosen item goes by its name. */
  label: string | null;
  /** A decimal string. */
  quantity: string;
  /** The line has the items whose value is one of these. */
  values: string[];
}

export interface Contents {
  /** SQL for the value of a row of `items`. */
  value: string;
  pick: Weights['pick'];
  lines: BasketLine[];
  /** The table's keys that have no usable weight, or several. */
  skipped: string[];
}

/** The basket rests on a table, column or field that is no longer there. */
export class BasketError extends LarderError {}

export const ITEM_ID = 'items.item_id';

export const chosenContents = ({ lines }: Basket): Contents => ({
  value: ITEM_ID,
  pick: 'cheapest',
  lines: lines.map(({ itemId, quantity }) => ({
    label: null,
    quantity: quantity.toFixed(6),
    values: [itemId],
  })),
  skipped: [],
});

export const matchableFields = (columns: readonly Column[]) => [
  ...columns.filter(({ type }) => ['text', 'url', 'number'].includes(type)).map(({ name }) => name),
  'key',
];

function valueIn(columns: readonly Column[], field: string): string {
  if (!matchableFields(columns).includes(field))
    throw new BasketError(`The items have no field "${field}" to match with. Edit the basket.`);
  const isNumber = columns.some(({ name, type }) => name === field && type === 'number');
  const value = `items.${quoted(field)}`;
  return isNumber ? `regexp_replace(${value}::VARCHAR, '\\.0$', '')` : value;
}

/** A query for the values to give `weightedContents`. */
export const valuesToMatch = (columns: readonly Column[], { field }: Weights) =>
  `SELECT DISTINCT ${valueIn(columns, field)} AS value FROM items WHERE items.${quoted(field)} IS NOT NULL ORDER BY 1`;

export type ReadLookup = (lookup: StoredLookup) => Promise<LookupTable['rows']>;

/** `weightedContents` of a stored table. `allRows` gives a query's rows, however many. */
export async function readWeights(
  { columns, lookups }: { columns: readonly Column[]; lookups: readonly StoredLookup[] },
  weights: Weights,
  readLookup: ReadLookup,
  allRows: (sql: string) => Promise<Row[]>,
): Promise<Contents> {
  const lookup = lookups.find(({ name }) => name === weights.table);
  if (!lookup) throw new BasketError(`The table ${weights.table} has been deleted. Edit the basket.`);
  const values = (await allRows(valuesToMatch(columns, weights))).map(({ value }) => String(value));
  return weightedContents(columns, weights, { ...lookup, rows: await readLookup(lookup) }, values);
}

/** A line for each key of the table, with the values that `lookup` or `lookup_keyword` would find it for. */
export function weightedContents(
  columns: readonly Column[],
  { keyColumn, weightColumn, field, matching, pick }: Weights,
  table: LookupTable,
  values: readonly string[],
): Contents {
  const keyIndex = table.columns.findIndex(({ name }) => name === keyColumn);
  const weightIndex = table.columns.findIndex((column) => column.name === weightColumn && isNumeric(column));
  const column = table.columns[weightIndex];
  if (keyIndex === -1 || !column) {
    const lacking = column ? `column "${keyColumn}"` : `column of numbers "${weightColumn}"`;
    throw new BasketError(`The table ${table.name} has no ${lacking}. Edit the basket.`);
  }
  const { rows = [] } = table;
  const find = finderFor(table, keyIndex, matching);
  const lines = new Map<readonly number[], BasketLine | null>();
  const skipped: string[] = [];
  for (const [number, row] of rows.entries()) {
    const label = textOf(row[keyIndex] ?? '');
    const same = find(label) ?? [number];
    if (lines.has(same)) continue;
    const [stating, conflicting] = valuesIn(table, same, weightIndex).values();
    const quantity = amountIn(rows[stating ?? -1] ?? [], weightIndex, column)?.amount ?? '';
    const isUsable =
      label !== '' && conflicting === undefined && +quantity >= LEAST_QUANTITY && +quantity <= MOST_QUANTITY;
    lines.set(same, isUsable ? { label, quantity, values: [] } : null);
    if (!isUsable) skipped.push(label);
  }
  for (const value of values) lines.get(find(value) ?? [])?.values.push(value);
  return {
    value: valueIn(columns, field),
    pick,
    lines: [...lines.values()].flatMap((line) => line ?? []),
    skipped,
  };
}
