/** Decides, once, what each column of a table holds. */
import { currencyOfSigns, isCurrency, signSpelled } from '../clean/currency.ts';
import { inferDecimal } from '../clean/decimal.ts';
import { ambiguousMarkOf, type DecimalMark, provenMarkOf } from '../clean/numeral.ts';
import { isMissing } from '../clean/text.ts';
import { readTime } from '../clean/time.ts';
import { foldCase, vocabulary } from '../clean/words.ts';
import { amountIn, amountPartsOf, withoutTrailingZeros } from './cells.ts';
import type { LookupColumn } from './schema.ts';
import type { Cell } from './table.ts';

/** A column of amounts may have a few cells such as "ask". */
const LEAST_SHARE_OF_NUMBERS = 0.75;
const TEXTS_JUDGED = 1000;
const ISO_TIME = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d)?)?$/;
/** A leading zero, or a barcode's length. */
const CODE = /^(?:0\d+|\d{12,})$/;
const CODE_NAME =
  vocabulary(`id, sku, ean, gtin, upc, isbn, asin, mpn, plu, barcode, code, codigo, kod, ref, referencia,
  zip, postcode, plz, phone, nr, artikelnummer`);
const COST_WORDS =
  'cost, costs, cogs, coste, costo, custo, cout, kosten, koszt, einkaufspreis, ek, inkoopprijs';
const MONEY_NAME =
  vocabulary(`${COST_WORDS}, price, rrp, msrp, fee, shipping, rent, salary, precio, pvp, preco, prix,
  prezzo, preis, prijs, cena`);
const OWN_PRICE_NAME = vocabulary(
  `${COST_WORDS}, my, our, own, target, mi, mis, mein, meine, mon, mes, mijn`,
);
const CURRENCY_NAME = vocabulary('currency, moneda, moeda, devise, wahrung, valuta, waluta');

const wordsOf = (name: string) => name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').split(/[^\p{L}\p{Sc}]+/u);
const says = (name: string, words: RegExp) => words.test(foldCase(wordsOf(name).join(' ')));

/** Whether a file or a column is named as the user's own prices or costs would be. */
export const namesOwnPrices = (name: string) => says(name, OWN_PRICE_NAME);

export const namesCode = (name: string) => says(name, CODE_NAME);

export interface Clues {
  separator?: string;
  /** The user's answer, or else that of the version before. */
  decimal?: DecimalMark;
  /** The collection's, which settles a shared sign such as `$`. */
  currency?: string | null;
}

/** `ambiguous` is an amount whose decimal mark nothing settles. */
export function guessColumns(
  keys: readonly string[],
  rows: readonly Cell[][],
  clues: Clues,
): { columns: LookupColumn[]; ambiguous?: string } {
  const names = distinctNames(keys);
  const profiles = names.map((name, index) => profileOf(name, index, rows));
  const ofTable = provenMarkIn(profiles.flatMap(({ amounts = [] }) => amounts));
  const currencyFrom = profiles.findIndex(
    ({ name, cells }) => says(name, CURRENCY_NAME) && cells.every((cell) => isCurrency(String(cell))),
  );
  let ambiguous: string | undefined;
  const columns = profiles.map(({ name, cells, amounts }, index): LookupColumn => {
    const named = { name, from: keys[index] ?? name };
    if (!amounts) return { ...named, type: plainTypeOf(cells) };
    const signs = amounts.flatMap(({ sign }) => sign ?? []);
    const currency =
      currencyOfName(name, clues) ??
      soleOf(signs.map((one) => currencyOfSigns([one], clues.currency ?? null)));
    const isMoney = signs.length > 0 || currency !== undefined || says(name, MONEY_NAME);
    const { decimal, doubt } = markOf(amounts, ofTable, clues, {
      type: isMoney ? 'money' : 'number',
      currency,
    });
    ambiguous ??= doubt;
    const column: LookupColumn = { ...named, type: 'money', decimal, currency };
    if (isMoney && currencyFrom >= 0) column.currencyFrom = currencyFrom;
    const { places, digits } = extentOf(rows, index, column);
    if (places > 4 || digits > 14) return { ...column, type: 'float' };
    return isMoney ? column : { ...column, type: places > 0 ? 'decimal' : 'integer' };
  });
  return { columns, ambiguous };
}

type Amounts = (NonNullable<ReturnType<typeof amountPartsOf>> & { text: string })[];

