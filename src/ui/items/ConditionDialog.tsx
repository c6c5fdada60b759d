import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { store } from '../../client/store.ts';
import { DAY, dayOf } from '../../core/days.ts';
import { comparesValue, faultOf } from '../../core/items/conditions.ts';
import { nearestDate } from '../../core/items/describe-filter.ts';
import { type Field, fieldNamed, fieldWords, KINDS, OWN_FIELDS } from '../../core/items/fields.ts';
import type { Condition, Filter } from '../../core/items/filter.ts';
import type { CollectionView, FieldSummary } from '../../core/views.ts';
import { formatNumber, labelOf } from '../../display/format.ts';
import { ask } from '../shared/ask.tsx';
import { DayInput, dayIn } from '../shared/DayInput.tsx';
import { CancelButton, Dialog } from '../shared/Dialog.tsx';
import { tablesKey } from '../shared/data.ts';
import { Select } from '../shared/Select.tsx';
import { numberIn } from './list-url.ts';
import type { List } from './use-list.ts';
import { ValuePicker } from './ValuePicker.tsx';

const MODES = {
  oneOf: 'is one of',
  contains: 'contains',
  range: 'is within',
  empty: 'is empty',
  filled: 'is not empty',
};
type Mode = keyof typeof MODES;
type Parts = Omit<Condition, 'field' | 'kind'>;

export async function askForCondition(collection: CollectionView, list: List, index?: number) {
  const { conditions = [] } = list.filter;
  const at = index ?? conditions.length;
  const others = { ...list.filter, conditions: conditions.toSpliced(at, 1) };
  const given = conditions[at] && !faultOf(conditions[at], collection.columns) ? conditions[at] : undefined;
  const made = await ask<Condition>((reply) => <ConditionDialog {...{ collection, others, given, reply }} />);
  if (made) list.setConditions(conditions.toSpliced(at, 1, made));
}

interface Props {
  collection: CollectionView;
  /** The rest of the filter, which the counts take into account. */
  others: Filter;
  given: Condition | undefined;
  reply(condition?: Condition): void;
}

function ConditionDialog({ collection, others, given, reply }: Props) {
  const { columns } = collection;
  const [field, setField] = useState(given && fieldNamed(given.field, columns));
  const [parts, setParts] = useState<Parts>(given ?? {});
  const [chosenMode, setMode] = useState(given && modeOf(given));
  const { data: summary, error } = useQuery({
    queryKey: [...tablesKey(collection), 'field', field?.name, others],
    queryFn: () => store.summariseField(collection.id, others, field?.name ?? ''),
    enabled: field !== undefined,
  });
  const modes = field && summary ? modesFor(field, summary, parts) : [];
  const mode = modes.find((one) => one === chosenMode) ?? modes[0];
  const currency = parts.currency === undefined ? summary?.currency : parts.currency;
  const condition = field && mode && conditionOf(field, mode, { ...parts, currency });
  const isBackwards = mode === 'range' && (parts.min ?? -Infinity) > (parts.max ?? Infinity);
  const change = (changed: Parts) => setParts({ ...parts, ...changed });

  return (
    <Dialog
      title="Filter by a field"
      onCancel={() => reply()}
      onSubmit={() => reply(condition)}
      actions={
        <>
          <CancelButton onClick={() => reply()} />
          <button type="submit" className="button primary" disabled={!condition || isBackwards}>
            Apply
          </button>
        </>
      }
    >
      <div className="condition-pair">
        <Select
          label="Field"
          none={field ? undefined : 'Choose a field'}
          value={field?.name}
          options={[...columns, ...OWN_FIELDS].map(({ name }) => [name, labelOf(fieldWords(name))] as const)}
          onChange={(name = '') => {
            setField(fieldNamed(name, columns));
            setParts({});
            setMode(undefined);
          }}
        />
        {mode && (
          <Select
            label="Test"
            value={mode}
            options={modes.map((one) => [one, MODES[one]] as const)}
            onChange={(chosen) => setMode(chosen)}
          />
        )}
      </div>
      {field && mode === 'oneOf' && (
        <ValuePicker
          key={field.name}
          type={field.type}
          values={summary?.values ?? []}
          chosen={parts.oneOf ?? []}
          onChange={(oneOf) => change({ oneOf })}
        />
      )}
      {mode === 'contains' && (
        <label className="labelled">
          Text
          <input value={parts.contains ?? ''} onChange={({ target }) => change({ contains: target.value })} />
        </label>
      )}
      {field && mode === 'range' && (
        <Bounds
          key={field.name}
          field={field}
          parts={parts}
          range={summary?.range}
          currency={currency}
          onChange={change}
        />
      )}
      {(isBackwards || error) && (
        <p className="notice error" role="alert">
          {error?.message ?? 'The range ends before it starts.'}
        </p>
      )}
    </Dialog>
  );
}

