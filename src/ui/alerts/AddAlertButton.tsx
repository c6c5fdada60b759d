import { BellPlus } from 'lucide-react';
import type { Scope } from '../../core/alerts/rule.ts';
import { ask, attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';

interface Props {
  scope: Scope;
  /** The item's current price, for a rule on one item. */
  price?: string | null;
  label?: string;
}

export function AddAlertButton({ scope, price = null, label = 'Alert me' }: Props) {
  const collection = useCollection();
  async function open() {
    const { RuleDialog } = await import('./RuleDialog.tsx');
    await ask((close) => (
      <RuleDialog collection={collection} scope={scope} price={price} close={() => close()} />
    ));
  }
  return (
    <button type="button" className="button" onClick={() => attempt('The rule was not made', open)}>
      <BellPlus /> {label}
    </button>
  );
}