/** `amounts` are those that are written as text. A column that is not of numbers has none. */
function profileOf(name: string, index: number, rows: readonly Cell[][]) {
  const cells = rows.map((row) => row[index] ?? null).filter((cell) => !isMissing(cell));
  const texts = cells.filter((cell) => typeof cell === 'string');
  const amounts: Amounts = texts.flatMap((text) => {
    const parts = amountPartsOf(text);
    return parts ? { ...parts, text } : [];
  });
  const numbers = cells.length - texts.length + amounts.length;
  const isNamedAmount = says(name, MONEY_NAME);
  // What is matched on is text, so that it joins with a scraped code in SQL.
  const isCode =
    !isNamedAmount &&
    (index === 0 ||
      namesCode(name) ||
      cells.some((cell) => CODE.test(String(cell))) ||
      amounts.some(isLetterCode));
  const least = isNamedAmount ? 0.5 : LEAST_SHARE_OF_NUMBERS;
  const isNumbers = numbers > 0 && numbers >= least * cells.length && !isCode;
  return { name, cells, amounts: isNumbers ? amounts : undefined };
}

/** `R100` may be a model as well as rand. */
const isLetterCode = ({ text }: Amounts[number]) => /^[a-z]\d+$|^\d+ ?[a-z]$/i.test(text);

function plainTypeOf(cells: readonly Cell[]): LookupColumn['type'] {
  const all = (test: (text: string) => boolean) =>
    cells.length > 0 && cells.every((cell) => test(String(cell)));
  if (all((text) => /^(?:true|false)$/i.test(text))) return 'boolean';
  return all((text) => ISO_TIME.test(text) && typeof readTime(text) === 'number') ? 'time' : 'text';
}

const soleOf = <Thing>(things: readonly (Thing | null | undefined)[]) => {
  const [first, other] = new Set(things.filter((thing) => thing !== undefined));
  return other === undefined ? (first ?? undefined) : undefined;
};

const provenMarkIn = (amounts: Amounts) => soleOf(amounts.map(({ numeral }) => provenMarkOf(numeral)));

function markOf(
  amounts: Amounts,
  ofTable: DecimalMark | undefined,
  { separator, decimal: chosen }: Clues,
  field: { type: string; currency?: string },
): { decimal?: DecimalMark; doubt?: string } {
  const doubts = amounts.filter(({ numeral }) => ambiguousMarkOf(numeral));
  const [doubt] = doubts;
  const decimal = provenMarkIn(amounts) ?? (doubt && (chosen ?? ofTable));
  if (decimal || !doubt) return { decimal };
  // A spreadsheet separates by semicolons where the comma is its decimal mark.
  const usual = separator === ';' ? ',' : '.';
  if (!doubt.sign && field.type !== 'money' && doubts.every(({ numeral }) => numeral.includes(usual)))
    return { decimal: usual };
  if (usual === ',' && doubts.every(({ numeral }) => numeral.includes(usual))) return { decimal: usual };
  const texts = [...doubts.slice(0, TEXTS_JUDGED), ...amounts.slice(0, TEXTS_JUDGED)].map(({ text }) => text);
  const inferred = inferDecimal(texts, field).decimal;
  return inferred ? { decimal: inferred } : { doubt: doubt.text };
}

/** As in "Cost (EUR)" or "cost_eur". */
function currencyOfName(name: string, { currency = null }: Clues): string | undefined {
  const [, ...later] = wordsOf(name);
  const signs = later.flatMap((word) => (isCurrency(word) && signSpelled(word)) || []);
  const sure = signs.filter(({ doubtful }) => !doubtful || says(name, MONEY_NAME));
  return (sure.length > 0 && currencyOfSigns(sure, currency)) || undefined;
}

/** The most digits after and before the decimal mark. */
function extentOf(rows: readonly Cell[][], index: number, column: LookupColumn) {
  let [places, digits] = [0, 0];
  for (const row of rows) {
    const [whole = '', fraction = ''] = withoutTrailingZeros(
      amountIn(row, index, column)?.amount ?? '',
    ).split('.');
    [places, digits] = [Math.max(places, fraction.length), Math.max(digits, whole.length)];
  }
  return { places, digits };
}

function distinctNames(keys: readonly string[]): string[] {
  const taken = new Set<string>();
  return keys.map((key, index) => {
    const wanted = key.replace(/[\s\p{Cc}]+/gu, ' ').trim() || `column_${index + 1}`;
    let name = wanted;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${wanted}_${number}`;
    taken.add(name.toLowerCase());
    return name;
  });
}
