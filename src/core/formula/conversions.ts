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

/** What is done, unasked, to an argument of another kind than the one that is taken. */
export function conversionsIn({ decimal, zone, order }: Notation): Signature[] {
  return [
    signature(['text'], 'number', (text) => {
      const number = readNumber(text, decimal);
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
