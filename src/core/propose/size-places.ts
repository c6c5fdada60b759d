/** Where a scraper's records state the size of a pack. */
import { inFormula } from '../formula/names.ts';
import { readText } from '../recipe/field-reader.ts';
import { getterFor } from '../recipe/paths.ts';
import type { Recipe } from '../recipe/schema.ts';
import { packSizeOf } from '../sizes/pack-size.ts';
import type { RawRecord } from '../values.ts';
import { labelOf, says } from './labels.ts';
import { bestOf, shareOf } from './stats.ts';

const MOST = 0.5;
const LONGEST_SIZE = 40;

export interface SizeColumn {
  formula: string;
  /** The field that holds the whole size, if one does. */
  field?: string;
}

type Texts = (string | null)[];

/** A column of sizes, or an amount in one column and its unit in another. */
export function sizeColumnOf({ fields }: Recipe, records: readonly RawRecord[]): SizeColumn | undefined {
  const columns = Object.entries(fields)
    .filter(([name, { type }]) => (type === 'text' || type === 'number') && says(labelOf(name), 'packSize'))
    .map(([name, { from }]) => ({ name, texts: records.map(getterFor(from)).map(readText) }));
  const isAll = (pattern: RegExp) => (column: { texts: Texts }) =>
    column.texts.every((text) => text === null || pattern.test(text));
  const pairs = columns.filter(isAll(/^[\d.,]+$/)).flatMap((amount) =>
    columns.filter(isAll(/^\D+$/)).map((unit) => ({
      formula: `text(${inFormula(amount.name)}) + ' ' + ${inFormula(unit.name)}`,
      texts: amount.texts.map((text, row) => text && `${text} ${unit.texts[row] ?? ''}`),
    })),
  );
  const whole = columns.map(({ name, texts }) => ({ formula: inFormula(name), field: name, texts }));
  const sizedShare = ({ texts }: { texts: Texts }) =>
    shareOf(texts, (text) => text !== null && text.length <= LONGEST_SIZE && statesPackSize(text));
  // Beside an amount, "kg" is its unit, and not the size of one kilo.
  const best = (some: (SizeColumn & { texts: Texts })[]) =>
    bestOf(
      some.filter((one) => sizedShare(one) >= MOST),
      sizedShare,
    );
  return best(pairs) ?? best(whole);
}

export function shareOfSizedNames({ fields: { name } }: Recipe, records: readonly RawRecord[]): number {
  const names = new Set(records.map(getterFor(name?.from)).map(readText));
  return shareOf([...names], (text) => text !== null && statesPackSize(text));
}

/** A flat's area is no pack. */
const statesPackSize = (text: string) => (packSizeOf(text)?.unit ?? 'm2') !== 'm2';
