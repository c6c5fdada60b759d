import { BellPlus, BellRing } from 'lucide-react';
import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import { isSameRule } from '../alerts/same-rule.ts';
import { attempt } from '../shared/ask.tsx';
import { useCollection } from '../shared/data.ts';

const RULE = { trigger: { kind: 'undercut' }, scope: {} } as const;

export function UndercutButton() {
  const { id, rules } = useCollection();
  if (rules.some((rule) => isSameRule(rule, RULE)))
    return (
      <Link className="button" to={`/c/${id}/alerts`}>
        <BellRing /> Undercuts alert you
      </Link>
    );
  const save = () => store.saveRule(id, { id: crypto.randomUUID(), ...RULE });
  return (
    <button type="button" className="button" onClick={() => attempt('The rule was not made', save)}>
      <BellPlus /> Alert me when undercut
    </button>
  );
}
