/** What a table's cells mean, given their columns. Formulas, SQL and the screens all read them through this. */
import { readBoolean } from '../clean/boolean.ts';
import { currencyIn, currencyOfSigns, type Sign, signSpelled } from '../clean/currency.ts';
import { amountOf, expanded, NUMERAL } from '../clean/numeral.ts';
import { isMissing, simplified } from '../clean/text.ts';
import type { LookupColumn } from './schema.ts';
import type { Cell } from './table.ts';

const AMOUNT = new RegExp(String.raw`^(-?)([^\d\s,.-]{1,4}\.?)? ?(-?)(${NUMERAL}) ?([^\d\s]{1,5})?$`, 'u');
const LONGEST_AMOUNT = 40;
/** A spreadsheet's digits beyond these are noise from its own arithmetic. */
const SIGNIFICANT_DIGITS = 15;

export interface Amount {
  /** A decimal string. */
  amount: string;
  currency: string | null;
}

export const isNumeric = ({ type }: Pick<LookupColumn, 'type'>) =>
  type !== 'text' && type !== 'boolean' && type !== 'time';

export function textOf(cell: NonNullable<Cell>): string {
  if (typeof cell === 'string') return cell;
  const rounded = Number.isInteger(cell) ? cell : Number(cell.toPrecision(SIGNIFICANT_DIGITS));
  return expanded(String(rounded)) ?? String(cell);
}

/** The parts of a cell that is one number, with at most a currency beside it. */
export function amountPartsOf(cell: string): { minus: string; numeral: string; sign?: Sign } | undefined {
  if (cell.length > LONGEST_AMOUNT) return undefined;
  const text = simplified(cell).replace(/[−–]/g, '-').replaceAll('’', "'");
  const [, first, before, second, numeral, after] = AMOUNT.exec(text) ?? [];
  const spelling = before ?? after;
  const sign = spelling ? (signSpelled(spelling) ?? signSpelled(spelling.replace(/\.$/, ''))) : undefined;
  if (!numeral || (before && after) || (spelling && !sign)) return undefined;
  return { minus: first || second || '', numeral, sign };
}

/** Null for an empty cell, and undefined for one that holds no number. */
export function amountIn(
  row: readonly Cell[],
  index: number,
  column: LookupColumn,
): Amount | null | undefined {
  const cell = row[index] ?? null;
  if (cell === null || isMissing(cell)) return null;
  const stated = row[column.currencyFrom ?? -1];
  const usual = column.currency ?? null;
  const currency = (typeof stated === 'string' && currencyIn(stated, usual)) || usual;
  if (typeof cell === 'number') return { amount: textOf(cell), currency };
  const parts = amountPartsOf(cell);
  const amount = parts && amountOf(parts.numeral, column.decimal ?? '.');
  if (!parts || amount === undefined) return undefined;
  return {
    amount: parts.minus + amount,
    currency: currencyOfSigns(parts.sign ? [parts.sign] : [], currency),
  };
}

export const withoutTrailingZeros = (amount: string) =>
  amount.includes('.') ? amount.replace(/\.?0*$/, '') : amount;

/** A cell as text that is the same for cells which mean the same. One that does not suit its column stays as it is. */
export function meaningOf(row: readonly Cell[], index: number, column: LookupColumn): string | null {
  const cell = row[index] ?? null;
  if (cell === null || (column.type !== 'text' && isMissing(cell))) return null;
  if (column.type === 'boolean') return String(readBoolean(cell));
  const found = isNumeric(column) && amountIn(row, index, column);
  return found ? `${withoutTrailingZeros(found.amount)} ${found.currency ?? ''}`.trim() : textOf(cell);
}
