import type { Value } from '../../core/values.ts';
import { useCollection } from '../shared/data.ts';
import { ValueText } from '../shared/values.tsx';
import { useAmounts } from './use-amounts.ts';

/** One of the values of an item, or of a row of its history. */
export function FieldValue({ values, column }: { values: readonly Value[]; column: number }) {
  const field = useCollection().columns[column];
  const { format } = useAmounts();
  const amount = field?.type === 'money' && format(values[column], values, field);
  return amount ? <span>{amount}</span> : <ValueText value={values[column]} type={field?.type ?? 'text'} />;
}
