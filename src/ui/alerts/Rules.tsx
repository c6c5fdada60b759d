import { useQuery } from '@tanstack/react-query';
import { Bell, X } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import { describeTrigger } from '../../core/alerts/alert.ts';
import type { Rule } from '../../core/alerts/rule.ts';
import { attempt, confirmLoss } from '../shared/ask.tsx';
import { tablesKey, useCollection } from '../shared/data.ts';
import { formatMoney } from '../shared/format.ts';
import { titleOf } from '../shared/values.tsx';
import { AddAlertButton } from './AddAlertButton.tsx';
import { describeScope } from './scope-text.ts';

export function Rules() {
  const { id, rules } = useCollection();
  const remove = (rule: Rule, name: string) =>
    attempt('The rule was not deleted', async () => {
      const loss =
        'Its alerts are deleted with it, read or not. Making the rule again does not bring them back.';
      if (await confirmLoss(`Delete the rule "${name}"?`, loss, 'Delete'))
        await store.deleteRule(id, rule.id);
    });
  return (
    <section className="card alert-rules" aria-label="Rules">
      <h2>Rules</h2>
      <ul>
        {rules.map((rule) => {
          const name = describeTrigger(rule.trigger, formatMoney);
          return (
            <li key={rule.id}>
              <span>
                {name}
                <small className="muted">
                  <Watched {...rule} />
                </small>
                <LackingRates {...rule} />
              </span>
              <button
                type="button"
                className="button quiet"
                aria-label={`Delete rule: ${name}`}
                title="Delete the rule and its alerts"
                onClick={() => remove(rule, name)}
              >
                <X />
              </button>
            </li>
          );
        })}
      </ul>
      <AddAlertButton scope={{}} label="New rule" />
      <p className="muted">
        To watch only some items, filter the <Link to="../items">items</Link> or open one, and choose Alert
        me.
      </p>
      <NotificationSwitch />
    </section>
  );
}

function Watched({ trigger, scope }: Rule) {
  const collection = useCollection();
  const { itemId = '' } = scope;
  const { data } = useQuery({
    queryKey: [...tablesKey(collection), 'watched', itemId],
    queryFn: () => store.detailItem(collection.id, itemId),
    enabled: itemId !== '',
  });
  if (!itemId) return trigger.kind === 'unhealthy' ? (scope.source ?? 'all sources') : describeScope(scope);
  if (data === null) return 'an item that is no longer here';
  return data && <Link to={`../items/${itemId}`}>{titleOf(data.item, collection.columns)}</Link>;
}

function LackingRates({ id, trigger, scope }: Rule) {
  const collection = useCollection();
  const { data = [] } = useQuery({
    queryKey: [...tablesKey(collection), 'lacking rates', id],
    queryFn: () => store.currenciesLackingRates(collection.id, { id, trigger, scope }),
  });
  if (data.length === 0) return null;
  const codes = data.filter((code) => code !== null);
  return (
    <small className="stock out" role="status">
      {codes.length > 0 && (
        <>
          It cannot fire for prices in {codes.join(', ')}, for lack of a rate.{' '}
          <Link to="/rates">Add rates</Link>{' '}
        </>
      )}
      {codes.length < data.length && 'It cannot fire for prices that have no currency.'}
    </small>
  );
}

function NotificationSwitch() {
  const [permission, setPermission] = useState(globalThis.Notification?.permission);
  if (permission === 'default') {
    return (
      <button
        type="button"
        className="button"
        onClick={() => Notification.requestPermission().then(setPermission)}
      >
        <Bell /> Allow notifications
      </button>
    );
  }
  return (
    <p className="muted">
      {permission === 'granted'
        ? 'Each import with alerts shows one system notification.'
        : 'This browser blocks system notifications. Its site settings can allow them.'}
    </p>
  );
}
