import { type ComponentProps, useId } from 'react';
import { moneyOf } from '../../core/values.ts';
import { readTarget } from './target.ts';

interface Props extends Omit<ComponentProps<'input'>, 'value'> {
  name: string;
  /** The present price, packed. */
  price: string;
  value: string;
}

export function TargetInput({ name, price, ...input }: Props) {
  const noteId = useId();
  const { units = 0n, currency = null } = moneyOf(price) ?? {};
  const target = readTarget(input.value, currency);
  const isBelow = units < (moneyOf(target)?.units ?? 0n);
  return (
    <span className="target">
      <input
        {...input}
        aria-label={`Target for ${name}`}
        aria-invalid={target === null}
        aria-describedby={noteId}
        inputMode="decimal"
        autoComplete="off"
        placeholder="optional"
      />{' '}
      <span className="muted">{currency}</span>
      <small id={noteId} className={target === null ? 'rise' : 'drop'}>
        {target === null ? `Not a price${currency ? ` in ${currency}` : ''}` : isBelow && 'Already below'}
      </small>
    </span>
  );
}
