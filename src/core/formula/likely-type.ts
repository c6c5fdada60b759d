import type { FieldType } from '../recipe/field-types.ts';
import type { Value } from '../values.ts';
import type { Formula } from './compile.ts';
import { Failure } from './errors.ts';

const EXAMPLES: Partial<Record<FieldType, Value>> = {
  money: '70000 EUR',
  number: 3,
  time: 0,
  stock: true,
  boolean: true,
};

/** Whether a number is money shows only in its value, as `price / regular_price` is none, so it is tried on an example. */
export function likelyTypeOf(
  { kind = 'text', uses, evaluate }: Formula,
  fields: readonly { type: FieldType }[],
): FieldType {
  if (kind !== 'number') return kind === 'pattern' ? 'text' : kind;
  const usesMoney = [...uses.keys()].some((index) => fields[index]?.type === 'money');
  try {
    const result = evaluate(fields.map(({ type }) => EXAMPLES[type] ?? '1 kg'));
    if (result && typeof result === 'object' && 'currency' in result)
      return result.currency ? 'money' : 'number';
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
  }
  return usesMoney ? 'money' : 'number';
}
