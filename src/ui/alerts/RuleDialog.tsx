import { useState } from 'react';
import { store } from '../../client/store.ts';
import type { Scope, Trigger } from '../../core/alerts/rule.ts';
import { messageOf } from '../../core/errors.ts';
import { MONEY_DECIMALS, money, moneyOf } from '../../core/values.ts';
import type { CollectionView } from '../../core/views.ts';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { formatMoney } from '../shared/format.ts';
import { Select } from '../shared/Select.tsx';
import { isSameRule } from './same-rule.ts';
import { describeScope } from './scope-text.ts';

type Kind = Trigger['kind'];

const KINDS: [kind: Kind, label: string, needs?: string][] = [
  ['drop', 'The price drops', 'price'],
  ['rise', 'The price rises', 'price'],
  ['below', 'The price is below', 'price'],
  ['all-time-low', 'The price reaches an all-time low', 'price'],
  ['back-in-stock', 'It is back in stock', 'in_stock'],
  ['new', 'An item is new'],
  ['delisted', 'It is delisted'],
  ['changed', 'Any tracked field changes'],
  ['unhealthy', 'A scrape is unhealthy'],
];

interface Props {
  collection: CollectionView;
  scope: Scope;
  price: string | null;
  close(): void;
}

export function RuleDialog({ collection, scope, price, close }: Props) {
  const isOfItems = Object.entries(scope).some(([name, value]) => name !== 'source' && value !== undefined);
  const kinds = KINDS.filter(
    ([kind, , needs]) =>
      (!needs || collection.columns.some(({ name }) => name === needs)) &&
      !(kind === 'unhealthy' && isOfItems) &&
      !(kind === 'new' && scope.itemId),
  );
  const [kind, setKind] = useState<Kind>(price ? 'below' : (kinds[0]?.[0] ?? 'changed'));
  const [percent, setPercent] = useState('10');
  const [amount, setAmount] = useState('');
  const [error, setError] = useState('');
  const currency = price ? (moneyOf(price)?.currency ?? null) : collection.currency;

  function triggerOf(): Trigger {
    if (kind === 'drop' || kind === 'rise') return { kind, percent: Number(percent) };
    if (kind !== 'below') return { kind };
    return {
      kind,
      price: money({ units: BigInt(Math.round(Number(amount) * 10 ** MONEY_DECIMALS)), currency }),
    };
  }
  async function save() {
    const trigger = triggerOf();
    if (collection.rules.some((rule) => isSameRule(rule, { trigger, scope })))
      return setError('There is such a rule already.');
    await store
      .saveRule(collection.id, { id: crypto.randomUUID(), trigger, scope })
      .then(close, (failure) => setError(messageOf(failure)));
  }

  return (
    <Dialog
      title="New alert rule"
      onCancel={close}
      onSubmit={save}
      actions={
        <>
          <CancelButton onClick={close} />
          <button type="submit" className="button primary">
            Add rule
          </button>
        </>
      }
    >
      <Select
        label="Alert when"
        value={kind}
        options={kinds.map(([one, label]) => [one, label] as const)}
        onChange={(chosen) => chosen && setKind(chosen)}
      />
      {(kind === 'drop' || kind === 'rise') && (
        <label className="labelled">
          By at least (percent)
          <input
            type="number"
            required
            min={0.01}
            max={kind === 'drop' ? 100 : undefined}
            step="any"
            value={percent}
            onChange={({ target }) => setPercent(target.value)}
          />
        </label>
      )}
      {kind === 'below' && (
        <label className="labelled">
          Price{currency && ` in ${currency}`}
          <input
            type="number"
            required
            min={0}
            step="any"
            placeholder={price ? `Now ${formatMoney(price)}` : undefined}
            value={amount}
            onChange={({ target }) => setAmount(target.value)}
          />
        </label>
      )}
      <p className="muted">
        It watches {kind === 'unhealthy' ? (scope.source ?? 'all sources') : describeScope(scope)}, from the
        next import on.
        {kind === 'below' && ' A price that is already below alerts at once.'}
      </p>
      {error && (
        <p className="notice error" role="alert">
          {error}
        </p>
      )}
    </Dialog>
  );
}
