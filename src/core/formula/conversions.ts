import { readNumber } from '../clean/number.ts';
import type { DecimalMark } from '../clean/numeral.ts';
import { readTime, type TimeOptions } from '../clean/time.ts';
import { Failure } from './errors.ts';
import { fromNumber, toDecimal } from './exact.ts';
import { type Signature, signature } from './signature.ts';

/** How the field's recipe spells numbers and dates. */
export interface Notation extends TimeOptions {
  decimal?: DecimalMark;
}

const EITHER_WAY = /(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![.,]?\d)/;

/** A scraped column settles what `1.250` means by its other cells, but a formula sees one text at a time. */
export function unambiguous(text: string, decimal: DecimalMark | undefined): string {
  if (decimal || !EITHER_WAY.test(text)) return text;
  throw new Failure(`"${text}" can be read two ways. Set how the field is written, under More options`);
}

/** What is done, unasked, to an argument of another kind than the one that is taken. */
export function conversionsIn({ decimal, zone, order }: Notation): Signature[] {
  return [
    signature(['text'], 'number', (text) => {
      const number = readNumber(unambiguous(text, decimal), decimal);
      if (number === undefined) throw new Failure(`"${text}" is not a number`);
      return number === null ? null : fromNumber(number);
    }),
    signature(['text'], 'time', (text) => {
      const time = readTime(text, { zone, order });
      if (time === undefined) throw new Failure(`"${text}" is not a time`);
      return time;
    }),
    signature(['number'], 'text', (number) => `${toDecimal(number)} ${number.currency ?? ''}`.trim()),
    signature(['time'], 'text', (time) => new Date(time).toISOString()),
    signature(['boolean'], 'text', String),
  ];
}
