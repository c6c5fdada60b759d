/** Where a scraper's records state the size of a pack. */
import { inFormula } from '../formula/names.ts';
import { readText } from '../recipe/field-reader.ts';
import { getterFor } from '../recipe/paths.ts';
import type { Field, Recipe } from '../recipe/schema.ts';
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
  const textsOf = (field: Field | undefined) => records.map(getterFor(field?.from)).map(readText);
  const isAboutSize = (label: string) =>
    says(label, 'packSize') && !says(label, 'charge', 'stock', 'parcel', 'price');
  const columns = Object.entries(fields)
    .filter(
      ([name, { type }]) =>
        (type === 'text' || type === 'number') && isAboutSize(labelOf(name.replace('scraped_', ''))),
    )
    .map(([name, field]) => ({ name, texts: textsOf(field) }));
  const isAll = (pattern: RegExp) => (column: { texts: Texts }) =>
    column.texts.every((text) => text === null || pattern.test(text));
  // A number beside "pcs" is as likely to be the stock.
  const isMeasure = ({ texts }: { texts: Texts }) =>
    shareOf(texts, (text) => (packSizeOf(`2 ${text}`)?.unit ?? 'piece') !== 'piece') >= MOST;
  const pairs = columns.filter(isAll(/^[\d.,]+$/)).flatMap((amount) =>
    columns
      .filter(isAll(/^\D+$/))
      .filter(isMeasure)
      .map((unit) => ({
        formula: `text(${inFormula(amount.name)}) + ' ' + ${inFormula(unit.name)}`,
        texts: amount.texts.map((text, row) => text && `${text} ${unit.texts[row] ?? ''}`),
      })),
  );
  const whole = columns.map(({ name, texts }) => ({ formula: inFormula(name), field: name, texts }));
  // A bare "kg" is more often what the shop's own unit price is for.
  const sizedShare = ({ texts }: { texts: Texts }) =>
    shareOf(
      texts,
      (text) => text !== null && text.length <= LONGEST_SIZE && /\d/.test(text) && statesPackSize(text),
    );
  const names = textsOf(fields.name);
  const best = (some: (SizeColumn & { texts: Texts })[]) =>
    bestOf(
      some.filter((one) => sizedShare(one) >= MOST && agrees(one.texts, names)),
      sizedShare,
    );
  return best(pairs) ?? best(whole);
}

/** False for a column that mostly contradicts the sizes in the names. */
function agrees(texts: Texts, names: Texts): boolean {
  const pairs = texts.flatMap((text, row) => {
    const [stated, named] = [text, names[row]].map((one) => (one ? packSizeOf(one) : undefined));
    return stated && named ? [{ stated, named }] : [];
  });
  return (
    pairs.length === 0 ||
    shareOf(pairs, ({ stated, named }) => stated.unit === named.unit && stated.amount === named.amount) >=
      MOST
  );
}

export function shareOfSizedNames({ fields: { name } }: Recipe, records: readonly RawRecord[]): number {
  const names = new Set(records.map(getterFor(name?.from)).map(readText));
  return shareOf([...names], (text) => text !== null && statesPackSize(text));
}

/** A flat's area is no pack. */
const statesPackSize = (text: string) => (packSizeOf(text)?.unit ?? 'm2') !== 'm2';
