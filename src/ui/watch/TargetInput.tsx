import { type ComponentProps, useId } from 'react';
import { Link } from 'react-router';
import { dayOf } from '../../core/days.ts';
import { type Money, moneyOf } from '../../core/values.ts';
import { readTarget } from './target.ts';
import { useLatestRates } from './use-rates.ts';

interface Props extends Omit<ComponentProps<'input'>, 'value'> {
  name: string;
  /** The present price, packed. */
  price: string | undefined;
  /** The target's, which stays when the shop changes its own. */
  currency: string | null;
  value: string;
}

export function TargetInput({ name, price, currency, ...input }: Props) {
  const noteId = useId();
  const target = readTarget(input.value, currency);
  const [present, wanted] = [moneyOf(price), moneyOf(target)];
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
      <small id={noteId}>
        {target === null && <span className="rise">Not a price{currency && ` in ${currency}`}</span>}
        {present && wanted && <Comparison price={present} target={wanted} />}
      </small>
    </span>
  );
}

function Comparison({ price, target }: { price: Money; target: Money }) {
  const rates = useLatestRates();
  if (!rates) return null;
  const converted = rates.convert(price, target.currency, dayOf(Date.now()));
  if (converted) return converted.units < target.units && <span className="drop">Already below</span>;
  return (
    <span className="warn">
      Cannot be compared with {price.currency ?? 'this price'}.{' '}
      {price.currency && target.currency ? (
        <Link to="/rates">Add a rate</Link>
      ) : (
        'Clear it, and set it again.'
      )}
    </span>
  );
}
