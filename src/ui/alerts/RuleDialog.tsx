import { useState } from 'react';
import { store } from '../../client/store.ts';
import type { Scope, Trigger } from '../../core/alerts/rule.ts';
import { scopeOf } from '../../core/alerts/scope.ts';
import { messageOf } from '../../core/errors.ts';
import { faultsOf } from '../../core/items/conditions.ts';
import { describeFilter } from '../../core/items/describe-filter.ts';
import type { Filter } from '../../core/items/filter.ts';
import { followedIn, SHELF_PRICE, unitIndex, wordsFor } from '../../core/recipe/followed.ts';
import { MONEY_DECIMALS, money, moneyOf } from '../../core/values.ts';
import type { CollectionView } from '../../core/views.ts';
import { formatMoney, labelOf } from '../../display/format.ts';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { Select } from '../shared/Select.tsx';
import { isSameRule } from './same-rule.ts';

type Kind = Trigger['kind'];

/** The kinds of rule that make sense for these items, each with its label. */
function kindsFor(
  { columns, ownSource, watchedLinks }: CollectionView,
  scope: Scope,
): (readonly [Kind, string])[] {
  const followed = followedIn(columns);
  const price = followed && `The ${wordsFor(followed)}`;
  const { itemId, search, source, ...byFields } = scope;
  const hasConditions = Object.values(byFields).some((value) => value !== undefined);
  const labels: Record<Kind, string | false | undefined> = {
    drop: price && `${price} drops`,
    rise: price && `${price} rises`,
    below: price && `${price} is below`,
    'all-time-low': price && `${price} reaches an all-time low`,
    undercut:
      price &&
      ownSource !== undefined &&
      (source ?? ownSource) === ownSource &&
      `A rival undercuts ${ownSource}`,
    'back-in-stock': columns.some(({ name }) => name === 'in_stock') && 'It is back in stock',
    enters: hasConditions && 'An item is new, or changes to match',
    new: !itemId && 'An item is new',
    delisted: 'It is delisted',
    changed: 'Any tracked field changes',
    unhealthy: !(itemId || search || hasConditions) && 'A scrape is unhealthy',
    'no-price':
      watchedLinks > 0 &&
      !(itemId || search || source || hasConditions) &&
      'A watched link gives no price for a day',
  };
  return Object.entries(labels).flatMap(([kind, label]) => (label ? [[kind as Kind, label] as const] : []));
}

interface Props {
  collection: CollectionView;
  filter: Scope & Filter;
  viewId?: string;
  price: string | null;
  close(): void;
}

export function RuleDialog({ collection, filter, viewId: givenViewId, price, close }: Props) {
  const [viewId, setViewId] = useState(givenViewId);
  const view = collection.views.find(({ id }) => id === viewId);
  const mayPickView = collection.views.length > 0 && Object.keys(filter).length === 0;
  const { scope, leftOut } = scopeOf(view?.filter ?? filter);
  const faults = faultsOf(scope, collection);
  const followed = followedIn(collection.columns);
  const kinds = kindsFor(collection, scope);
  const [chosenKind, setKind] = useState<Kind>();
  const preferred = [
    chosenKind,
    price !== null && 'below',
    Boolean(view ?? scope.conditions) && 'enters',
  ] as const;
  const possible = kinds.map(([one]) => one);
  const kind = preferred.find((one) => one && possible.includes(one)) || (possible[0] ?? 'changed');
  const isOfOneUnit =
    scope.itemId || scope.conditions?.some(({ field, oneOf }) => field === 'unit' && oneOf?.length === 1);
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
      field: followed?.name === SHELF_PRICE ? undefined : followed?.name,
    };
  }
  async function save() {
    const trigger = triggerOf();
    if (collection.rules.some((rule) => isSameRule(rule, { trigger, scope })))
      return setError('There is such a rule already.');
    await store
      .saveRule(collection.id, { id: crypto.randomUUID(), trigger, scope, viewId: view?.id })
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
          <button type="submit" className="button primary" disabled={faults.length > 0}>
            Add rule
          </button>
        </>
      }
    >
      {mayPickView && (
        <Select
          label="Watch"
          none="All items"
          value={viewId}
          options={collection.views.map(({ id, name }) => [id, name] as const)}
          onChange={setViewId}
        />
      )}
      <Select
        label="Alert when"
        value={kind}
        options={kinds}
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
          {labelOf(followed?.name ?? SHELF_PRICE)}
          {currency && ` in ${currency}`}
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
        It watches{' '}
        {kind === 'unhealthy'
          ? (scope.source ?? 'all sources')
          : kind === 'no-price'
            ? 'watched links'
            : scope.itemId
              ? 'this item'
              : describeFilter(scope, collection)}
        , from the next import on.
        {kind === 'below' && ' A price that is already below alerts at once.'}
        {kind === 'undercut' &&
          ` Only items of ${collection.ownSource} count, against the same products elsewhere.`}
        {view && ` It keeps this filter if the view “${view.name}” is changed or deleted.`}
      </p>
      {leftOut.length > 0 && (
        <p className="notice">
          A rule cannot go by {leftOut.join(' or ')}, so it leaves that part of the filter out.
        </p>
      )}
      {kind === 'below' && unitIndex(collection.columns) !== -1 && !isOfOneUnit && (
        <p className="notice">
          The amount is for any unit: a litre, a kilogram or a piece. To mean one, filter by unit.
        </p>
      )}
      {(error || faults.length > 0) && (
        <p className="notice error" role="alert">
          {error || faults.join(' ')}
        </p>
      )}
    </Dialog>
  );
}
