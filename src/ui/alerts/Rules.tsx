import { useQuery } from '@tanstack/react-query';
import { Bell, X } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { store } from '../../client/store.ts';
import { describeTrigger } from '../../core/alerts/alert.ts';
import type { Rule } from '../../core/alerts/rule.ts';
import { priceFieldOf, scopeOf } from '../../core/alerts/scope.ts';
import { faultsOf } from '../../core/items/conditions.ts';
import { describeFilter } from '../../core/items/describe-filter.ts';
import { followedIn } from '../../core/recipe/followed.ts';
import { formatMoney } from '../../display/format.ts';
import { attempt, confirmLoss } from '../shared/ask.tsx';
import { tablesKey, useCollection } from '../shared/data.ts';
import { titleOf } from '../shared/values.tsx';
import { AddAlertButton } from './AddAlertButton.tsx';
import { isSameRule } from './same-rule.ts';

const PRICE_KINDS = ['drop', 'rise', 'below', 'all-time-low', 'undercut'];

export function Rules() {
  const { id, rules, columns } = useCollection();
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
          const name = describeTrigger(rule.trigger, formatMoney, followedIn(columns)?.name);
          return (
            <li key={rule.id}>
              <span>
                {name}
                <small className="muted">
                  <Watched {...rule} />
                </small>
                <OfView {...rule} />
                <Faults {...rule} />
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

/** What a rule watches. `isPlain` leaves out the link to an item. */
export function Watched({ trigger, scope, isPlain }: Rule & { isPlain?: boolean }) {
  const collection = useCollection();
  const { itemId = '' } = scope;
  const { data } = useQuery({
    queryKey: [...tablesKey(collection), 'watched', itemId],
    queryFn: () => store.detailItem(collection.id, itemId),
    enabled: itemId !== '',
  });
  if (trigger.kind === 'no-price') return 'watched links';
  if (!itemId)
    return trigger.kind === 'unhealthy' ? (scope.source ?? 'all sources') : describeFilter(scope, collection);
  if (data === null) return 'an item that is not here';
  const title = data && titleOf(data.item, collection.columns);
  return title && !isPlain ? <Link to={`../items/${itemId}`}>{title}</Link> : title;
}

function OfView({ id, trigger, scope, viewId }: Rule) {
  const collection = useCollection();
  const view = collection.views.find((one) => one.id === viewId);
  if (!view) return null;
  const updated = { id, trigger, scope: scopeOf(view.filter).scope, viewId };
  const link = <Link to={`../items?view=${encodeURIComponent(view.id)}`}>{view.name}</Link>;
  if (isSameRule(updated, { trigger, scope })) return <small className="muted">The view {link}</small>;
  async function update() {
    const loss = `It will watch ${describeFilter(updated.scope, collection)}, from the next import on. Its alerts so far are deleted.`;
    if (await confirmLoss('Give the rule the filter that its view has now?', loss, 'Update'))
      await store.saveRule(collection.id, updated);
  }
  return (
    <small className="muted">
      The view {link} has changed since.{' '}
      <button type="button" className="link" onClick={() => attempt('The rule was not updated', update)}>
        Update the rule
      </button>
    </small>
  );
}

function Faults({ trigger, scope }: Rule) {
  const collection = useCollection();
  const faults = faultsOf(scope, collection);
  if (PRICE_KINDS.includes(trigger.kind) && !priceFieldOf(trigger, collection.columns))
    faults.push(trigger.kind === 'below' ? 'The field of its amount is gone.' : 'No price is followed.');
  if (trigger.kind === 'undercut' && !collection.sources.some(({ name }) => name === collection.ownSource))
    faults.push('No source is your shop. Choose one on the Shops screen.');
  if (faults.length === 0 || collection.columns.length === 0) return null;
  return (
    <small className="stock out" role="status">
      It cannot fire. {faults.join(' ')}
    </small>
  );
}

function LackingRates({ id, trigger, scope }: Rule) {
  const collection = useCollection();
  const { data = [] } = useQuery({
    queryKey: [...tablesKey(collection), 'lacking rates', id, scope],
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
