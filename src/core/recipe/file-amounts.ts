/** What a file and its source add to the amounts that a recipe has read. */
import { currencyCodeOf, money, moneyOf, type Value } from '../values.ts';
import { REASONS } from './flaws.ts';
import type { FileContext, Flaw } from './reading.ts';
import type { Recipe } from './schema.ts';

type Completer = (values: Value[], source: string, flaws: readonly Flaw[]) => void;

/** For each field that is money, what completes its value in place. */
export function amountCompleters(
  { fields }: Recipe,
  { shifts = {}, currencyFor }: FileContext,
): (Completer | undefined)[] {
  const priceAt = Object.keys(fields).indexOf('price');
  return Object.entries(fields).map(([name, { type, from }], index) => {
    if (type !== 'money') return undefined;
    const places = from && Object.hasOwn(shifts, name) ? shifts[name] : undefined;
    return (values, source, flaws) => {
      if (places) values[index] = shiftedBy(places, values[index] ?? null);
      const stated = currencyCodeOf(values[index]);
      if (stated === null || !currencyFor) return;
      if (stated !== '') {
        if (name === 'price') currencyFor(source, stated);
      } else if (!flaws.some(({ reason }) => reason === REASONS.currency)) {
        const currency = (priceAt >= 0 && currencyCodeOf(values[priceAt])) || currencyFor(source, '');
        if (currency) values[index] = `${values[index]} ${currency}`;
      }
    };
  });
}

/** Moves an amount's decimal mark to the left. An amount with a fraction has not lost its mark, and stays. */
export function shiftedBy(places: number, value: Value): Value {
  const amount = moneyOf(value);
  if (!amount || amount.units % 10_000n !== 0n) return value;
  return money({ ...amount, units: amount.units / 10n ** BigInt(places) });
}