function modeOf({ oneOf, contains, isEmpty }: Condition): Mode {
  if (isEmpty !== undefined) return isEmpty ? 'empty' : 'filled';
  return oneOf ? 'oneOf' : contains === undefined ? 'range' : 'contains';
}

/** The most useful first. */
function modesFor({ name, type }: Field, { values }: FieldSummary, { oneOf }: Parts): Mode[] {
  const kind = KINDS[type];
  const picked: Mode[] = values || oneOf ? ['oneOf'] : [];
  if (kind === 'boolean') return [...picked, 'empty', 'filled'];
  if (kind !== 'text') return ['range', ...picked, 'empty', 'filled'];
  const isLabel = type === 'text' && !['name', 'key'].includes(name);
  return [...(isLabel ? picked : []), 'contains', ...(isLabel ? [] : picked), 'empty', 'filled'];
}

/** Undefined while it asks nothing. */
function conditionOf({ name, type }: Field, mode: Mode, parts: Parts): Condition | undefined {
  const { oneOf, contains, min, max, currency } = parts;
  const about = { field: name, kind: KINDS[type] };
  if (mode === 'empty' || mode === 'filled') return { ...about, isEmpty: mode === 'empty' };
  const asked = {
    oneOf: { oneOf: oneOf?.length ? oneOf : undefined },
    contains: { contains: contains?.trim() || undefined },
    range: { min, max },
  }[mode];
  const condition = { ...about, ...asked, ...(type === 'money' && { currency }) };
  return comparesValue(condition) ? condition : undefined;
}

interface BoundsProps {
  field: Field;
  parts: Parts;
  range: FieldSummary['range'] | undefined;
  currency: string | null | undefined;
  onChange(parts: Parts): void;
}

function Bounds({ field, parts, range, currency, onChange }: BoundsProps) {
  const unit = field.name === 'price_change_pct' ? ' (percent)' : currency ? ` (${currency})` : '';
  function day(end: 'min' | 'max', label: string) {
    const bound = parts[end];
    function choose(text: string) {
      const chosen = dayIn(text);
      onChange({ [end]: chosen === undefined ? undefined : chosen * DAY + (end === 'max' ? DAY - 1 : 0) });
    }
    return (
      <div className="labelled">
        {label}
        <DayInput
          label={label}
          day={bound === undefined ? undefined : dayOf(nearestDate(bound).getTime())}
          onChange={choose}
        />
      </div>
    );
  }
  const amount = (end: 'min' | 'max', label: string) => (
    <label className="labelled">
      {label + unit}
      <input
        type="number"
        step="any"
        defaultValue={parts[end]}
        placeholder={range ? formatNumber(range[end]) : undefined}
        onChange={({ target }) => onChange({ [end]: numberIn(target.value) })}
      />
    </label>
  );
  return (
    <div className="condition-pair">
      {field.type === 'time' ? day('min', 'From') : amount('min', 'At least')}
      {field.type === 'time' ? day('max', 'To') : amount('max', 'At most')}
    </div>
  );
}
