/** Every function of a formula. `docs/formulas.md` describes them. None reads a clock, or anything but its arguments. */
import { readPrice } from '../clean/money.ts';
import { effectivePrice } from '../deals/deal.ts';
import { packSizeOf } from '../sizes/pack-size.ts';
import { type Notation, unambiguous } from './conversions.ts';
import { dateFunctionsIn } from './date-functions.ts';
import { Failure } from './errors.ts';
import {
  compare,
  type Exact,
  floor,
  fromDecimal,
  fromMoney,
  negate,
  round,
  toInteger,
  toMoney,
} from './exact.ts';
import { type Signature, signature, takingEmpty, takingSeveral } from './signature.ts';
import { TEXT_FUNCTIONS } from './text-functions.ts';

const extreme = (sign: number) => [
  takingSeveral('number', 'number', (...numbers) =>
    numbers.reduce((best, next) => (!best || (next && compare(next, best) === sign) ? next : best), null),
  ),
];

const ofNumber = (run: (number: Exact) => Exact) => signature(['number'], 'number', run);

const dealPrice = (price: Exact | null, promotion: string | null, regular?: Exact | null) =>
  price && promotion
    ? fromMoney(effectivePrice(toMoney(price), promotion, regular && toMoney(regular)))
    : price;

let last: { text: string; size: ReturnType<typeof packSizeOf> } | undefined;

/** A record's size and its unit are asked for one after the other. */
function sizeIn(texts: (string | null)[]): ReturnType<typeof packSizeOf> {
  for (const text of texts) {
    if (text === null) continue;
    if (last?.text !== text) last = { text, size: packSizeOf(text) };
    if (last.size) return last.size;
  }
  return undefined;
}

export function functionsIn({ zone, decimal }: Notation): Record<string, Signature[]> {
  return {
    number: [ofNumber((number) => ({ ...number, currency: null, free: false }))],
    money: [
      signature(['text'], 'number', (text) => {
        const price = readPrice(unambiguous(text, decimal), null, decimal);
        if (!price) throw new Failure(`"${text}" is not an amount`);
        return { ...fromDecimal(price.amount), currency: price.currency, free: price.free === true };
      }),
      signature(['number', 'text'], 'number', (number, code) => {
        if (!/^[A-Z]{3}$/i.test(code)) throw new Failure(`"${code}" is not a currency's code`);
        return { ...number, currency: code.toUpperCase() };
      }),
    ],
    currency: [signature(['number'], 'text', ({ currency }) => currency)],
    round: [
      ofNumber(round),
      signature(['number', 'number'], 'number', (number, places) => round(number, toInteger(places))),
    ],
    floor: [ofNumber(floor)],
    ceil: [ofNumber((number) => negate(floor(negate(number))))],
    abs: [ofNumber((number) => (number.numerator < 0n ? negate(number) : number))],
    min: extreme(-1),
    max: extreme(1),
    ...TEXT_FUNCTIONS,
    ...dateFunctionsIn(zone),
    deal_price: [
      takingEmpty(['number', 'text'], 'number', dealPrice),
      takingEmpty(['number', 'text', 'number'], 'number', dealPrice),
    ],
    pack_size: [
      takingSeveral('text', 'number', (...texts) => {
        const size = sizeIn(texts);
        return size ? fromDecimal(size.amount) : null;
      }),
    ],
    pack_unit: [takingSeveral('text', 'text', (...texts) => sizeIn(texts)?.unit ?? null)],
  };
}
