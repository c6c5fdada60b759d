import { useMemo, useState } from 'react';
import { foldForSearch } from '../../core/items/search.ts';
import type { FieldType } from '../../core/recipe/field-types.ts';
import type { Value } from '../../core/values.ts';
import { countOf, formatNumber, formatValue } from '../../display/format.ts';

const MOST_SHOWN = 100;
const FEW = 10;

type Picked = NonNullable<Value>;

interface Props {
  type: FieldType;
  values: { value: Picked; count: number }[];
  chosen: Picked[];
  onChange(chosen: Picked[]): void;
}

/** A field's values with their counts, to tick. Those that were ticked before come first, even if no item has them. */
export function ValuePicker({ type, values, chosen, onChange }: Props) {
  const [search, setSearch] = useState('');
  const [before] = useState(chosen);
  const all = useMemo(
    () =>
      [
        ...before.map((value) => ({ value, count: values.find((one) => one.value === value)?.count ?? 0 })),
        ...values.filter(({ value }) => !before.includes(value)),
      ].map((one) => ({ ...one, text: type === 'money' ? String(one.value) : formatValue(one.value, type) })),
    [before, values, type],
  );
  const wanted = foldForSearch(search.trim());
  const found = all.filter(({ text }) => foldForSearch(text).includes(wanted));
  return (
    <>
      {all.length > FEW && (
        <input
          type="search"
          aria-label="Find a value"
          placeholder="Find a value"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      <ul className="tick-list" aria-label="Values">
        {found.slice(0, MOST_SHOWN).map(({ value, count, text }) => (
          <li key={String(value)}>
            <label>
              <input
                type="checkbox"
                checked={chosen.includes(value)}
                onChange={({ target }) =>
                  onChange(target.checked ? [...chosen, value] : chosen.filter((other) => other !== value))
                }
              />
              {text}
            </label>
            <span className="muted">{formatNumber(count)}</span>
          </li>
        ))}
      </ul>
      {found.length === 0 && <p className="muted">None of these items has such a value.</p>}
      {found.length > MOST_SHOWN && (
        <p className="muted">And {countOf(found.length - MOST_SHOWN, 'rarer value')}.</p>
      )}
    </>
  );
}
