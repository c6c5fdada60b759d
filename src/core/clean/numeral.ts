export type DecimalMark = ',' | '.';

/** Digits with their separators, such as `1 299,50`, `1,23,456.7` or `.75`. A `·` is always a decimal point. */
export const NUMERAL = String.raw`(?:\d{1,3}(?: \d{3}(?!\d)){1,6}(?:[.,·]\d+)?|\d+(?:[.,'·]\d+){0,8}|(?<![\p{L}\d/])\.\d{1,2}(?![.,]?\d)|(?<=^-?)[.,]\d+(?![.,]?\d))`;

/** Thousands, the lakhs and crores of South Asia, or Colombia's `1'299.900`. */
const GROUPED =
  /^(?:\d+|[1-9]\d{0,2}([ .,'])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}|[1-9]\d{0,2}'\d{3}[.,]\d{3})$/;
const EITHER_WAY = /^[1-9]\d{0,2}([.,])\d{3}$/;
const LAST_PART = /^(.*)([ .,'·])(\d+)$/;

export const otherMark = (mark: DecimalMark): DecimalMark => (mark === ',' ? '.' : ',');

/** The separator of a numeral such as `1.217`, which may be a decimal mark or may group thousands. */
export function ambiguousMarkOf(numeral: string): DecimalMark | undefined {
  return EITHER_WAY.exec(numeral)?.[1] as DecimalMark | undefined;
}

/** The decimal mark that a numeral proves its writer to use. */
export function provenMarkOf(numeral: string): DecimalMark | undefined {
  const mark = LAST_PART.exec(numeral)?.[2];
  if ((mark !== ',' && mark !== '.') || ambiguousMarkOf(numeral)) return undefined;
  const amount = amountOf(numeral, mark);
  if (amount === undefined) return undefined;
  if (!amount.includes('.')) return otherMark(mark);
  return numeral.indexOf(mark) === numeral.lastIndexOf(mark) ? mark : undefined;
}

/** A numeral as a plain decimal string, or undefined if it is malformed. `decimal` settles `1.217` alone. */
export function amountOf(numeral: string, decimal: DecimalMark): string | undefined {
  const [, head = numeral, mark = '', tail = ''] = LAST_PART.exec(numeral) ?? [];
  const [whole, fraction] = groupsThousands(head, mark, tail, decimal) ? [numeral, ''] : [head || '0', tail];
  if (!GROUPED.test(whole)) return undefined;
  const digits = whole.replace(/\D/g, '').replace(/^0+(?=\d)/, '');
  return fraction ? `${digits}.${fraction}` : digits;
}

function groupsThousands(head: string, mark: string, tail: string, decimal: DecimalMark): boolean {
  if (tail.length !== 3 || mark === '·') return false;
  if (mark === ' ' || mark === "'" || head.includes(mark)) return true;
  return /^[1-9]\d{0,2}(?:'\d{3})?$/.test(head) && mark !== decimal;
}

/** An amount times a power of ten, exactly. */
export function shifted(amount: string, places: number): string {
  if (places === 0) return amount;
  const [whole = '', fraction = ''] = amount.split('.');
  const point = whole.length + places;
  const digits = '0'.repeat(Math.max(0, 1 - point)) + (whole + fraction).padEnd(point, '0');
  const cut = Math.max(point, 1);
  const rest = digits.slice(cut);
  return digits.slice(0, cut).replace(/^0+(?=\d)/, '') + (rest && `.${rest}`);
}

/** A number as programs print it, such as `-1.5` or `1.2E+06`, as a plain decimal string. */
export function expanded(printed: string): string | undefined {
  const [, sign, digits, exponent = 0] = /^(-?)(\d+(?:[.,]\d+)?)(?:e([+-]?\d{1,3}))?$/i.exec(printed) ?? [];
  return digits && sign + shifted(digits.replace(',', '.'), Number(exponent));
}
