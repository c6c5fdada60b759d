/** What a file and its source add to the amounts that a recipe has read. */
import { currencyCodeOf, money, moneyOf, type Value } from '../values.ts';
import { REASONS } from './flaws.ts';
import type { FileContext, Flaw } from './reading.ts';
import type { Recipe } from './schema.ts';

/** Completes a record's values in place. */
export function amountCompleter(
  { fields }: Recipe,
  { shifts = {}, currencyFor }: FileContext,
): (values: Value[], source: string, flaws: readonly Flaw[]) => void {
  const amounts = Object.entries(fields).flatMap(([name, { type }], index) =>
    type === 'money' ? [{ name, index, places: Object.hasOwn(shifts, name) ? shifts[name] : undefined }] : [],
  );
  const priceAt = amounts.find(({ name }) => name === 'price')?.index;
  return (values, source, flaws) => {
    for (const { name, index, places } of amounts) {
      if (places) values[index] = shiftedBy(places, values[index] ?? null);
      const stated = currencyCodeOf(values[index]);
      if (stated === null || !currencyFor) continue;
      if (stated !== '') {
        if (name === 'price') currencyFor(source, stated);
      } else if (!flaws.some(({ reason }) => reason === REASONS.currency)) {
        const ofPrice = priceAt === undefined ? null : currencyCodeOf(values[priceAt]);
        const currency = ofPrice || currencyFor(source, '');
        if (currency) values[index] = `${values[index]} ${currency}`;
      }
    }
  };
}

/** Moves an amount's decimal mark to the left. An amount with a fraction has not lost its mark, and stays. */
export function shiftedBy(places: number, value: Value): Value {
  const amount = moneyOf(value);
  if (!amount || amount.units % 10_000n !== 0n) return value;
  return money({ ...amount, units: amount.units / 10n ** BigInt(places) });
}
