import { outcomeOf } from '../../core/deals/deal.ts';
import type { Column } from '../../core/recipe/columns.ts';
import { money, moneyOf, type Value } from '../../core/values.ts';
import { formatRounded } from '../../display/rounded.ts';
import { valueNamed } from '../shared/values.tsx';
import { lackingField } from './deal-fields.ts';
import { needsOf, WHY_UNREAD } from './deal-wording.ts';

/** What an item's deal needs and comes to. Nothing if it has no deal. */
export function DealTerms({ columns, values }: { columns: readonly Column[]; values: readonly Value[] }) {
  if (lackingField(columns)) return null;
  const text = String(valueNamed('promotion', values, columns) ?? '');
  const price = moneyOf(valueNamed('price', values, columns));
  const outcome = price && outcomeOf(price, text, moneyOf(valueNamed('regular_price', values, columns)));
  if (!outcome) return null;
  const needs = outcome.status === 'lower' && needsOf(outcome.offer);
  return (
    <p role="note" aria-label="Deal" style={{ overflowWrap: 'anywhere' }}>
      <q>{text}</q>{' '}
      {outcome.status === 'lower' && (
        <>
          comes to <strong className="drop">{formatRounded(money(outcome.price))} each</strong>
          {needs && ` ${needs}`}.
        </>
      )}
      {outcome.status === 'no lower' && 'is no cheaper than the shelf price.'}
      {outcome.status === 'in the price' && 'is already in the shelf price.'}
      {outcome.status === 'unread' && `could not be worked out: ${WHY_UNREAD[outcome.reason]}.`}
    </p>
  );
}
