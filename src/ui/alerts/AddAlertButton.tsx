import { BellPlus } from 'lucide-react';
import type { Scope } from '../../core/alerts/rule.ts';
import type { Filter } from '../../core/items/filter.ts';
import { ask, attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';

interface Props {
  scope: Scope & Filter;
  /** The saved view that the scope is the filter of. */
  viewId?: string;
  /** The item's current amount in the followed field, for a rule on one item. */
  price?: string | null;
  label?: string;
}

export function AddAlertButton({ scope, viewId, price = null, label = 'Alert me' }: Props) {
  const collection = useCollection();
  async function open() {
    const { RuleDialog } = await import('./RuleDialog.tsx');
    await ask((close) => (
      <RuleDialog
        collection={collection}
        filter={scope}
        viewId={viewId}
        price={price}
        close={() => close()}
      />
    ));
  }
  return (
    <button type="button" className="button" onClick={() => attempt('The rule was not made', open)}>
      <BellPlus /> {label}
    </button>
  );
}
